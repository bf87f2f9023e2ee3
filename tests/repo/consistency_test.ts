import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { VERSION } from "../../core/lib/version.ts";
import { generatedFiles } from "../../scripts/generate.ts";
import { treeFiles } from "./files.ts";

const files = new Map(treeFiles().map(({ path, text }) => [path, text]));

Deno.test("schemas, example wiring and the permissions page are current (deno task generate)", () => {
  const generated = [...generatedFiles()];
  assert.ok(generated.length > 5);
  for (const [path, text] of generated) assert.equal(files.get(path), text, path);
});

Deno.test("programs report the package's version", () => {
  assert.equal(VERSION, JSON.parse(files.get("deno.json")).version);
});

Deno.test("links between the docs lead somewhere", () => {
  const links = [...files].filter(([path]) => /^(docs\/)?[^/]+\.md$/.test(path)).flatMap(([path, text]) =>
    [...text.replace(/```[^]*?```|`.*?`/g, "").matchAll(/\]\((?!\w+:|#)([^)#]+)/g)]
      .map(([, target]) => ({ path, target: join(dirname(path), target).replace(/\/$/, "") }))
  );
  assert.ok(links.length > 20);
  const isThere = ({ target }) =>
    files.has(target) || files.keys().some((name) => name.startsWith(`${target}/`));
  assert.deepEqual(links.filter((link) => !isThere(link)), []);
});
