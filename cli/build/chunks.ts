/**
 * The bundler makes a chunk for each set of lazy imports that share some code, and Deno spends a while on each
 * file. So the code that every start needs, which is in up to a dozen, is put into one.
 */
import type { Bundle } from "./files.ts";

const STATIC_IMPORT = /(?:from|import)"\.\/(chunk-\w+\.js)"/g;

/** The chunks that load before `main.js` runs. */
export function startingChunks(bundle: Bundle): string[] {
  const names = new Set(["main.js"]);
  for (const name of names) {
    for (const [, chunk] of new TextDecoder().decode(bundle.get(name)).matchAll(STATIC_IMPORT)) {
      names.add(chunk);
    }
  }
  return [...names].slice(1);
}

/**
 * The bundle with each lazy part importing all those chunks, so that a second bundling joins them. They have run
 * by the time that such a part loads, so this changes nothing else. Undefined if there are none to join.
 */
export function withSharedStart(bundle: Bundle): Bundle | undefined {
  const chunks = startingChunks(bundle);
  if (chunks.length < 2) return undefined;
  const imports = chunks.map((name) => `\nimport "./${name}";`).join("");
  return new Map([...bundle].map(([name, bytes]) => [
    name,
    name === "main.js" || name.startsWith("chunk-")
      ? bytes
      : new TextEncoder().encode(new TextDecoder().decode(bytes) + imports),
  ]));
}
