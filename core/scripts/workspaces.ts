/** The packages of a monorepo, which a package manager or task runner may run a script in. */
import { resolve } from "../lib/paths.ts";
import { type Disk, type Package, packageIn } from "./lib/files.ts";

const DEPTH = 3;

function packagesBelow(dir: string, depth: number, disk: Disk): Package[] {
  const own = packageIn(dir, disk);
  const folders = depth === 0 || (own && depth < DEPTH)
    ? []
    : disk.list(dir).filter(({ name, isDirectory }) => isDirectory && !/^(\.|node_modules$)/.test(name));
  const below = folders.map(({ name }) => packagesBelow(`${dir}/${name}`, depth - 1, disk));
  return [...own ? [own] : [], ...below.flat()];
}

/** The workspaces that the filters name. A filter that is a pattern, or no filter, may mean any. */
export function workspacesOf(
  root: string,
  filters: readonly string[],
  disk: Disk,
): Package[] {
  const all = packagesBelow(root, DEPTH, disk);
  const named = filters.map((filter) => {
    const path = resolve(root, filter);
    return all.filter(({ name, dir }) => name === filter || dir === path);
  });
  return named.length > 0 && named.every(({ length }) => length > 0) ? [...new Set(named.flat())] : all;
}
