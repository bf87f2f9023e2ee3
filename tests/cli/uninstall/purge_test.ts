import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { deleteAll } from "../../../cli/uninstall/delete.ts";
import { planPurge } from "../../../cli/uninstall/purge.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

const STATE = ".agentmesh/adapter/gatehouse";
const hostOf = (home, env = {}) => ({
  ...bareHost(home.dir),
  env: (name) => ({ HOME: home.dir, ...env })[name],
});

Deno.test("a purge deletes Gatehouse's own files, and nothing else in the shared folders", () => {
  using home = new Home();
  home.mkdir(".git");
  const write = (...names) => names.map((name) => home.write(name, "{}"));
  const ours = write(
    WORKSPACES,
    `${WORKSPACES}.gatehouse-backup-2`,
    ".synthesis/publish-guard/last-publish/a.json",
    ".synthesis/agent-guardrails/state/long_session_detector/a.json",
    ".synthesis/repo-guard/last-report.json",
    ".agentmesh/adapter/screening.json",
    `${STATE}/audit/audit.jsonl`,
    `${STATE}/door/delivered/0123456789abcdef.json`,
    ".gatehouse/log/publish-guard.jsonl",
  );
  const theirs = write(
    ".synthesis/publish-guard/notes.md",
    ".synthesis/transcript-cache/a",
    ".agentmesh/adapter/key.nk",
    ".claude/settings.json.gatehouse-backup",
  );
  const { paths, irreplaceable, kept } = planPurge(hostOf(home));
  assert.deepEqual([irreplaceable, kept], [[], []]);
  deleteAll(paths, hostOf(home));
  assert.deepEqual([ours.filter(existsSync), theirs.filter(existsSync)], [[], theirs]);
  assert.deepEqual(
    [".gatehouse", STATE, ".synthesis/account-routing"].filter((name) => existsSync(home.path(name))),
    [],
  );
});

Deno.test("a purge leaves dotfiles, sites and whatever else a variable points at", () => {
  using home = new Home();
  home.mkdir(".synthesis/account-routing");
  home.mkdir("site/.git");
  const safe = [
    "dotfiles/workspaces.json",
    "dotfiles/hooks/hooks.json",
    "site/gate.json",
    "site/approvals/a",
    "papers/a",
  ]
    .map((name) => home.write(name, "{}"));
  Deno.symlinkSync(safe[0], home.path(WORKSPACES));
  Deno.symlinkSync(home.path("dotfiles/hooks"), home.path(".synthesis/agent-guardrails"));
  const host = hostOf(home, {
    PUBLISH_GUARD_CONFIG: "~/site/gate.json",
    PUBLISH_GUARD_STATE_DIR: "~/site",
    SYNTHESIS_SESSION_END_STATE: "~/papers",
  });
  const { paths, kept } = planPurge(host);
  assert.deepEqual(paths, [home.path(WORKSPACES)]);
  assert.match(
    kept.map(({ why }) => why).join("\n"),
    /git checkout.*\nit is really.*\n.*git checkout.*\n.*did not make it$/,
  );
  deleteAll(paths, host);
  assert.ok(safe.every(existsSync));
});

Deno.test("mail that nobody has received and the mesh key are set apart", () => {
  for (const state of ["held", "released"]) {
    using home = new Home();
    for (const name of [`door/${state}/0123456789abcdef.json`, "mesh/agent.nk", "rooms/a.json"]) {
      home.write(`${STATE}/${name}`, "");
    }
    const { paths, irreplaceable } = planPurge(hostOf(home));
    assert.deepEqual(paths, []);
    assert.deepEqual(irreplaceable.map(({ kind, paths }) => [kind, paths.length]), [["mail", 1], ["key", 2]]);
  }
});
