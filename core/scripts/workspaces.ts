/** The packages of a monorepo, which a package manager or task runner may run a script in. */
import { resolve } from "../lib/paths.ts";
import type { Facts } from "../../guards/publish/lib/facts.ts";
import { type Package, packageIn } from "./lib/files.ts";

const DEPTH = 3;

async function packagesBelow(dir: string, depth: number, facts: Facts): Promise<Package[]> {
  const own = await packageIn(dir, facts);
  const folders = depth === 0 || (own && depth < DEPTH)
    ? []
    : facts.list(dir).filter(({ name, isDirectory }) => isDirectory && !/^(\.|node_modules$)/.test(name));
  const below = await Promise.all(
    folders.map(({ name }) => packagesBelow(`${dir}/${name}`, depth - 1, facts)),
  );
  return [...own ? [own] : [], ...below.flat()];
}

/** Those that the filters name. A filter that is a pattern, or no filter, may mean any. */
export async function workspacesOf(
  root: string,
  filters: readonly string[],
  facts: Facts,
): Promise<Package[]> {
  const all = await packagesBelow(root, DEPTH, facts);
  const named = filters.map((filter) => {
    const path = resolve(root, filter);
    return all.filter(({ name, dir }) => name === filter || dir === path);
  });
  return named.length > 0 && named.every(({ length }) => length > 0) ? [...new Set(named.flat())] : all;
}
