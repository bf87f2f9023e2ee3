import assert from "node:assert/strict";
import { describeCause } from "../../cli/lib/causes.ts";
import { PROGRAMS } from "../../cli/lib/programs.ts";
import { SHARED_CAUSES } from "../../core/log/causes.ts";
import { treeFiles } from "./files.ts";

const sources = treeFiles().filter(({ path }) => /^(cli|core|guards|hooks|screening)\/.*\.ts$/.test(path));

Deno.test("each cause that the source gives has words for the log", () => {
  const given = sources.flatMap(({ text }) =>
    [...text.matchAll(/\bcause(?:: Cause =|:) (?:[^"\n,]*(?:"\w+" )?\? )?"(\w+)"(?: : "(\w+)")?/g)]
      .flatMap(([, ...keys]) => keys.filter(Boolean))
  );
  assert.ok(new Set(given).size > 25);
  assert.deepEqual(given.filter((cause) => describeCause(cause) === cause), []);
});

Deno.test("no two programs give one cause different words", () => {
  for (const causes of [SHARED_CAUSES, ...PROGRAMS.map(({ causes = {} }) => causes)]) {
    for (const [cause, words] of Object.entries(causes)) assert.equal(describeCause(cause), words);
  }
});
