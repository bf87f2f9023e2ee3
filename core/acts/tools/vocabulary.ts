/** The words by which a tool's name is judged. */
import type { Medium } from "../lib/act.ts";
import { listOf, setOf } from "../lib/words.ts";

/** Parts of a tool's or a server's name that show what it works on. */
export const SETTINGS = {
  mail: "mail outlook smtp imap jmap sendgrid postmark resend brevo superhuman 365",
  calendar: "calend caldav gcal outlook",
  files: "drive sharepoint dropbox googledocs googlesheets calend gcal",
} as const;

export interface Rule {
  readonly medium: Medium;
  readonly verbs: string;
  /** What the verb acts on. `-` stands for nothing, and `*` for anything. */
  readonly nouns: string;
  /** Words that may follow the noun. After any other it only describes something else, as in `event_type`. */
  readonly tails?: string;
  /** Where these words mean what the rule takes them for. */
  readonly setting: keyof typeof SETTINGS;
  /**
   * `nothing`: always. `no_doubt`: unless something points elsewhere, as `billing_event` does. `address`: in the
   * setting, or if the arguments address a mailbox. `setting`: only there.
   */
  readonly needs: "nothing" | "no_doubt" | "address" | "setting";
}

export const SENDING = "send reply forward compose";
const WRITING = "create update edit modify patch save add";
const CHANGING = "create add insert update edit modify patch set delete remove";
const ANSWERING = "cancel schedule book respond accept decline";

const rules = (
  medium: Medium,
  setting: Rule["setting"],
  rows: [Rule["needs"], string, string, string?][],
): Rule[] => rows.map(([needs, verbs, nouns, tails]) => ({ medium, setting, needs, verbs, nouns, tails }));

export const RULES: readonly Rule[] = [
  ...rules("mail", "mail", [
    ["nothing", `${SENDING} draft schedule respond`, "mail email gmail", "message thread draft reply"],
    ["nothing", "unsubscribe", "mailto"],
    ["no_doubt", "create write submit deliver dispatch redirect post", "mail email gmail", "message reply"],
    ["no_doubt", "save append", "mailbox"],
    [
      "no_doubt",
      `send schedule compose write ${WRITING}`,
      "draft broadcast",
      "message mail email reply forward",
    ],
    ["no_doubt", "reply forward", "message"],
    ["no_doubt", "send draft", "reply forward"],
    ["setting", SENDING, "*"],
    ["setting", "create draft schedule", "message reply forward"],
    ["setting", "schedule", "campaign newsletter"],
    ["address", SENDING, "- message thread dm reply"],
  ]),
  ...rules("calendar", "calendar", [
    [
      "no_doubt",
      `${CHANGING} ${ANSWERING} reschedule rsvp move invite upsert`,
      "event meeting appointment booking attendee invitee out-of-office focus-time",
      "instance occurrence series invite invitation request response time",
    ],
    ["no_doubt", "rsvp", "-"],
    ["no_doubt", "respond rsvp", "invite invitation"],
    ["address", "send forward", "invite invitation"],
    ["no_doubt", "send forward", "meeting", "invite invitation request response"],
    [
      "setting",
      `${CHANGING} ${ANSWERING} reschedule rsvp move import save put invite send forward`,
      "- event meeting invite invitation guest participant attendee item entry object instance occurrence",
    ],
  ]),
  ...rules("sharing", "files", [
    [
      "no_doubt",
      "share unshare",
      "file folder document doc drive calendar spreadsheet sheet presentation",
      "item",
    ],
    ["address", "share invite", "- item user"],
    ["setting", "share", "*"],
    [
      "no_doubt",
      CHANGING,
      "sharing share shared delegate forwarding",
      "link preference setting permission address rule",
    ],
    [
      "setting",
      `${CHANGING} grant revoke transfer`,
      "permission acl share shared access ownership role collaborator member",
      "link rule",
    ],
  ]),
];

export const READ_VERBS = setOf(`get list search read fetch find query check download view show count describe
  lookup retrieve export preview validate verify suggest wait watch analyze summarize parse extract`);

/** With one of these alone after it, `send` or `forward` only says what is looked up, as in `send_quota`. */
export const REPORTS = setOf("status quota limit rule suggestion history stat");

/** These act, though never outwardly. They matter where a name also has a word such as `draft` or `reply`. */
export const OTHER_VERBS = setOf("archive mark trash discard dismiss navigate go");

/** These are nouns, or a product, in a name that has a plainer verb. */
export const ALSO_NOUNS = setOf("draft schedule reply forward share invite book rsvp");

/** Words that are read as one. */
export const PHRASES = listOf(
  `out-of-office focus-time masked-email send-grid share-point git-hub git-lab post-hog`,
);

/** Words that start, and words that end, one that is read as two, such as `sendmail`. */
export const COMPOUND_STARTS = listOf("send reply forward create quick");
export const COMPOUND_ENDS = setOf("mail email message draft event all add");

export const PREPOSITIONS = setOf("to for from with by in on via using as into");

/** Words that change nothing of what a name says. */
export const FILLERS = setOf("a an the my s v all new batch bulk multiple many single quick tool now later");

/** Words before a noun that leave it what it is. */
export const MODIFIERS = setOf(`recurring detailed specific shared group user simple scheduled online day
  auto automatic html text plain reply forward draft file folder existing tentatively response google zoom team`);

/** Products and subjects that use the same words for other things. */
export const ELSEWHERE = setOf(`slack discord telegram whatsapp signal imessage sms twilio mattermost matrix
  github gitlab git-hub git-lab gitea bitbucket linear jira atlassian confluence asana trello clickup notion
  browser playwright puppeteer chrome devtools selenium
  analytics posthog post-hog mixpanel amplitude segment ga klaviyo sentry datadog grafana pagerduty honeycomb
  stripe shopify hubspot salesforce zendesk intercom billing meter wordpress ghost twitter bluesky youtube
  kubernetes kafka eventbridge ssh port`);

/** These suggest messages between agents, which only an address in the call outweighs. */
export const AGENT_WORDS = setOf("agent subagent teammate team swarm peer session worker");
