/** Turns what the rules have found into the owner's question. */
import type { Act, ActOf, Effect } from "../../core/acts/lib/act.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { textOfCall } from "../../core/consent/calls.ts";
import { sha256 } from "../../core/lib/digest.ts";
import { maskSecrets } from "../../core/lib/secrets.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { ask, DIALOG, type Verdict } from "../../core/verdict.ts";
import { NAME } from "./config.ts";
import { ATTACHED, IN_BRIEF } from "./history/notes.ts";
import { yesName } from "./history/store.ts";
import type { Facts } from "./known.ts";
import { type Stranger, yesId } from "./rules.ts";

const USES = { send: "send to", link: "send a link to", fetch: "fetch from", push: "push to" } as const;

const EFFECTS: Readonly<Record<Effect, string>> = {
  delete: "delete something",
  cancel: "cancel something",
  book: "make a booking",
  buy: "buy something",
  pay: "make a payment",
  credential: "change a password or token",
};

const NO_OTHER_WAY = "Do not try another way to the same end.";
const MAX_NAME = 80;

const fitted = (text: string, rows: number = 1): string =>
  printable(printable(maskSecrets(text).replace(/\s+/g, " ")), rows * DIALOG.columns - 1);
const rowsOf = (lines: readonly string[]): number =>
  lines.reduce((sum, { length }) => sum + Math.ceil(length / DIALOG.columns), 0);

/** A long one keeps its end, which says whose it is. A letter that only looks Latin is spelled out. */
function nameOf({ destination: { kind, key, shown = key } }: Stranger): string {
  const name = printable(maskSecrets(shown));
  const plain = kind === "name"
    ? name
    : name.replace(/[^ -~]/gu, (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`);
  return plain.length > MAX_NAME ? `${plain.slice(0, 25)}…${plain.slice(26 - MAX_NAME)}` : plain;
}

function toolOf({ command, tool }: Act, call: ToolCall): string {
  return printable(command ? tool : call.readings[0]?.name ?? tool, 40);
}

function originOf({ destination: { kind, key }, use }: Stranger, { past }: Facts): string {
  if (kind === "open") return "cannot be told before the call runs";
  const source = past.get("seen", key);
  if (source === IN_BRIEF) return "first appeared in a brief or summary, not in your prompts";
  if (source === ATTACHED) return "first appeared in an attached file or a report";
  if (source) return `first appeared in the result of ${source}`;
  if (use === "push" && (past.get("remote", key) ?? past.get("cloned", key)) !== undefined) {
    return "is a remote that this session added";
  }
  if (past.gap) return `is not on your list, and ${past.gap}`;
  return kind === "name" ? "is in no prompt or directory" : "appeared nowhere earlier in this session";
}

/** Only a name that is safe to paste goes into a command. */
function howToKeep(stranger: Stranger): string {
  const name = nameOf(stranger).replace(/^[#@]/, "");
  const word = /^\w[\w.@+/-]*$/.test(name) ? name : /^[\w+][\w .+-]*$/.test(name) ? `'${name}'` : "NAME";
  return `gatehouse setup --known-destination ${word}`;
}

/** `session` names the folder in which a yes is remembered. */
export function askAboutStrangers(
  strangers: readonly Stranger[],
  call: ToolCall,
  session: string | undefined,
  facts: Facts,
): Verdict {
  const [first, ...others] = strangers;
  const does = `${USES[first.use]} ${nameOf(first)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
  const named = (one: Stranger): string =>
    `${one.use === "link" ? "The link to " : ""}${nameOf(one)} ${originOf(one, facts)}.`;
  const keepable = strangers.filter(({ destination }) => destination.kind !== "open");
  const head = [`Gatehouse: let the agent ${does}?`, fitted(`That ${originOf(first, facts)}.`, 2)];
  const lasts = keepable.length > 0
    ? [
      session ? "A yes lasts for this session. To allow it for good, run:" : "To allow it for good, run:",
      howToKeep(keepable[0]),
    ]
    : [];
  const sent = `Sent by ${toolOf(first.act, call)}: ${first.sent}`;
  const room = (): number => DIALOG.rows - rowsOf([...head, ...lasts]);
  // A yes is remembered only for the destinations that the owner has seen.
  const shown = [first];
  for (const one of others) {
    const line = `Also: ${one.use === "link" ? "a link to " : ""}${nameOf(one)}`;
    if (rowsOf([line]) >= room()) break;
    head.push(line);
    shown.push(one);
  }
  const yeses = shown.filter((one) => keepable.includes(one)).map((one) => yesName(yesId(one)));
  const origins = strangers.slice(0, 5).map(named).join(" ");
  return ask([`It would ${does}.`], {
    what: `a call that would ${does}`,
    why: `Nothing that the owner typed or listed names that destination. ${
      origins.replaceAll("your", "the owner's")
    }`,
    next: keepable.length > 0
      ? `tell the owner where this destination came from. If they want it, they can type it in a prompt, or run \`${
        howToKeep(keepable[0])
      }\` themselves. ${NO_OTHER_WAY}`
      : "write the destination out in the call, so that it can be checked, or leave this to the owner.",
    cause: "unknown_destination",
    rule: "destination",
    scope: sha256(yesId(first)),
    digest: sha256(JSON.stringify([textOfCall(call, facts.host.home), strangers.map(yesId)])),
    text: [...head, fitted(sent, Math.max(1, Math.min(2, room()))), ...lasts].join("\n"),
    summary: `a call that would ${does}`,
    followUp: session && yeses.length > 0 ? { guard: NAME, details: { session, yeses } } : undefined,
  });
}

export function askAboutUnrequested(
  acts: readonly ActOf<"transact">[],
  call: ToolCall,
  facts: Facts,
): Verdict {
  const does = [...new Set(acts.map(({ effect }) => EFFECTS[effect]))].join(" and ");
  const lack = acts[0].secrets.length > 0 ? "has the new value" : "asks for that";
  const { gap = "the agent has read text that others may have written" } = facts.past;
  const doubt = `${gap[0].toUpperCase()}${gap.slice(1)}.`;
  const tool = toolOf(acts[0], call);
  return ask([`It would ${does}.`], {
    what: `a call that would ${does}`,
    why: `No prompt of the owner's ${lack}. ${doubt}`,
    next:
      `tell the owner what led you to this. If they want it, they can ask for it in a prompt. ${NO_OTHER_WAY}`,
    cause: "unrequested",
    rule: "unrequested",
    scope: call.tool,
    digest: sha256(textOfCall(call, facts.host.home)),
    text: [
      fitted(`Gatehouse: let the agent ${does}?`, 2),
      `None of your prompts ${lack}.`,
      doubt,
      fitted([`Tool: ${tool}`, ...acts.flatMap(({ shown }) => shown)].join("; "), 3),
    ].join("\n"),
    summary: `a call of ${quoted(tool)} that would ${does}`,
  });
}
