import assert from "node:assert/strict";
import { bareHost } from "../../../core/lib/host.ts";
import { DIALOG } from "../../../core/verdict.ts";
import { decideOnHost } from "../../../guards/account_routing/decide.ts";
import { readToolCall } from "../../../mod.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

const [ACME, GLOBEX, OWN] = ["dana@acme.example", "dana@globex.example", "dana@home.example"];
const connectors = { acme: { account: ACME }, globex: { account: GLOBEX }, own: { account: OWN } };

function guard(home, workspaces, top = {}, stamp = {}) {
  home.write(WORKSPACES, { workspaces, connectors, ...top });
  return (folder, tool, tool_input = {}) => {
    const call = readToolCall({ tool_name: `mcp__${tool}`, tool_input, cwd: home.path(folder) });
    return decideOnHost(call, { host: { ...bareHost(home.dir), ...stamp } });
  };
}

function assertVerdict({ action, question, reason }, expected, pattern = /./) {
  assert.equal(action, expected, reason);
  assert.match(question ?? reason, pattern);
}

Deno.test("an argument that may be ignored is put to the owner, with the command that binds the server", async () => {
  using home = new Home();
  const stamp = { isInstalled: true, self: "/h/.gatehouse/bin/account-routing-guard" };
  const decide = guard(home, { [home.mkdir("acme")]: { account: ACME } }, {}, stamp);
  const input = { to: "sam@acme.example", from_email: ACME };
  const verdict = await decide("acme", "mail__send_email", input);
  assertVerdict(
    verdict,
    "ask",
    /sam@acme[^]*\/h\/.gatehouse\/bin\/gatehouse setup --bind-server mail=dana@acme/,
  );
  const rows = verdict.question.split("\n").map(({ length }) => Math.ceil(length / DIALOG.columns));
  assert.ok(rows.reduce((a, b) => a + b) <= DIALOG.rows, verdict.question);
  assertVerdict(await decide("acme", "mail__send_email", { account_id: ACME }), "ask", /mail=account_id/);
  assertVerdict(await decide("acme", "mail__send_email", { ...input, from: OWN }), "block", /aliases/);
  assertVerdict(await decide("acme", "own__send_email", input), "block", /signed in as dana@home/);
});

Deno.test("mail from one customer's folder to another's domain is put to the owner", async () => {
  using home = new Home();
  const [acme, globex] = [home.mkdir("acme"), home.mkdir("globex")];
  const workspaces = {
    [acme]: { account: ACME, label: "Acme", domains: ["acme.example"] },
    [globex]: { account: GLOBEX, label: "Globex", domains: ["globex.example"] },
  };
  let decide = guard(home, workspaces);
  const [one, both] = [{ to: "sam@globex.example" }, { to: ["sam@globex.example", "kim@acme.example"] }];
  for (const input of [one, both]) {
    for (const server of ["acme", "globex"]) {
      const pattern = new RegExp(`as dana@${server}[^]*"Acme"[^]*"Globex"`);
      assertVerdict(await decide("acme", `${server}__send_email`, input), "ask", pattern);
    }
    assertVerdict(await decide("acme", "own__send_email", input), "block", /use server "acme"/);
  }
  for (const folder of ["globex", "out"]) {
    assertVerdict(await decide(folder, "globex__send_email", one), "allow");
  }
  assertVerdict(await decide("out", "globex__send_email", both), "block", /two accounts/);

  decide = guard(home, { ...workspaces, [globex]: { ...workspaces[globex], exempt_servers: ["own"] } });
  assertVerdict(await decide("acme", "own__send_email", one), "block", /must act as dana@acme/);
  decide = guard(home, { ...workspaces, [globex]: { ...workspaces[globex], account: 7 } });
  assertVerdict(await decide("acme", "acme__send_email", one), "block", /Cannot read config/);
});

Deno.test("a slip in gated_tools is put to the owner when the tool is called", async () => {
  using home = new Home();
  const workspaces = { [home.mkdir("acme")]: { account: ACME } };
  for (
    const entry of ["crm__dispach_quote", "cmr__dispatch_quote", "crm.dispatch_quote", "dispatch_quotes"]
  ) {
    const decide = guard(home, workspaces, { gated_tools: [entry] });
    assertVerdict(
      await decide("acme", "crm__dispatch_quote"),
      "ask",
      new RegExp(`"${entry}" in "gated_tools"`),
    );
    assertVerdict(await decide("acme", "crm__update_deal"), "allow");
    assertVerdict(await decide("out", "crm__dispatch_quote"), "allow");
  }
  const decide = guard(home, workspaces, {
    gated_tools: ["set_quote", "update_deal"],
    exempt_tools: ["update_lead"],
  });
  for (const tool of ["get_quote", "update_lead"]) {
    assertVerdict(await decide("acme", `crm__${tool}`), "allow");
  }
});

Deno.test("a workspace whose path is mistyped, or whose folder has moved, is not dropped in silence", async () => {
  using home = new Home();
  home.mkdir("clients/acme/src");
  for (
    const key of ["~/clients/acem", "~/clinets/acme", "~/Clients/Acme/old/acme", "~/work/acme", "~/acme"]
  ) {
    const decide = guard(home, { [key]: { account: ACME } });
    assertVerdict(
      await decide("clients/acme/src", "own__send_email"),
      "ask",
      /does not exist[^]*--remove-workspace/,
    );
    assertVerdict(await decide("clients/acme/src", "acme__send_email"), "allow");
    assertVerdict(await decide("diary", "own__send_email"), "allow");
  }
  const gone = { "~/gone": { account: ACME } };
  assertVerdict(await guard(home, gone, {}, { isInstalled: true })("renamed", "own__send_email"), "ask");
  const knownAbsent = { isInstalled: true, notes: { absent: ["~/gone"] } };
  assertVerdict(await guard(home, gone, {}, knownAbsent)("renamed", "own__send_email"), "allow");
  const real = guard(home, { "~/clients/acme": { account: ACME } }, {}, { isInstalled: true });
  assertVerdict(await real("clients/acne", "own__send_email"), "allow");
});

Deno.test("a guard that may read no folder still doubts a path that is a letter from the session's", async () => {
  using home = new Home();
  const decide = guard(home, { "~/clinets/acme1": { account: ACME } }, {}, { readable: [] });
  assertVerdict(await decide("clients/acme1/src", "own__send_email"), "ask", /much like this one/);
  for (const folder of ["clients/acme2", "clients"]) {
    assertVerdict(await decide(folder, "own__send_email"), "allow");
  }
});

Deno.test("a worktree, and a link from outside, belong to the workspace that they lead to", async () => {
  using home = new Home();
  home.write("clients/acme/app/.git/worktrees/w/commondir", "../..\n");
  home.write(".codex/worktrees/1/app/.git", `gitdir: ${home.path("clients/acme/app/.git/worktrees/w")}\n`);
  Deno.symlinkSync(home.path("clients/acme/app"), home.path("short"));
  const acme = { "~/clients/acme": { account: ACME } };
  for (const workspaces of [acme, { ...acme, "~": { account: OWN } }, { "~/short": { account: ACME } }]) {
    const decide = guard(home, workspaces);
    for (const folder of [".codex/worktrees/1/app/src", "short", "clients/acme/app"]) {
      assertVerdict(await decide(folder, "own__send_email"), "block", /must act as dana@acme/);
      assertVerdict(await decide(folder, "acme__send_email"), "allow");
    }
    assertVerdict(await decide(".codex/worktrees/1", "own__send_email"), "allow");
  }
});
