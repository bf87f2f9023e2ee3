import assert from "node:assert/strict";
import { noticeOf } from "../../../cli/build/documents.ts";
import { Home } from "../../support/home.ts";

Deno.test("a package's notice has all its licence files, and one with none stops the build", () => {
  using home = new Home();
  home.write("package.json", { name: "a", version: "1.0.0", license: "Apache-2.0" });
  for (const found of [undefined, { localPath: home.path("absent") }, { localPath: home.dir }]) {
    assert.throws(() => noticeOf("a@1.0.0", found), /Cannot find the licence of a@1\.0\.0/);
  }
  home.write("NOTICE", "Credits\n");
  home.write("LICENCE.md", "Terms\n");
  assert.equal(noticeOf("a@1.0.0", { localPath: home.dir }), "a 1.0.0 (Apache-2.0)\n\nTerms\n\nCredits");
});
