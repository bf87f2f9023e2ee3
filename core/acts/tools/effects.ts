/** What a connector's write does, by the words of its name: whether it reaches others, and what it costs the owner. */
import type { Effect } from "../lib/act.ts";
import { setOf, singular, wordsIn } from "../lib/words.ts";
import { actionsIn } from "./medium.ts";

const SENDING = setOf(
  `send resend forward reply respond post publish broadcast notify dm tweet comment upload submit
  push deliver dispatch transmit redirect announce ping dial fax sendmail`,
);
/** These act on somebody, so that even an argument such as `user` is the other party. */
const GRANTING = setOf("add invite share grant assign delegate enroll join subscribe");
const PAYING = setOf("pay transfer wire remit refund withdraw donate tip payout");
const MAKING = setOf(
  `create make place new schedule reschedule update modify edit patch set change insert put write
  initiate start issue request execute confirm complete manage configure register enable reset rotate regenerate`,
);
/** These are verbs only in a name that has no other. */
const MESSAGING = setOf("message email mail text sms call");
const ALSO_NOUNS = new Set([...MESSAGING, ...setOf("share order book checkout comment post reply transfer")]);
const TIDYING = setOf("move copy rename mark archive label flag save track");

const MONEY = setOf(
  "money payment transaction transfer payout fund refund remittance standing payee beneficiary",
);
const SHARED = setOf(
  `message mail email sms call chat comment post reply event meeting appointment invite invitation
  attendee guest participant member membership collaborator permission access acl share sharing webhook
  subscription forwarding notification gist`,
);
/** A change to one of these loses nothing. */
const SLIGHT = setOf(
  "label tag reaction flag star draft cache cookie console breakpoint selection browser tab git branch",
);
const CREDENTIALS = setOf("password passwd passphrase passcode pin token credential secret apikey");

const EFFECTS: readonly [Effect, verbs: ReadonlySet<string>, made?: ReadonlySet<string>][] = [
  ["delete", setOf("delete remove trash erase purge destroy drop wipe clear empty kick")],
  ["cancel", setOf("cancel terminate")],
  ["book", setOf("book reserve rent"), setOf("booking reservation")],
  ["buy", setOf("buy purchase order checkout"), setOf("order purchase")],
];

const isVerb = (word: string): boolean =>
  [SENDING, GRANTING, PAYING, MAKING, TIDYING, ALSO_NOUNS, ...EFFECTS.map(([, verbs]) => verbs)].some((set) =>
    set.has(word)
  );

/** `find_and_delete` has two. */
function verbsIn(name: string): string[] {
  return wordsIn(name).join(" ").split(/ (?:and|or|then) /).flatMap((clause) => {
    // `snooze_email` sends nothing, and `rate_order` buys nothing.
    const verbs = clause.split(" ").filter((word, at, { length }) =>
      isVerb(word) &&
      (at === 0 || !(MESSAGING.has(word) || (at === length - 1 && /^(order|book)$/.test(word))))
    );
    return verbs.find((word) => !ALSO_NOUNS.has(word)) ?? verbs.slice(0, 1);
  });
}

export interface Purpose {
  readonly isOutward: boolean;
  readonly grants: boolean;
  readonly pays: boolean;
  /** Whether its verb hands something over, so that an address in the call is where it goes. */
  readonly sends: boolean;
  /** Whether it is a calendar's entry, which goes nowhere unless it has guests. */
  readonly isEntry: boolean;
  readonly draft?: "writes" | "sends";
  readonly effect?: Effect;
}

export function purposeOf(name: string, input: unknown): Purpose {
  const names = [name, ...actionsIn(input)];
  const [verbs, words] = [names.flatMap(verbsIn), names.flatMap(wordsIn).map(singular)];
  const does = (set: ReadonlySet<string>): boolean => verbs.some((verb) => set.has(verb));
  const has = (set: ReadonlySet<string>): boolean => words.some((word) => set.has(word));
  const makes = does(MAKING) || does(GRANTING);
  const sends = does(SENDING) || verbs.includes("share") || words.includes("webhook");
  const pays = does(PAYING) || (has(MONEY) && (makes || sends));
  const isNew = verbs.some((verb) => /^(create|make|place|new|add|submit|confirm|complete)$/.test(verb));
  const row = EFFECTS.find(([, own, made]) => does(own) || (isNew && !pays && made?.has(words.at(-1)!)));
  const setsCredential =
    verbs.some((verb) => /^(update|change|set|reset|rotate|regenerate|modify|edit)$/.test(verb)) &&
    (has(CREDENTIALS) || words.join(" ").includes("api key"));
  const effect = setsCredential ? "credential" : has(SLIGHT) ? undefined : row?.[0];
  const isLoss = row?.[0] === "delete" || row?.[0] === "cancel";
  return {
    isOutward: sends || pays ||
      (!isLoss && (does(ALSO_NOUNS) || (makes && has(SHARED)) || (does(GRANTING) && !verbs.includes("add")) ||
        (verbs.includes("add") && words.some((word) => /^(user|channel|group|team|people)$/.test(word))))),
    grants: does(GRANTING) ||
      (makes && words.some((word) => /^(permission|access|member|invit\w+)$/.test(word))),
    pays,
    sends,
    isEntry: !sends && words.some((word) => /^(event|meeting|appointment)$/.test(word)),
    draft: !words.includes("draft") && !(verbs.includes("save") && words.includes("mailbox"))
      ? undefined
      : words.includes("send")
      ? "sends"
      : "writes",
    effect: effect ?? (verbs.includes("pay") ? "pay" : undefined),
  };
}
