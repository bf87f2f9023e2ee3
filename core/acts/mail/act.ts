/** The account and the parties of one run of a mail program. */
import { parsedIfJson } from "../../lib/json.ts";
import { quoted } from "../../lib/text.ts";
import type { Word } from "../../shell/word.ts";
import type { Selection, Sending } from "../lib/act.ts";
import { addressesIn } from "../lib/addresses.ts";
import { type Parties, partiesIn, partiesInMessage, sendersOf } from "../lib/parties.ts";
import { listOf } from "../lib/words.ts";
import type { Match } from "../rows/table.ts";
import type { Mail } from "./programs.ts";

const FROM_SETTING = /\b(?:(?:envelope_from_address|from|sender) ?=|my_hdr From:)([^;]*)/gi;

const nameOf = (place: string): string => place.replace(/^\$/, "");

export const selectionOf = (source: string, word?: Word, isName?: boolean): Selection => (
  { source, value: word?.known ? word.text : undefined, weight: "selects", isName }
);

function selectionsOf({ form, call }: Match<Mail>): Selection[] {
  const { account, variables, takesAddress, overrides, secret, settings, accountSetting, picksBySender } =
    form;
  const given = (places: string | undefined, isName: boolean = true): Selection[] =>
    listOf(places).flatMap((place) =>
      call.values(place).filter(({ text }) =>
        text !== "" && !(place === form.mayAttach && /\/|\.\w{1,4}$/.test(text) && !text.includes("@"))
      ).map((word) => selectionOf(nameOf(place), word, isName))
    );
  const byOption = given(account, !takesAddress);
  const chosen = byOption.length > 0 ? byOption : given(variables, !takesAddress);
  const isPicked = chosen.length === 0 && call.isOn(picksBySender) && !call.value("<stdin>")?.known;
  // These may hold a password, so their values are never shown.
  const untold = [
    ...given(secret),
    ...given(settings).filter(({ value }) => value === undefined || accountSetting!.test(value)),
    ...isPicked ? [{ source: picksBySender! }] : [],
  ];
  return [
    ...chosen,
    ...given(overrides),
    ...untold.map(({ source }) => selectionOf(source, undefined, true)),
  ];
}

/** In a request that is not JSON as it stands, any address may be a recipient's. */
function partiesInRequest({ text }: Word): Parties {
  const request = parsedIfJson(text);
  return partiesIn(typeof request === "string" ? { to: request } : request);
}

/** A sender that is not known until the command runs stands as written, which matches no address. */
function senderIn(source: string, { text, known }: Word): Parties["senders"] {
  const senders = sendersOf(source, text);
  return known || senders.length > 0 ? senders : [{ source, address: text }];
}

function partiesOf({ form, call }: Match<Mail>): Parties {
  const messages = [
    ...call.values(form.headers),
    ...call.isOn(form.readsMessage) ? call.values("<stdin>") : [],
  ];
  const found = [
    ...messages.map(({ text }) => partiesInMessage(text)),
    ...call.values(form.json).map(partiesInRequest),
  ];
  const settings = call.values(form.settings).flatMap(({ text }) => [...text.matchAll(FROM_SETTING)]);
  const senders = [
    ...listOf(form.from).flatMap((name) => call.values(name).flatMap((word) => senderIn(name, word))),
    ...settings.flatMap(([, value]) => addressesIn(value)).map((address) => ({
      source: "from setting",
      address,
    })),
    ...found.flatMap(({ senders }) => senders),
  ];
  return {
    // To a calendar, `--from` is a time.
    senders: form.medium === "mail" ? senders : [],
    recipients: [
      ...call.values(form.targets).flatMap(({ text }) => addressesIn(text.replace(/^mailto:|\?.*/gs, ""))),
      ...found.flatMap(({ recipients }) => recipients),
    ],
  };
}

export function sendOf(match: Match<Mail>, program: Word, cwd?: Word): Sending {
  const { form: { connector, medium, account, variables, takesAddress }, call } = match;
  const option = listOf(account)[0] ?? listOf(variables).map(nameOf).at(-1);
  const words = [program, ...call.verb.filter(({ known }) => known)];
  return {
    title: `the command ${quoted(words.map(({ text }) => text).join(" "))}`,
    connector,
    medium,
    selections: selectionsOf(match),
    ...partiesOf(match),
    openRecipients: call.values(match.form.targets)
      .flatMap(({ text, known }) => known || addressesIn(text).length > 0 ? [] : text),
    program: { option, takesAddress, cwd: cwd?.known ? cwd.text : undefined },
  };
}
