/** The mail programs that a command could run. */
import { literal, type Word } from "../../shell/word.ts";
import type { Selection, Sending } from "../lib/act.ts";
import type { Family } from "../lib/reading.ts";
import { listOf } from "../lib/words.ts";
import { familyOf } from "../rows/family.ts";
import { Table } from "../rows/table.ts";
import { selectionOf, sendOf } from "./act.ts";
import { type Mail, MAIL_PROGRAMS } from "./programs.ts";

export const MAIL: Table<Mail> = new Table<Mail>("send", MAIL_PROGRAMS, {
  medium: "mail",
  variableVerb: "always",
  unless: "--version",
  // Text that cannot be read is searched for whole sends, below.
  mention: false,
  valuedIn: ["targets", "account", "overrides", "settings", "from", "headers", "json"],
});

/** In text that cannot be read as code, a send is one whose account cannot be told. */
function sendsMentionedIn(text: string): Sending[] {
  return text.split(/[\n\u2028;&|(`]/).flatMap((part) => {
    const words = part.replace(/["']/g, "").trim().replace(/^(\w+=\S* +)+/, "").split(/\s+/).map(literal);
    const match = MAIL.matchCommand({ words });
    // `mail = x` is more likely code in another language.
    if (!match || match.form.switchesTo || words[1]?.text === "=") return [];
    return { ...sendOf(match, words[0]), selections: [selectionOf("unreadable text")] };
  });
}

/** `mail` is a folder's or a test's name more often than a command, so a send must show its verb or an address. */
function runsAsArguments(words: readonly Word[]): boolean {
  const match = MAIL.matchCommand({ words });
  return match !== undefined &&
    (!!match.verb || words.some(({ text }) => /^[^@\s/]+@[^@\s/]+\.[a-z]+$/i.test(text)));
}

const mail: Family = familyOf(MAIL, () => {
  const switches = new Map<string, Selection[]>();
  return (match, { words, cwd }) => {
    const { form: { connector, switchesTo }, verb, call } = match;
    const earlier = switches.get(connector) ?? [];
    if (switchesTo) {
      const source = `${verb} ${switchesTo.split(" ")[0]}`;
      return void switches.set(connector, [...earlier, selectionOf(source, call.value(switchesTo))]);
    }
    const send = sendOf(match, words[0], cwd);
    return { kind: "send", ...send, ...send.selections.length === 0 && { selections: earlier } };
  };
}, {
  runsAsArguments,
  inherits: MAIL_PROGRAMS.flatMap(({ variables }) => listOf(variables)).map((place) => place.slice(1)),
});

export const FAMILIES: readonly Family[] = [
  { ...mail, actsIn: (text) => sendsMentionedIn(text).map((send) => ({ kind: "send", ...send })) },
];
