/** A seeded source of choices, so that a property test that fails once fails every time. */
export function seeded(seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(state / 2 ** 32 * bound);
  };
  return { below, pick: (items) => items[below(items.length)], chance: (percent) => below(100) < percent };
}
