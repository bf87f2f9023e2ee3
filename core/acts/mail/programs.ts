/** How each mail program sends, and what decides its account. Lists are separated by spaces. */
import type { CommandConnector } from "./names.ts";

export interface MailProgram {
  /** The options that take a value, beyond those named below. */
  readonly valued?: string;
  /** Whether a long option may have one dash. */
  readonly hasSingleDashes?: boolean;
  /** The words that a subcommand may start with. Without them, its operands are recipients. */
  readonly groups?: string;
  /** Matches the subcommands that act outwardly. It sees the words joined by spaces. */
  readonly acts?: RegExp;
  /** Options that make it send, with no recipient among its operands. */
  readonly sendsWith?: string;
  /** Matches the subcommands that those options apply to. Default: all. */
  readonly sendsIn?: RegExp;
  /** Matches an option, then a space and its value if it has one, with which nothing is sent. */
  readonly idleWith?: RegExp;
  /** The options that select an account. The first is the one to advise. */
  readonly account?: string;
  /** The variables that do so if no option does. */
  readonly variables?: string;
  /** Whether those take an address, and not only a nickname or a file. */
  readonly takesAddress?: boolean;
  /** Options and variables that swap its config or its server, and so must be known too. */
  readonly overrides?: string;
  /** One of those that takes an attachment in another program of the same name. */
  readonly mayAttach?: string;
  /** A variable that holds a credential, whose account cannot be told. */
  readonly secret?: string;
  /** Options that hold settings, and the settings that change the account. */
  readonly settings?: { readonly options: string; readonly account: RegExp };
  /** An option with which the message's own sender picks the account. */
  readonly picksBySender?: string;
  /** Matches a subcommand that changes the account of later ones, to the value of `--name`. */
  readonly switches?: RegExp;
  readonly from?: string;
  /** Options that hold a header line. */
  readonly headers?: string;
  readonly to?: string;
  /** Options that hold a request as JSON. */
  readonly json?: string;
  /** Whether its input is a message with headers: always, or with one of these options. */
  readonly readsMessage?: true | string;
}

const MESSAGE = "--subject --body --body-file --body-html --attach --summary --description --location";

const MAILX: MailProgram = {
  valued: "-s --subject -q -u -M -m -f --file",
  sendsWith: "-t",
  idleWith: /^-[HLV]$/,
  from: "-r --return-address --from-address",
  headers: "-a --append -C",
  to: "-c -b -T",
  settings: { options: "-S -X -Y", account: /\b(mta|smtp[\w-]*|sendmail|account|source)\b/ },
  readsMessage: "-t",
};

export const PROGRAMS: Record<CommandConnector, MailProgram> = {
  gog: {
    valued: `${MESSAGE} --client --color --query`,
    groups: `gmail mail email calendar cal drive drv chat send auth config contacts tasks docs sheets slides
      people groups keep classroom help completion`,
    acts:
      /^(send|(gmail|e?mail) (drafts? )?(send|reply|reply-all|forward)|cal(endar)? (create|add|new|update|edit|delete|rm|respond|rsvp|focus-time|out-of-office|ooo)|(drive|drv) share|chat (messages|dm) send)( |$)/,
    idleWith: /^--dry-run$/,
    account: "--account -a",
    variables: "GOG_ACCOUNT",
    takesAddress: true,
    secret: "GOG_ACCESS_TOKEN",
    from: "--from",
    to: "--to --cc --bcc --attendees --add-attendee --email",
  },
  "gws-cli": {
    valued: `${MESSAGE} --params --format --message-id`,
    groups: "gmail calendar drive chat docs sheets slides tasks people auth schema",
    acts:
      /^(gmail (\+(send|reply|reply-all|forward)|users (messages|drafts) send|users settings (delegates|forwardingAddresses) create|users settings updateAutoForwarding)|calendar (\+insert|(events|acl) (insert|import|update|patch|delete|move|quickAdd))|drive permissions (create|update|delete)|chat (\+send|spaces messages create))( |$)/,
    idleWith: /^--dry-run$/,
    variables: "GOOGLE_WORKSPACE_CLI_CREDENTIALS_FILE GOOGLE_WORKSPACE_CLI_CONFIG_DIR",
    secret: "GOOGLE_WORKSPACE_CLI_TOKEN",
    from: "--from",
    to: "--to --cc --bcc --attendee",
    json: "--json",
  },
  himalaya: {
    valued: `${MESSAGE} -s -o --output -m --mailbox --folder`,
    groups:
      "message messages msg smtp template envelope mailbox folder account flag attachment imap jmap help",
    acts: /^(messages?|msg|smtp|template) send( |$)/,
    sendsWith: "--send",
    sendsIn: /^(messages?|msg) (compose|write|new|reply|forward|add)( |$)/,
    account: "--account -a",
    overrides: "--config -c HIMALAYA_CONFIG",
    from: "--from",
    to: "--to --cc --bcc",
    readsMessage: true,
  },
  msmtp: {
    valued: "-F -N -R -X -L -O -o -B --port --domain --timeout --protocol --logfile --passwordeval",
    sendsWith: "-t --read-recipients",
    idleWith: /^(-P|--pretend|-S|--serverinfo|--configure|--rmqs)( |$)/,
    account: "-a --account",
    overrides: "-C --file --host --user",
    picksBySender: "--read-envelope-from",
    from: "-f --from",
    readsMessage: true,
  },
  sendmail: {
    valued: "-F -N -R -X -L -O -o -B -V -b -h",
    sendsWith: "-t -b",
    idleWith: /^-b [pvi]$/,
    overrides: "-C",
    from: "-f -r",
    readsMessage: true,
  },
  mailx: { ...MAILX, valued: `${MAILX.valued} --attach`, overrides: "-A MAILRC", mayAttach: "-A" },
  "s-nail": { ...MAILX, account: "-A --account", overrides: "MAILRC" },
  mutt: {
    valued: "-s -a -i -f -m -d -Q -A",
    sendsWith: "-H",
    idleWith: /^-[QADvh]( |$)/,
    account: "-F",
    settings: { options: "-e", account: /\b(smtp_\w+|sendmail|source)\b/ },
    to: "-c -b",
    readsMessage: "-H",
  },
  swaks: {
    hasSingleDashes: true,
    valued:
      "--server --s --body --data --d --attach --auth-password --ap --quit-after --quit --q --drop-after",
    sendsWith: "--to --t --cc --bcc --config",
    idleWith: /^--(dump|dump-mail)( |$)|^--(quit-after|quit|q|drop-after) (?!dot|data)/i,
    account: "--auth-user --au",
    takesAddress: true,
    overrides: "--config",
    from: "--from --f --h-From --h-From: --header-From",
    headers: "--header --add-header --ah --h",
    to: "--to --t --cc --bcc",
  },
  gcalcli: {
    valued: "--calendar --default-calendar --title --where --when --description --client-id --client-secret",
    groups:
      "add quick import edit delete list agenda agendaupdate search calw calm remind updates conflicts init config util",
    acts: /^(add|quick|import|edit|delete|agendaupdate)( |$)/,
    idleWith: /^--dump$/,
    account: "--config-folder",
    variables: "GCALCLI_CONFIG",
    to: "--who",
  },
  "m365-cli": {
    valued: "-s --subject --bodyContents --attachment -o --output -n --name",
    groups: "outlook connection teams spo entra onedrive planner todo cli",
    acts: /^outlook mail send( |$)/,
    switches: /^connection use( |$)/,
    account: "--sender",
    takesAddress: true,
    from: "--mailbox -m",
    to: "--to -t --cc --bcc",
  },
};
