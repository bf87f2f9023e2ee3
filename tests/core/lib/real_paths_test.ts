import assert from "node:assert/strict";
import { RealPaths } from "../../../core/lib/real_paths.ts";

Deno.test("where the disk ignores case, a name that is removed has its true spelling, and a link stays itself", () => {
  // The first is what such a disk answers when it is asked for the real path.
  const links = { "/app/readme.md": "/app/README.md", "/app/docs": "/app/manual" };
  const entryOf = (path, caseless) => new RealPaths({ links, readable: [], caseless }).entryOf(path);
  assert.equal(entryOf("/app/readme.md", ["/"]), "/app/README.md");
  assert.equal(entryOf("/app/docs", ["/"]), "/app/docs");
  for (const caseless of [undefined, ["/mnt"]]) {
    assert.equal(entryOf("/app/readme.md", caseless), "/app/readme.md");
  }
});
