/** Which folders ignore the case of names. A program could not find that out from inside its sandbox. */
import { isInside } from "../../core/lib/paths.ts";
import { tryRead } from "../../core/lib/real_paths.ts";

const swapCase = (name: string): string =>
  name.replace(/[a-z]/gi, (letter) => letter < "a" ? letter.toLowerCase() : letter.toUpperCase());

function isSameFile(a: string, b: string): boolean {
  const [one, other] = [a, b].map((path) => tryRead(() => Deno.statSync(path)));
  return !!one && one.ino === other?.ino && one.dev === other.dev;
}

/** The highest folder on the way to a path in which the next name, in the other case, is the same file. */
function caselessAbove(path: string): string | undefined {
  let folder = "";
  for (const name of path.split("/").slice(1)) {
    const other = swapCase(name);
    if (other !== name && isSameFile(`${folder}/${name}`, `${folder}/${other}`)) return folder || "/";
    folder += `/${name}`;
  }
}

export function caselessFolders(paths: readonly string[]): string[] {
  const found = [...new Set(paths.flatMap((path) => caselessAbove(path) ?? []))].sort();
  return found.filter((folder) => !found.some((other) => other !== folder && isInside(folder, other)));
}
