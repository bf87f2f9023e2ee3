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

Deno.test("links to a section of the docs name one of its headings", () => {
  const pages = [...files].filter(([path]) => /^(docs\/)?[^/]+\.md$/.test(path))
    .map(([path, text]) => [path, text.replace(/```[^]*?```/g, "")]);
  const anchor = (heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  const sections = new Set(
    pages.flatMap(([path, text]) =>
      [...text.matchAll(/^#+ (.+)/gm)].map(([, heading]) => `${path}#${anchor(heading)}`)
    ),
  );
  const broken = pages.flatMap(([path, text]) =>
    [...text.matchAll(/\]\(([\w./-]*)(#[^)]+)\)/g)]
      .filter(([, page, hash]) => !sections.has((page ? join(dirname(path), page) : path) + hash))
      .map(([link]) => `${path}: ${link}`)
  );
  assert.ok(sections.size > 100);
  assert.deepEqual(broken, []);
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
