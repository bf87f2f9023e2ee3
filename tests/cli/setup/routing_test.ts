import assert from "node:assert/strict";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { askAboutRouting } from "../../../cli/setup/routing_questions.ts";
import { connectorLines, connectorStatuses } from "../../../cli/status/connectors.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { installedMailCommands } from "../../../guards/account_routing/commands/installed.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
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

Deno.test("mail commands are turned on where one is installed or the owner asks, and a no is kept", async () => {
  using home = new Home();
  const { host, apply, notices } = machine(home);
  const warnings = async () =>
    (await accountRoutingGuard.config.inspect(host)).map(({ detail }) => detail).join();
  assert.equal(apply({ workspace }).mail_commands, undefined);
  home.write("bin/msmtp", "", 0o755);
  assert.match(await warnings(), /sent with msmtp is not checked/);
  assert.equal(apply({}).mail_commands, true);
  assert.match(notices.join(), /since this machine has msmtp/);
  apply({ "no-mail-commands": true });
  assert.equal(apply({}).mail_commands, false);
  assert.doesNotMatch(await warnings(), /msmtp/);
  assert.equal(apply({ "mail-commands": true }).mail_commands, true);
});

Deno.test("setup asks once about each server that looks like mail, and status shows the answers", () => {
  using home = new Home();
  const { host, apply } = machine(home);
  home.write("bin/mutt", "", 0o755);
  const asked = [];
  const answering = (...answers) => ({
    say() {},
    ask: (question) => (asked.push(question), answers.shift() ?? ""),
  });
  assert.deepEqual(askAboutRouting({}, CLIENTS, host, answering()), {});

  const answers = answering("dana", WORK, "several", "account", `work=${WORK}`, "", "", "n");
  const config = apply(askAboutRouting({ workspace }, CLIENTS, host, answers));
  assert.deepEqual([config.connectors, config.mail_commands], [{
    mine: { account_argument: "account", accounts: { work: WORK } },
    "work-mail": { account: WORK },
  }, false]);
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

Deno.test("a system's own mail programs count only once something lets them send", () => {
  using home = new Home();
  const host = libraryHost({ HOME: home.mkdir("dana"), PATH: "/usr/local/bin:/usr/bin:/usr/sbin" });
  const found = () => installedMailCommands(host, home.dir);
  for (const path of ["usr/bin/mail", "usr/sbin/sendmail"]) home.write(path, "", 0o755);
  home.write("etc/postfix/main.cf", "#relayhost = $mydomain\nrelayhost =\nmail_owner = _postfix\n");
  home.write("dana/.mailrc", "# set smtp=old.example\nset ask\n");
  assert.deepEqual(found(), []);
  for (const path of ["usr/bin/mutt", "usr/local/bin/s-nail"]) home.write(path, "", 0o755);
  assert.deepEqual(found(), ["s-nail", "mutt"]);
  home.write("etc/postfix/main.cf", "relayhost = [smtp.acme.example]:587\n");
  assert.deepEqual(found(), ["sendmail", "mail", "s-nail", "mutt"]);
});
