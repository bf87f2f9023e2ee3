/** Turns what a rule has found into the owner's question, or the agent's block. */
import { lineIn } from "../../core/acts/line.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { textOfCall } from "../../core/consent/calls.ts";
import { placesOf } from "../../core/consent/places.ts";
import { sha256 } from "../../core/lib/digest.ts";
import { isInside, resolve } from "../../core/lib/paths.ts";
import { maskSecrets } from "../../core/lib/secrets.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { programOf, type Word } from "../../core/shell/word.ts";
import { ask, block, DIALOG, type Verdict } from "../../core/verdict.ts";
import type { Facts, Finding } from "./lib/finding.ts";
import type { Policy, Stance } from "./lib/policy.ts";

/** All that one group or listed rule has found in a call. */
export interface Case {
  readonly rule: string;
  readonly stance: Stance;
  /** The file that says so. */
  readonly policy: Policy;
  readonly findings: readonly Finding[];
}

const LEAVE_IT = "leave this to the owner, and go on with other work. Do not try another way to the same end";

const unique = (texts: readonly string[]): string[] => [...new Set(texts)];
const fitted = (text: string, rows: number = 1): string =>
  printable(maskSecrets(text), rows * DIALOG.columns - 1);
const rowsOf = (line: string): number => Math.ceil(line.length / DIALOG.columns);

/** Where it would happen, and the commands or tool that do it. */
function originLines(findings: readonly Finding[], call: ToolCall, { host: { home } }: Facts): string[] {
  const [{ act }] = findings;
  const there = findings.map(({ act }) => act).filter(({ folder }) => folder.text === act.folder.text);
  const path = act.folder.known ? resolve(act.folder.text) : act.folder.text;
  const folder = isInside(path, home) ? `~${path.slice(home.length)}` : path;
  const secrets = there.flatMap((one) => one.kind === "administer" ? one.secrets ?? [] : []).filter(Boolean);
  const hidden = (text: string): string => secrets.reduce((rest, one) => rest.replaceAll(one, "…"), text);
  // An option's name stays outside the quotes, where it marks the whole value as a secret.
  const shown = ({ text }: Word): string =>
    /[\s'"]/.test(hidden(text)) ? hidden(text).replace(/^(-[\w-]+=)?(.*)$/s, "$1'$2'") : hidden(text);
  const runs = new Set(there.flatMap(({ command }) => command ?? []));
  const outermost = [...runs].filter(({ parent }) => !runs.has(parent!));
  const typed = lineIn(call);
  // What find or a pipe hands to a command is plainer as it was typed.
  const isHandedOn = act.via.length === 0 && typed !== undefined && rowsOf(`  ${typed} `) <= 2 &&
    outermost.some(({ words, parent }) =>
      words.some(({ text }) => text === "$_") || programOf(parent?.words[0]) === "find"
    );
  const command = isHandedOn
    ? hidden(typed)
    : unique(outermost.map(({ words }) => words.map(shown).join(" "))).filter(Boolean).join("; ") || typed;
  if (command === undefined) return [fitted(`Tool: ${call.tool}`)];
  const via = act.via.length > 0 ? `, through ${act.via[0]}` : "";
  return [fitted(`In ${folder}${via}:`), fitted(`  ${command.replace(/\s+/g, " ")}`, 2)];
}

/** As many lines as a dialog has room for, and a count of the rest. */
function within(lines: readonly string[], rows: number): string[] {
  const shown = lines.map((line) => fitted(line, 2));
  const total = (some: string[]): number => some.reduce((sum, line) => sum + rowsOf(line), 0);
  if (total(shown) <= rows) return shown;
  while (shown.length > 1 && total(shown) > rows - 1) shown.pop();
  return [...shown, `…and ${lines.length - shown.length} more like that`];
}

export function verdictOn({ rule, stance, policy, findings }: Case, call: ToolCall, facts: Facts): Verdict {
  const does = printable(unique(findings.map(({ does }) => does)).join(", and "), 120);
  const lines = unique(findings.flatMap(({ lines }) => lines));
  const { path, mistake } = policy;
  const told = within(lines, DIALOG.rows).map((line) => `\n  ${line}`).join("");
  const safer = unique(findings.map(({ safer }) => safer ?? ""));
  const next = safer.includes("") ? `${LEAVE_IT}.` : `${safer.join("; ")}. Otherwise ${LEAVE_IT}.`;
  const objection = {
    what: `a call that would ${does}`,
    next,
    cause: "irreversible",
    subject: policy.root ? undefined : rule,
  } as const;
  const steps = [`It would ${does}, which the rule ${quoted(rule)} in ${quoted(path, Infinity)} covers.`];
  if (stance === "block") {
    return block(
      steps,
      mistake
        ? {
          ...objection,
          why: mistake.problem + told,
          next: `ask the owner to ${mistake.fix}.`,
          cause: "config",
        }
        : { ...objection, why: `The rule ${quoted(rule)} in ${quoted(path, Infinity)} forbids that.${told}` },
    );
  }
  const head = `Gatehouse: let the agent ${does}?`;
  const foot = [...originLines(findings, call, facts), ...mistake ? [fitted(mistake.problem, 3)] : []];
  const room = DIALOG.rows - [head, ...foot].reduce((sum, line) => sum + rowsOf(line), 0);
  const covered = [
    textOfCall(call, facts.host.home),
    findings.map(({ does, lines, covers }) => [does, lines, covers]),
  ];
  return ask(steps, {
    ...objection,
    why: `That cannot be taken back, so it needs the owner's yes.${told}${
      mistake ? `\n${mistake.problem}` : ""
    }`,
    rule,
    scope: findings[0].act.folder.known ? resolve(findings[0].act.folder.text) : facts.cwd,
    places: placesOf(findings.map(({ act }) => act), facts.host),
    digest: sha256(JSON.stringify(covered)),
    text: [head, ...within(lines, room), ...foot].join("\n"),
    about: findings.every(({ about }) => about) ? findings.map(({ about }) => about!) : undefined,
    summary: `a call that would ${does}`,
  });
}
