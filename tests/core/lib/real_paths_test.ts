import assert from "node:assert/strict";
import { RealPaths } from "../../../core/lib/real_paths.ts";
import { Home } from "../../support/home.ts";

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

Deno.test("many names in a folder that is denied cost no more questions, and links below it are still followed", () => {
  using home = new Home();
  home.write("granted/real/file", "");
  Deno.symlinkSync("real", home.path("granted/link"));
  let questions = 0;
  const host = {
    links: { [home.path("stamped")]: home.path("granted") },
    get readable() {
      questions++;
      return [home.path("granted")];
    },
  };
  const paths = new RealPaths(host);
  for (let n = 0; n < 1000; n++) assert.equal(paths.of(home.path(`${n}`)), home.path(`${n}`));
  assert.ok(questions < 100, `${questions} questions`);
  for (const folder of ["granted", "stamped"]) {
    assert.equal(paths.of(home.path(`${folder}/link/file`)), home.path("granted/real/file"));
  }
});
