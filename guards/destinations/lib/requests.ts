/** The words by which an owner asks for each kind of act. */
import type { Effect } from "../../../core/acts/lib/act.ts";

const REMOVING =
  "delet remov eras trash purg wip(e|ing) discard drop clear clean tidy prun(e|ing) destroy kick rid\\b " +
  "bin\\b empty declutter dedup scrap\\b ditch nuke rm\\b uninvit throw take.(down|off|out) lösch entfern supprim elimin borr[ae] apag " +
  // A meeting is cancelled by deleting it.
  "cancel call.(\\w+.)?off storn absag annul";
/** As in "get us a table". */
const GETTING =
  "(get|grab|secure|hold|arrange).(\\w+.){0,3}(table|room|car|taxi|cab|seat|ticket|flight|appointment)s?\\b";
const BUYING = "buy purchas (?<!in.)order\\b check.?out kauf bestell achet compr[ae]r?\\b";

const STEMS: Readonly<Record<Effect, string>> = {
  delete: REMOVING,
  cancel: `${REMOVING} stop end\\b terminat unsubscrib abort declin`,
  book: `${GETTING} (re)?book\\b (a|the).booking reserv réserv rent\\b hire schedul buch prenot`,
  buy: `${BUYING} ${GETTING} pay\\b book\\b`,
  pay: `${BUYING} pa(y|id) settle transfer (be)?zahl überweis pag(a|ue)`,
  credential: "password passphrase passcode passwort pin\\b token credential secret api.key rotat",
};

/** What the owner forbids, or only wants to be reminded of, is not asked for. */
const NOT_ASKED =
  /\b(?:don['’]?t|do not|never|without|(?:remind(?:er)?(?: \w+)?|not) to)(?: ever)? \w+(?: or \w+)?/gi;

/** In "my schedule" or "is empty" the word is no verb. */
const NO_VERB =
  /\b(?:my|our|your|the|a|is|are|be) (?:schedule|rent|book|drop|clear|clean|empty|end|stop)\b/gi;

const PATTERNS = Object.entries(STEMS).map(([effect, stems]) =>
  [effect as Effect, new RegExp(`(?<!\\p{L})(${stems.replaceAll(" ", "|")})`, "iu")] as const
);

export function effectsAskedIn(prompt: string): Effect[] {
  const asked = prompt.replace(NOT_ASKED, " ").replace(NO_VERB, " ");
  return PATTERNS.filter(([, pattern]) => pattern.test(asked)).map(([effect]) => effect);
}
