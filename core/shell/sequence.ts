/** `flatMap` for steps that must run in order. Spreading a long list into `push` would overflow the stack. */
export async function inOrder<T, R>(
  items: Iterable<T>,
  step: (item: T) => Promise<readonly R[]>,
): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) for (const result of await step(item)) results.push(result);
  return results;
}
