/** Moves this process's clock on until it is disposed of. */
export function later(minutes) {
  const { now } = Date;
  if (minutes !== 0) Date.now = () => now() + minutes * 60_000;
  return { [Symbol.dispose]: () => minutes !== 0 && (Date.now = now) };
}
