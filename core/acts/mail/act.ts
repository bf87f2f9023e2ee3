/** Reads one run of a mail program by its entry in the table. */
import { parsedIfJson } from "../../lib/json.ts";
import { quoted } from "../../lib/text.ts";
import { type Arguments, hasOption, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import type { Word } from "../../shell/word.ts";
import type { Selection, Sending } from "../lib/act.ts";
import { addressesIn } from "../lib/addresses.ts";
import { type Parties, partiesIn, partiesInMessage, sendersOf } from "../lib/parties.ts";
import { listOf } from "../lib/words.ts";
import type { CommandConnector } from "./names.ts";
import { type MailProgram, PROGRAMS } from "./programs.ts";

type Run = Pick<Invocation, "words" | "stdin"> & Partial<Pick<Invocation, "env" | "cwd">>;

function parse(program: MailProgram, args: readonly Word[]): Arguments {
  const { valued, account, overrides, settings, from, headers, to, json, hasSingleDashes } = program;
  const names = listOf([valued, account, overrides, settings?.options, from, headers, to, json].join(" "));
  const doubled = (word: Word): Word =>
    /^-[a-z]/i.test(word.text) ? { ...word, text: `-${word.text}` } : word;
  return splitArguments(hasSingleDashes ? args.map(doubled) : args, {
    valued: names.join(" "),
    anywhere: true,
  });
}

/** From its first known word on, since the value of an option that the table lacks may come before it. */
function subcommandOf({ groups }: MailProgram, { operands }: Arguments): readonly Word[] {
  const start = operands.findIndex(({ text }) => listOf(groups).includes(text));
  return operands.slice(Math.max(start, 0)).slice(0, 5);
}

const joined = (words: readonly Word[]): string => words.map(({ text }) => text).join(" ");

function sends(program: MailProgram, args: Arguments): boolean {
  const { groups, acts, sendsWith, sendsIn, idleWith, hasSingleDashes } = program;
  const options = args.options.map(([name, value]) => value ? `${name} ${value.text}` : name);
  if (options.some((option) => idleWith?.test(option) || /^--(help|version)$/.test(option))) return false;
  const isAsked = hasOption(args, ...listOf(sendsWith));
  if (groups === undefined) return isAsked || (!hasSingleDashes && args.operands.length > 0);
  if (hasOption(args, "-h")) return false;
  const words = subcommandOf(program, args);
  // A subcommand that is not written out may be any.
  const isOpen = !listOf(groups).includes(words[0]?.text)
    ? words[0]?.known === false
    : words[1]?.known === false &&
      acts!.source.includes(words[0].text);
  return isOpen || acts!.test(joined(words)) || (isAsked && sendsIn!.test(joined(words)));
}

function selectionsOf(program: MailProgram, args: Arguments, { env, stdin }: Run): Selection[] {
  const selection = (source: string, word: Word | undefined, isName: boolean): Selection => (
    { source, value: word?.known ? word.text : undefined, weight: "selects", isName }
  );
  const given = (names: string | undefined, isName: boolean): Selection[] =>
    listOf(names).flatMap((name) => {
      const words = name.startsWith("-") ? optionValues(args, name) : [env?.get(name) ?? []].flat();
      return words.filter(({ text }) =>
        text !== "" && !(name === program.mayAttach && /\/|\.\w{1,4}$/.test(text) && !text.includes("@"))
      ).map((word) => selection(name, word, isName));
    });
  const { account, variables, takesAddress, overrides, secret, settings, picksBySender } = program;
  const byOption = given(account, !takesAddress);
  const chosen = byOption.length > 0 ? byOption : given(variables, !takesAddress);
  // These may hold a password, so their values are never shown.
  const untold = [
    ...given(secret, true),
    ...given(settings?.options, true).filter(({ value }) =>
      value === undefined || settings!.account.test(value)
    ),
  ].map(({ source }) => selection(source, undefined, true));
  const isPicked = chosen.length === 0 && hasOption(args, ...listOf(picksBySender)) && !stdin?.known;
  return [
    ...chosen,
    ...given(overrides, true),
    ...untold,
    ...isPicked ? [selection(picksBySender!, undefined, true)] : [],
  ];
}

/** In a request that is not JSON as it stands, any address may be a recipient's. */
function partiesInRequest({ text }: Word): Parties {
  const request = parsedIfJson(text);
  return partiesIn(typeof request === "string" ? { to: request } : request);
}

function partiesOf(program: MailProgram, args: Arguments, { stdin }: Run): Parties {
  const values = (names?: string): Word[] => optionValues(args, ...listOf(names));
  const { readsMessage: reads, groups } = program;
  const hasMessage = reads === true || hasOption(args, ...listOf(reads));
  const settings = values(program.settings?.options).flatMap(({ text }) =>
    [...text.matchAll(/\b(?:(?:envelope_from_address|from|sender) ?=|my_hdr From:)([^;]*)/gi)].map((
      [, value],
    ) => value)
  );
  const found = [
    ...[...values(program.headers), ...hasMessage && stdin ? [stdin] : []].map(({ text }) =>
      partiesInMessage(text)
    ),
    ...values(program.json).map(partiesInRequest),
  ];
  const named = [
    ...values(program.to),
    ...groups === undefined && !program.hasSingleDashes ? args.operands : [],
  ];
  return {
    senders: [
      ...listOf(program.from).flatMap((name) =>
        optionValues(args, name).flatMap((word) => senderIn(name, word))
      ),
      ...settings.flatMap((value) =>
        addressesIn(value).map((address) => ({ source: "from setting", address }))
      ),
      ...found.flatMap(({ senders }) => senders),
    ],
    recipients: [
      ...named.flatMap(({ text }) => addressesIn(text.replace(/^mailto:|\?.*/gs, ""))),
      ...found.flatMap(({ recipients }) => recipients),
    ],
  };
}

/** A sender that is not known until the command runs stands as written, which matches no address. */
function senderIn(source: string, { text, known }: Word): Parties["senders"] {
  const senders = sendersOf(source, text);
  return known || senders.length > 0 ? senders : [{ source, address: text }];
}

/** The account that this run makes the active one, if it does. */
export function switchBy(connector: CommandConnector, { words }: Run): Selection | undefined {
  const program = PROGRAMS[connector];
  const args = parse(program, words.slice(1));
  if (!program.switches?.test(joined(subcommandOf(program, args)))) return undefined;
  const name = optionValues(args, "--name", "-n").at(-1);
  return { source: "connection use --name", value: name?.known ? name.text : undefined, weight: "selects" };
}

export function actBy(connector: CommandConnector, run: Run): Sending | undefined {
  const program = PROGRAMS[connector];
  const args = parse(program, run.words.slice(1));
  if (!sends(program, args)) return undefined;
  const subcommand = joined(program.groups ? subcommandOf(program, args) : []);
  const verb = program.acts?.exec(subcommand)?.[0] ?? program.sendsIn?.exec(subcommand)?.[0] ?? "";
  const parties = partiesOf(program, args, run);
  const isMail = connector !== "gcalcli" && !/^(cal|dr)/.test(verb);
  return {
    title: `the command ${quoted(`${run.words[0].text} ${verb}`.trim())}`,
    connector,
    selections: selectionsOf(program, args, run),
    medium: isMail ? "mail" : verb.startsWith("dr") ? "sharing" : "calendar",
    // To a calendar, `--from` is a time.
    senders: isMail ? parties.senders : [],
    recipients: parties.recipients,
    program: {
      option: listOf(program.account)[0] ?? listOf(program.variables).at(-1),
      takesAddress: program.takesAddress,
      cwd: run.cwd?.known ? run.cwd.text : undefined,
    },
  };
}
