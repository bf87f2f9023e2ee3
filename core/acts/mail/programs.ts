/** How each mail program sends, and what decides its account. */
import type { Sending } from "../lib/act.ts";
import type { Places, Row } from "../rows/row.ts";

/** What a row says of a send. Its `targets` are the recipients. */
export interface Mail {
  /** Its name under `connectors`, which differs from the program's where an MCP server is likely to have that. */
  readonly connector: string;
  readonly medium: Sending["medium"];
  /** The options that select an account, of which the first is the one to advise. */
  readonly account?: Places;
  /** The variables that do so if no option does. */
  readonly variables?: Places;
  /** Whether those take an address, and not only a nickname or a file. */
  readonly takesAddress?: boolean;
  /** What swaps its config or its server, and so must be known too. */
  readonly overrides?: Places;
  /** One of those that takes an attachment in another program of the same name. */
  readonly mayAttach?: string;
  /** A credential, whose account cannot be told. */
  readonly secret?: Places;
  /** Options that hold settings, and the settings that change the account. */
  readonly settings?: Places;
  readonly accountSetting?: RegExp;
  /** An option with which the message's own sender picks the account. */
  readonly picksBySender?: string;
  /** Set for a command that sends nothing, and makes this the account of later ones. */
  readonly switchesTo?: Places;
  readonly from?: Places;
  /** Options that hold a header line. */
  readonly headers?: Places;
  /** Options that hold a request as JSON. */
  readonly json?: Places;
  /** What shows that its input is a message with headers. */
  readonly readsMessage?: Places;
}

const MESSAGE = "--subject --body --body-file --body-html --attach --summary --description --location";

const MAILX = {
  valued: "-s --subject -q -u -M -m -f --file",
  flags: "-h",
  when: "-t <operands>",
  unless: "-H -L -V",
  from: "-r --return-address --from-address",
  headers: "-a --append -C",
  targets: "-c -b -T <operands>",
  settings: "-S -X -Y",
  accountSetting: /\b(mta|smtp[\w-]*|sendmail|account|source)\b/,
  readsMessage: "-t",
};

