import { ROOT } from "../support/home.ts";

const IGNORED = /^(\.git|\.tools|dist|node_modules)$/;

/** Every file of the tree, as its path from the root and its text. */
export function treeFiles(dir = "") {
  return [...Deno.readDirSync(`${ROOT}/${dir}`)].filter(({ name }) => !IGNORED.test(name)).flatMap((
    { name, isDirectory },
  ) =>
    isDirectory
      ? treeFiles(`${dir}${name}/`)
      : [{ path: dir + name, text: Deno.readTextFileSync(`${ROOT}/${dir}${name}`) }]
  );
}
