/** A config's `paused` key for these programs, which runs from a minute ago for an hour. */
export function pausing(...names) {
  const at = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
  return { paused: Object.fromEntries(names.map((name) => [name, { from: at(-1), until: at(59) }])) };
}
