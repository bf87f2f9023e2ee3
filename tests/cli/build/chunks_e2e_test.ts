import assert from "node:assert/strict";
import { programBundle } from "../../../cli/build/bundle.ts";
import { startingChunks } from "../../../cli/build/chunks.ts";
import { bundleHash } from "../../../cli/build/hash.ts";
import { dispatcher } from "../../../cli/lib/programs.ts";

Deno.test("the dispatcher starts from one shared chunk, and its lazy parts stay out of it", async () => {
  const bundle = await programBundle(dispatcher.entry);
  const chunks = startingChunks(bundle);
  assert.equal(chunks.length, 1);
  const sizeOf = (names) => names.reduce((sum, name) => sum + bundle.get(name).length, 0);
  assert.ok(sizeOf(["main.js", ...chunks]) < sizeOf([...bundle.keys()]) / 5);
});

Deno.test("an everyday command loads few files, and no table or reader of configs", async () => {
  const bundle = await programBundle(dispatcher.entry);
  const parts = [...bundle.keys()].filter((name) => /^(main\.js|read-|shell_acts-)/.test(name));
  assert.equal(parts.length, 3);
  const loaded = new Set(parts.flatMap((part) => [part, ...startingChunks(bundle, part)]));
  assert.ok(loaded.size <= 6, [...loaded].join());
  const textOf = (names) => [...names].map((name) => new TextDecoder().decode(bundle.get(name))).join();
  for (const sign of ["wrangler secret put A", "allowTrailingComma"]) {
    assert.ok(textOf(bundle.keys()).includes(sign) && !textOf(loaded).includes(sign), sign);
  }
});

Deno.test("two bundlings of a program are the same, or setup would rebuild it each time", async () => {
  const hashes = await Promise.all(
    [dispatcher.entry, `./${dispatcher.entry}`].map(async (entry) => bundleHash(await programBundle(entry))),
  );
  assert.equal(hashes[0], hashes[1]);
});
