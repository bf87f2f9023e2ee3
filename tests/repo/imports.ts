import { dirname, join } from "node:path";

// `from "x"` ends type imports and re-exports too.
const SPECIFIER = /\b(?:from\s*|import\s*\(?\s*)"(\.\.?\/[^"]+)"/g;

/** Every relative import in these files, as the paths of the importer and the imported. */
export function importsIn(files) {
  return files.flatMap(({ path, text }) =>
    [...text.matchAll(SPECIFIER)].map(([, target]) => ({ from: path, to: join(dirname(path), target) }))
  );
}

/** One cycle for each import that closes one, written out with the imports that make it. */
function cyclesOf(edges) {
  const outOf = Map.groupBy(edges, ({ from }) => from);
  const [cycles, done] = [[], new Set()];
  const visit = (node, trail) => {
    const start = trail.findIndex(({ from }) => from === node);
    if (start >= 0) return void cycles.push(trail.slice(start));
    if (done.has(node)) return;
    const distinct = new Map(outOf.get(node)?.map((edge) => [edge.to, edge]));
    for (const edge of distinct.values()) visit(edge.to, [...trail, edge]);
    done.add(node);
  };
  for (const node of outOf.keys()) visit(node, []);
  return cycles.map((cycle) => cycle.map(({ from, by }) => by ? `${from} (${by})` : from).join(" > "));
}

export const fileCycles = (files) => cyclesOf(importsIn(files));

/** An import is between two parts of the deepest folder that holds both files: its top, or a sub-folder. */
export function folderCycles(files) {
  return cyclesOf(
    importsIn(files).flatMap(({ from, to }) => {
      const [here, there] = [from, to].map((path) => [...path.split("/").slice(0, -1), "*"]);
      const depth = here.findIndex((name, at) => name !== there[at]);
      const partOf = (names) => names.slice(0, depth + 1).join("/");
      return depth < 0 ? [] : [{ from: partOf(here), to: partOf(there), by: `${from} imports ${to}` }];
    }),
  );
}