export const MAIL_PROGRAMS: readonly (Row<Mail> & Pick<Mail, "connector">)[] = [{
  programs: "gog",
  connector: "gog",
  valued: `${MESSAGE} --client --color --query`,
  flags: "--json -j --plain --force --no-input --verbose",
  unless: "--dry-run",
  forms: [{
    verbs: `gmail|mail|email draft|drafts send|reply|reply-all|forward,
      gmail|mail|email send|reply|reply-all|forward, send`,
  }, {
    verbs: "calendar|cal create|add|new|update|edit|delete|rm|respond|rsvp|focus-time|out-of-office|ooo",
    medium: "calendar",
  }, {
    verbs: "drive|drv share",
    medium: "sharing",
  }, {
    verbs: `chat messages|dm send, gmail vacation|autoforward update, gmail delegates|forwarding add|create,
      gmail settings vacation|autoforward update, gmail settings delegates|forwarding add|create`,
  }, {
    verbs: "gmail filters create, gmail settings filters create",
    when: "--forward",
  }],
  account: "--account -a",
  variables: "$GOG_ACCOUNT",
  takesAddress: true,
  secret: "$GOG_ACCESS_TOKEN",
  from: "--from",
  targets: "--to --cc --bcc --attendees --add-attendee --email --forward",
  matches: [
    "gog gmail send --to a@b.example",
    "gog cal create",
    "gog drive share f1",
    "gog chat dm send",
    "gog gmail filters create --forward a@b.example",
  ],
  passes: [
    "gog gmail search send",
    "gog gmail send --dry-run",
    "gog --json tasks $LIST",
    "gog gmail filters create --archive",
  ],
}, {
  programs: "gws googleworkspace",
  connector: "gws-cli",
  valued: `${MESSAGE} --params --format --message-id`,
  unless: "--dry-run",
  forms: [{
    verbs: `gmail +send|+reply|+reply-all|+forward, gmail users messages|drafts send,
      gmail users settings delegates|forwardingAddresses create, gmail users settings updateAutoForwarding|updateVacation,
      chat +send, chat spaces messages create`,
  }, {
    verbs: "calendar +insert, calendar events|acl insert|import|update|patch|delete|move|quickAdd",
    medium: "calendar",
  }, {
    verbs: "drive permissions create|update|delete",
    medium: "sharing",
  }],
  variables: "$GOOGLE_WORKSPACE_CLI_CREDENTIALS_FILE $GOOGLE_WORKSPACE_CLI_CONFIG_DIR",
  secret: "$GOOGLE_WORKSPACE_CLI_TOKEN",
  from: "--from",
  targets: "--to --cc --bcc --attendee",
  json: "--json",
  matches: ["gws gmail +send", "gws calendar events insert", "gws drive permissions create"],
  passes: ["gws gmail users messages list"],
}, {
  programs: "himalaya",
  connector: "himalaya",
  valued: `${MESSAGE} -s -o --output -m --mailbox --folder`,
  forms: [
    { verbs: "message|messages|msg|smtp|template send" },
    { verbs: "message|messages|msg compose|write|new|reply|forward|add", when: "--send" },
  ],
  account: "--account -a",
  overrides: "--config -c $HIMALAYA_CONFIG",
  from: "--from",
  targets: "--to --cc --bcc",
  readsMessage: "<stdin>",
  matches: ["himalaya message send < note.eml", "himalaya message reply 4 --send"],
  passes: ["himalaya message reply 4"],
}, {
  programs: "msmtp",
  connector: "msmtp",
  valued: "-F -N -R -X -L -O -o -B --port --domain --timeout --protocol --logfile --passwordeval",
  when: "-t --read-recipients <operands>",
  unless: "-P --pretend -S --serverinfo --configure --rmqs",
  account: "-a --account",
  overrides: "-C --file --host --user",
  picksBySender: "--read-envelope-from",
  from: "-f --from",
  targets: "<operands>",
  readsMessage: "<stdin>",
  matches: ["msmtp -a work a@b.example"],
  passes: ["msmtp --pretend a@b.example"],
}, {
  programs: "sendmail",
  connector: "sendmail",
  valued: "-F -N -R -X -L -O -o -B -V -b -h",
  when: "-t -b <operands>",
  unless: { "-b": /^[pvi]$/ },
  overrides: "-C",
  from: "-f -r",
  targets: "<operands>",
  readsMessage: "<stdin>",
  matches: ["sendmail -t < note.eml"],
  passes: ["sendmail -bp"],
}, {
  programs: "mail mailx bsd-mailx",
  connector: "mailx",
  ...MAILX,
  valued: `${MAILX.valued} --attach`,
  overrides: "-A $MAILRC",
  mayAttach: "-A",
  matches: ["mail -s Hello a@b.example"],
  passes: ["mail -H", "mail -f inbox"],
}, {
  programs: "s-nail",
  connector: "s-nail",
  ...MAILX,
  account: "-A --account",
  overrides: "$MAILRC",
  matches: ["s-nail -A work a@b.example"],
  passes: ["s-nail -A work"],
}, {
  programs: "mutt neomutt",
  connector: "mutt",
  valued: "-s -a -i -f -m -d -Q -A",
  when: "-H <operands>",
  unless: "-Q -A -D -v",
  account: "-F",
  settings: "-e",
  accountSetting: /\b(smtp_\w+|sendmail|source)\b/,
  targets: "-c -b <operands>",
  readsMessage: "-H",
  matches: ["mutt -s Hello -- a@b.example"],
  passes: ["mutt -Q from"],
}, {
  programs: "swaks",
  connector: "swaks",
  hasSingleDashes: true,
  valued: "--server --s --body --data --d --attach --auth-password --ap --quit-after --quit --q --drop-after",
  when: "--to --t --cc --bcc --config",
  unless: ["--dump --dump-mail", { "--quit-after --quit --q --drop-after": /^(?!dot|data)/i }],
  account: "--auth-user --au",
  takesAddress: true,
  overrides: "--config",
  from: "--from --f --h-From --h-From: --header-From",
  headers: "--header --add-header --ah --h",
  targets: "--to --t --cc --bcc",
  matches: ["swaks -t a@b.example"],
  passes: ["swaks --to a@b.example --quit-after RCPT"],
}, {
  programs: "gcalcli",
  connector: "gcalcli",
  medium: "calendar",
  valued: "--calendar --default-calendar --title --where --when --description --client-id --client-secret",
  verbs: "add|quick|import|edit|delete|agendaupdate",
  unless: "--dump",
  account: "--config-folder",
  variables: "$GCALCLI_CONFIG",
  targets: "--who",
  matches: ["gcalcli add --who a@b.example"],
  passes: ["gcalcli agenda", "gcalcli import --dump"],
}, {
  programs: "m365 microsoft365 cli-microsoft365",
  connector: "m365-cli",
  valued: "-s --subject --bodyContents --attachment -o --output -n --name",
  forms: [{ verbs: "outlook mail send" }, { verbs: "connection use", switchesTo: "--name -n" }],
  account: "--sender",
  takesAddress: true,
  from: "--mailbox -m",
  targets: "--to -t --cc --bcc",
  matches: ["m365 connection use --name work && m365 outlook mail send"],
  passes: ["m365 connection use --name work"],
}];

export const COMMAND_CONNECTORS: readonly string[] = MAIL_PROGRAMS.map(({ connector }) => connector);
