import assert from "node:assert/strict";
import { ROOT } from "./home.ts";

/** A fresh `git clone`, by URL, of the tree as it is now, committed or not. */
export async function cloneInto(home, name = "clone") {
  const git = `git --git-dir="$2" --work-tree="$1" -c user.name=Dana -c user.email=dana@home.example`;
  const script =
    `git init -q --bare "$2" && ${git} add --all && ${git} commit -qm Tree && git clone -q "file://$2" "$3" && rm -rf "$2"`;
  const { code, all } = await home.run([
    "sh",
    "-c",
    script,
    "sh",
    ROOT,
    home.path("tree.git"),
    home.path(name),
  ]);
  assert.equal(code, 0, all);
  return home.path(name);
}

/** The tree of a past commit, in a folder beside the home. */
export async function releaseInto(home, commit) {
  const root = home.mkdir(`${home.parent}/release`);
  const { code, all } = await home.run([
    "sh",
    "-c",
    'git -C "$0" archive "$1" | tar -xC "$2"',
    ROOT,
    commit,
    root,
  ]);
  assert.equal(code, 0, `Cannot unpack ${commit}; a shallow clone lacks it.\n${all}`);
  return root;
}

/** The code blocks of one language in a page of the manual. */
export function blocksIn(page, language) {
  const text = Deno.readTextFileSync(`${ROOT}/${page}`);
  return [...text.matchAll(new RegExp(`^ *\`\`\`${language}\n([^]*?)^ *\`\`\``, "gm"))].map(([, code]) =>
    code
  );
}
