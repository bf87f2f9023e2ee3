import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { GUEST, PERSONAL, UNNAMED, WORK, world } from "./world.ts";

const shell = (command, rest) => world().call("Bash", { command }, rest);
const lines = (text) => text.trim().split(/\s*\n\s*/);

const SENDS = lines(`
  gog gmail send --to ${GUEST} --subject --help
  gog --client x --unheard-of y gmail drafts send d1
  gog calendar create primary --from 2030-01-01
  gog drive share f1 --email ${GUEST}
  gog gmail "$VERB"
  gws gmail +reply-all --message-id m1
  gws gmail users messages send --json '{}'
  gws calendar +insert --summary x
  npx @googleworkspace/cli gmail +send --to ${GUEST}
  npx @pnp/cli-microsoft365 outlook mail send --to ${GUEST}
  gog gmail settings vacation update --enable
  gog gmail filters create --forward ${GUEST}
  himalaya message send < m.eml
  himalaya message reply 4 --send
  msmtp ${GUEST} < m.eml
  /usr/sbin/sendmail -oi -t < m.eml
  echo hi | mail -s Hi ${GUEST}
  mail -e -s Hi root
  s-nail -s Hi ${GUEST}
  mutt -s Hi -a report.pdf -- ${GUEST} < body
  mutt -H draft < /dev/null
  swaks -t ${GUEST} -tls
  gcalcli --calendar Work add --who ${GUEST}
  npx m365 outlook mail send --to ${GUEST}
  cd /tmp && for to in a b; do sudo env A=1 mail "$to"; done
  bash -c 'ms""mtp -t'`);

Deno.test("a command that sends is blocked in a workspace, and passes outside or when turned off", async () => {
  const { home, configure } = world();
  for (const command of SENDS) {
    configure();
    assertBlocked(await shell(command), "the command", UNNAMED, "--bind-server");
    assertAllowed(await shell(command, { cwd: home.path("out") }), command);
    configure({}, { mail_commands: false });
    assertAllowed(await shell(command), command);
  }
});

Deno.test("a command that sends nothing passes", async () => {
  world().configure();
  const idle = lines(`
    gog gmail search 'gmail send'
    gog gmail drafts create --to ${GUEST}
    gog gmail send --help
    gog drive search gmail send
    gog auth "$X"
    gws gmail +send --to ${GUEST} --dry-run
    gws gmail +triage
    himalaya message compose --to ${GUEST}
    msmtp -P ${GUEST}
    msmtp --serverinfo --host smtp.example
    sendmail -bp
    mail
    mail -f mbox
    mutt -f inbox
    swaks --to ${GUEST} --quit-after RCPT
    swaks --to ${GUEST} --dump-mail
    gcalcli search add
    m365 connection use --name home
    git commit -m "mail ${GUEST}" && which msmtp && man sendmail && grep mail notes
    eval "$(gog completion bash)"`);
  for (const command of idle) assertAllowed(await shell(command), command);
});

Deno.test("each program's own way of selecting an account decides", async () => {
  const { home, configure } = world();
  const accounts = { work: WORK, home: PERSONAL, [home.path("work")]: WORK, [home.path("home")]: PERSONAL };
  const names = ["himalaya", "msmtp", "s-nail", "mutt", "gcalcli", "gws-cli", "m365-cli"];
  configure({}, { connectors: Object.fromEntries(names.map((name) => [name, { account: WORK, accounts }])) });
  const selecting = lines(`
    gog --account ADDRESS gmail send
    gog gmail send --account=ADDRESS
    export GOG_ACCOUNT=ADDRESS; gog calendar delete primary e1
    GOG_ACCOUNT=${PERSONAL} gog gmail send --account ADDRESS
    swaks --to ${GUEST} -au ADDRESS --server smtp.example
    m365 outlook mail send --sender ADDRESS
    m365 connection use --name NAME && m365 outlook mail send
    himalaya --account NAME message send
    msmtp -aNAME -t
    s-nail -A NAME ${GUEST}
    mutt -F ~/NAME ${GUEST}
    gcalcli --config-folder "$HOME/NAME" quick lunch
    GOOGLE_WORKSPACE_CLI_CONFIG_DIR=~/NAME gws gmail +send`);
  for (const command of selecting) {
    assertAllowed(await shell(command.replace("ADDRESS", WORK).replace("NAME", "work")), command);
    assertBlocked(await shell(command.replace("ADDRESS", PERSONAL).replace("NAME", "home")), PERSONAL);
  }
  assertBlocked(await shell("gog gmail send"), `--account set to "${WORK}"`);
  assertBlocked(await shell("msmtp -a home -t"), '-a set to "work"');
  assertBlocked(await shell('gog gmail send --account "$WHO"'), "cannot be told");
  assertBlocked(await shell("msmtp -a work -C other -t"), 'its -C is "other"');
  assertBlocked(await shell("msmtp --read-envelope-from -t < m.eml"), "cannot be told");
  assertBlocked(await shell(`mutt -e 'set smtp_url=smtp://x' ${GUEST}`), "cannot be told");
  assertBlocked(
    await shell("GOOGLE_WORKSPACE_CLI_TOKEN=secret gws gmail +send"),
    /^(?![^]*secret)[^]*cannot be told/,
  );
  assertBlocked(await shell(`gog gmail send --account ${WORK}; if then "`), "cannot be told");
});

Deno.test("a command's senders are checked, and prove nothing", async () => {
  const { configure } = world();
  const sending = lines(`
    gog gmail send --from FROM
    sendmail -f FROM -t
    printf 'From: Dana <FROM>\\nTo: ${GUEST}\\n\\nHi' | msmtp -t
    mail -r FROM ${GUEST}
    mail -a 'From: FROM' -A report.pdf ${GUEST}
    mutt -e 'set from="FROM"' ${GUEST}
    swaks --to ${GUEST} --from FROM`);
  for (const command of sending) {
    configure({ bound_servers: ["gog", "sendmail", "msmtp", "mailx", "mutt", "swaks"] });
    assertAllowed(await shell(command.replace("FROM", WORK)), command);
    assertBlocked(await shell(command.replace("FROM", PERSONAL)), PERSONAL, "aliases");
    configure({ bound_servers: ["mail"] });
    assertBlocked(await shell(command.replace("FROM", WORK)), UNNAMED);
  }
});

Deno.test("from outside, a command is held by the folder that it steps into and by its recipients", async () => {
  const { home, configure } = world();
  const outside = { cwd: home.path("out") };
  const deep = `${"( ".repeat(500)}mail${" )".repeat(500)}`;
  configure();
  assertBlocked(await shell("cd ~/ws && gog gmail send", outside), UNNAMED);
  assertAllowed(await shell(deep, outside));
  assertBlocked(await shell(deep), "could not check it");
  configure({ domains: ["partner.example.com"] });
  for (
    const command of [
      `mail ${GUEST}`,
      `gog gmail send --cc a@b.example,${GUEST}`,
      `msmtp -t <<E\nTo: ${GUEST}\n\n$X\nE`,
    ]
  ) {
    assertBlocked(await shell(command, outside), "addressed to partner.example.com");
  }
  assertAllowed(await shell("mail mum@home.example", outside));
});
