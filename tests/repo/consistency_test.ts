import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { VERSION } from "../../core/lib/version.ts";
import { generatedFiles } from "../../scripts/generate.ts";
import { treeFiles } from "./files.ts";

const files = new Map(treeFiles().map(({ path, text }) => [path, text]));

Deno.test("schemas, example wiring and the permissions page are current (deno task generate)", () => {
  for (const [path, text] of generatedFiles()) assert.equal(files.get(path), text, path);
});

Deno.test("programs report the package's version", () => {
  assert.equal(VERSION, JSON.parse(files.get("deno.json")).version);
});

Deno.test("links between the docs lead somewhere", () => {
  for (const [path, text] of [...files].filter(([path]) => /^(docs\/)?[^/]+\.md$/.test(path))) {
    for (const [, target] of text.replace(/```[^]*?```|`.*?`/g, "").matchAll(/\]\((?!\w+:|#)([^)#]+)/g)) {
      const wanted = join(dirname(path), target);
      assert.ok([...files.keys()].some((name) => name.startsWith(wanted)), `${path} links to ${target}`);
    }
  }
});
