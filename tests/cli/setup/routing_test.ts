import assert from "node:assert/strict";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { askAboutRouting } from "../../../cli/setup/routing_questions.ts";
import { connectorLines, connectorStatuses } from "../../../cli/status/connectors.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { loadRoutingConfig } from "../../../guards/account_routing/config.ts";
import { Home, SETTINGS, WORKSPACES } from "../../support/home.ts";

const WORK = "dana@acme.example";
const workspace = [`~/acme=${WORK}`];

function machine(home) {
  const host = libraryHost({ HOME: home.dir, PATH: home.mkdir("bin") });
  const notices = [];
  const apply = (options) => {
    for (const { text } of configChanges(options, host, (line) => notices.push(line))) {
      home.write(WORKSPACES, text);
    }
    return home.json(WORKSPACES);
  };
  home.write(".claude.json", {
    mcpServers: { "work-mail": {}, github: {}, mine: { args: ["ms-365-mcp-server"] } },
    projects: { "/a": { mcpServers: { calendar: {} } } },
  });
  home.write(".codex/config.toml", '[mcp_servers.work_mail]\ncommand = "x"\n');
  return { host, apply, notices };
}

Deno.test("--bind-server fills connectors, under the spelling that is there", () => {
  using home = new Home();
  const { host, apply } = machine(home);
  assert.throws(() => apply({ "bind-server": [`mine=${WORK}`] }), /there is none. Add --workspace/);
  apply({ workspace, "bind-server": ["work-mail=old@acme.example"] });
  const { connectors } = apply({
    "bind-server": [`work_mail = Dana <${WORK}>`, `mine=AAk==${WORK}`],
    "account-argument": ["mine=account_id"],
  });
  assert.deepEqual(connectors, {
    "work-mail": { account: WORK },
    mine: { account_argument: "account_id", accounts: { "AAk=": WORK } },
  });
  assert.deepEqual(configChanges({ "bind-server": [`work-mail=${WORK}`] }, host), []);
  for (const value of ["mine", "mine=dana", `=${WORK}`, `mine=${WORK},a@b.example`]) {
    assert.throws(() => apply({ "bind-server": [value] }), /takes SERVER=ACCOUNT/);
  }
  assert.throws(() => apply({ "bind-server": [`calendar=work=${WORK}`] }), /--account-argument/);
  assert.throws(() => apply({ "unbind-server": ["min"] }), /These are: "work-mail", "mine"/);
  assert.deepEqual(Object.keys(apply({ "unbind-server": ["mine"] }).connectors), ["work-mail"]);
});

Deno.test("mail commands are checked unless the owner says no, and a no is kept", () => {
  using home = new Home();
  const { host, apply } = machine(home);
  const isChecked = () => loadRoutingConfig(host).value.mailCommands;
  apply({ workspace });
  assert.equal(isChecked(), true);
  apply({ "no-mail-commands": true });
  apply({});
  assert.equal(isChecked(), false);
  apply({ "mail-commands": true });
  assert.equal(isChecked(), true);
});

Deno.test("setup asks once about each server that looks like mail, and status shows the answers", () => {
  using home = new Home();
  const { host, apply } = machine(home);
  const asked = [];
  const answering = (...answers) => ({
    say() {},
    ask: (question) => (asked.push(question), answers.shift() ?? ""),
  });
  assert.deepEqual(askAboutRouting({}, CLIENTS, host, answering()), {});

  const answers = answering("dana", WORK, "several", "account", `work=${WORK}`, "", "");
  const config = apply(askAboutRouting({ workspace }, CLIENTS, host, answers));
  assert.deepEqual(config.connectors, {
    mine: { account_argument: "account", accounts: { work: WORK } },
    "work-mail": { account: WORK },
  });
  assert.doesNotMatch(asked.splice(0).join(), /github|work_mail/);
  askAboutRouting({}, CLIENTS, host, answering());
  assert.deepEqual(asked, ['"calendar" is signed in as:']);

  const hooks = [{ type: "command", command: "/b/account-routing-guard --client claude" }];
  home.write(SETTINGS.claude, { hooks: { PreToolUse: [{ hooks }] } });
  assert.deepEqual(connectorLines(connectorStatuses(host), "gatehouse"), [
    `Connectors: mine as ${WORK}, work-mail as ${WORK}.`,
    "No account is known for calendar. To say which: gatehouse setup --bind-server SERVER=ACCOUNT",
  ]);
});

Deno.test("setup says when no folder uses an account that it binds", () => {
  using home = new Home();
  const { apply, notices } = machine(home);
  const bindings = { "bind-server": [`work-mail=${WORK}`, "mine=dana@globex.example"] };
  apply({ workspace, ...bindings });
  assert.equal(notices.length, 1);
  assert.match(notices.pop(), /^No folder uses dana@globex\.example.* --workspace DIR=dana@globex\.example/);
  apply({ workspace: ["~/globex=Dana@globex.example"], ...bindings });
  assert.deepEqual(notices, []);
});

Deno.test("a server that no client lists is taken for a slip only if it is very like another name", () => {
  using home = new Home();
  const { apply, notices } = machine(home);
  apply({ workspace, "bind-server": ["gmail", "work-mial", "msmpt"].map((name) => `${name}=${WORK}`) });
  assert.deepEqual(notices.map((line) => /Did you mean "(.*)"/.exec(line)?.[1]), [
    undefined,
    "work-mail",
    "msmtp",
  ]);
});
