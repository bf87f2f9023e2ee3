/** Finds the `.gatehouse.json` of each checkout that a call acts in. The dispatcher does this for every call. */
import type { Act } from "../../../core/acts/lib/act.ts";
import { mayRead } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { isVisible, MAX_PATH } from "../../../core/lib/real_paths.ts";

export const PROJECT_FILE = ".gatehouse.json";

function foldersOf(act: Act): string[] {
  const edited = act.kind === "write"
    ? act.targets.filter(({ path }) => path.text.endsWith(PROJECT_FILE))
    : [];
  return [act.folder, ...edited.map(({ path }) => path)].flatMap(({ known, text }) =>
    known && text.length <= MAX_PATH ? text : []
  );
}

/** The roots of the checkouts that hold these folders and have such a file. One inside another takes both. */
export function rootsAbove(folders: readonly string[], host: Pick<Host, "readable">): string[] {
  const above = new Set<string>();
  for (const folder of new Set(folders)) {
    let dir = resolve(folder);
    for (; dir && !above.has(dir); dir = dir.slice(0, dir.lastIndexOf("/"))) above.add(dir);
  }
  return [...above].filter((dir) =>
    mayRead(dir, host) && isVisible(`${dir}/${PROJECT_FILE}`) && isVisible(`${dir}/.git`)
  );
}

export const projectRoots = (acts: readonly Act[], host: Pick<Host, "readable">): string[] =>
  rootsAbove(acts.flatMap(foldersOf), host);
