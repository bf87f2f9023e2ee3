/**
 * The bundler makes a chunk for each set of lazy imports that share some code, and Deno spends a while on each
 * file. So the code that each step of an everyday call needs, which is in up to a dozen, is put into one.
 */
import type { Bundle } from "./files.ts";

const STATIC_IMPORT = /(?:from|import)"\.\/(chunk-\w+\.js)"/g;

/** The parts that an everyday call loads, in order: the start, the reader of calls, and the reader of commands. */
const STEPS = [/^main\.js$/, /^read-/, /^shell_acts-/];

/** The chunks that load before a part runs. */
export function startingChunks(bundle: Bundle, part: string = "main.js"): string[] {
  const names = new Set([part]);
  for (const name of names) {
    for (const [, chunk] of new TextDecoder().decode(bundle.get(name)).matchAll(STATIC_IMPORT)) {
      names.add(chunk);
    }
  }
  return [...names].slice(1);
}

/**
 * The bundle with each lazy part importing all of a step's chunks if it needs any, so that a second bundling joins
 * them. Those have mostly run by the time that such a part loads. Undefined if there are none to join.
 */
export function withSharedStart(bundle: Bundle): Bundle | undefined {
  const parts = [...bundle.keys()].filter((name) => !name.startsWith("chunk-"));
  const needs = new Map(parts.map((part) => [part, new Set(startingChunks(bundle, part))]));
  const [tied, taken] = [new Map(bundle), new Set<string>()];
  let joins = false;
  for (const first of STEPS.flatMap((step) => parts.find((part) => step.test(part)) ?? [])) {
    const chunks = startingChunks(bundle, first).filter((chunk) => !taken.has(chunk));
    const loaded = [...taken, ...chunks];
    chunks.forEach((chunk) => taken.add(chunk));
    joins ||= chunks.length > 1;
    const imports = loaded.map((name) => `\nimport "./${name}";`).join("");
    for (const part of parts) {
      if (first !== "main.js" && !chunks.some((chunk) => needs.get(part)!.has(chunk))) continue;
      tied.set(part, new TextEncoder().encode(new TextDecoder().decode(tied.get(part)) + imports));
    }
  }
  return joins ? tied : undefined;
}
