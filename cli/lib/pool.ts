/** Maps the items with at most `size` at work at once. The results are in the items' order. */
export async function pooledMap<T, R>(
  size: number,
  items: readonly T[],
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const waiting = items.entries();
  await Promise.all(Array.from({ length: size }, async () => {
    for (const [at, item] of waiting) results[at] = await work(item);
  }));
  return results;
}
