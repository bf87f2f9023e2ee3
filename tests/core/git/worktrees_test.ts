import assert from "node:assert/strict";
import { Machine } from "../../../core/acts/lib/machine.ts";
import { inMainCheckout } from "../../../core/git/worktrees.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { Repo } from "../../support/git.ts";
import { shared } from "../../support/home.ts";

const made = shared(async (home) => {
  const repo = await Repo.create(home, "acme");
  await repo.git("worktree", "add", "-b", "draft", home.path("far/away"));
  return home;
});

Deno.test("a path in a linked worktree has its place in the main checkout, and no other path has", async () => {
  const home = await made();
  const machine = new Machine(libraryHost(home.env), "/", { folders: [], commands: [] }, true);
  const placeOf = (path) => inMainCheckout(home.path(path), (file) => machine.readText(file));
  assert.equal(placeOf("far/away"), home.path("acme"));
  assert.equal(placeOf("far/away/not/made"), home.path("acme/not/made"));
  assert.equal(placeOf("acme/docs"), undefined);
  assert.equal(placeOf("far"), undefined);
});
