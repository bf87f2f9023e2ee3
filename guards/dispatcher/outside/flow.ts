/** Where the text of a marked file or a network command goes within one call. */
import { type Act, type ActOf, chainOf, ofKind, type Run } from "../../../core/acts/lib/act.ts";
import type { Target } from "../../../core/acts/lib/targets.ts";
import { setOf } from "../../../core/acts/lib/words.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { basename } from "../../../core/lib/paths.ts";
import { isTaskLabel } from "../../../core/scripts/lib/labels.ts";
import { literal, originOf, programOf, type Word } from "../../../core/shell/word.ts";
import { infoOf, type MarkedFiles } from "./files.ts";

/** These print what a file holds. A compiler, a test runner or git that is given the file does not. */
const SHOWING = setOf(
  `cat head tail less more bat tac nl grep egrep fgrep rg ag sed awk gawk cut sort uniq paste join comm diff column
  fold fmt rev strings od xxd hexdump base64 iconv jq yq xq gron xmllint htmlq pup lynx w3m links elinks html2text
  pandoc pdftotext markitdown textutil zcat zgrep bzcat xzcat csvlook csvcut mlr`,
);
/** These print only what comes to them as input, or through a variable. */
const PASSING = setOf("tr tee echo printf");
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php)$/;

const nameOf = (run: Run | undefined): string => programOf(run?.words[0]);
const runsIn = (acts: readonly Act[]): Run[] => ofKind(acts, "run").map(({ command }) => command);
const inputsOf = (run: Run): Word[] => [run.stdin ?? [], PASSING.has(nameOf(run)) ? run.words : []].flat();

function shows(run: Run): boolean {
  const isTest = run.words.some(({ text }) => /^(--|py|unit)?test$|^run$/.test(text));
  return !run.host && !run.via.some(isTaskLabel) &&
    (SHOWING.has(nameOf(run)) || (INTERPRETER.test(nameOf(run)) && !isTest));
}

/** The commands that print a marked file. */
export function showing(acts: readonly Act[], files: MarkedFiles): Run[] {
  const given = ofKind(acts, "read").filter(({ command, targets, code = "", folder }) =>
    command && shows(command) &&
    [...targets, ...files.namedIn(code, folder)].some((one) => files.reaches(one))
  );
  const fed = runsIn(acts).filter((run) =>
    (shows(run) || PASSING.has(nameOf(run))) &&
    inputsOf(run).some(({ file }) => file && files.reaches(files.at(literal(file))))
  );
  return [...given.map(({ command }) => command!), ...fed];
}

/** The writes that get what one of the `sources` prints: as its own, or through a redirection, a pipe or a variable. */
function filledBy(sources: readonly Run[], acts: readonly Act[]): ActOf<"write">[] {
  const lines = new Set(sources.map(({ words }) => words.map(({ text }) => text).join(" ")));
  const all = runsIn(acts);
  const fed = all.filter((run) =>
    originOf(inputsOf(run)).split("\u2028").some((origin) => lines.has(origin))
  );
  const runs = new Set([...sources.flatMap(chainOf), ...fed].map(({ id }) => id));
  // A redirection is a command with no words, just before the one whose output it takes.
  const next = new Map(all.map(({ id }, at) => [id, all[at + 1]?.id]));
  return ofKind(acts, "write").filter(({ change, command }) =>
    command && !command.host && (change === "edit" || (change === "unknown" && shows(command))) &&
    runs.has(command.words.length > 0 ? command.id : next.get(command.id)!)
  );
}

/** Whether a command leaves nothing of what its file held. */
function replaces(run: Run): boolean {
  if (run.words.length === 0) return !run.appends;
  return nameOf(run) === "tee" && !run.words.some(({ text }) => /^-(\w*|-)a/.test(text));
}

function copiesOf(acts: readonly Act[], files: MarkedFiles): Target[] {
  const writes = Map.groupBy(ofKind(acts, "write"), ({ command }) => command?.id);
  const made = ofKind(acts, "write").flatMap(({ change, targets }) =>
    change === "make folder" ? targets : []
  );
  return ofKind(acts, "read").flatMap(({ command, targets }) => {
    const to = /^(cp|mv)$/.test(nameOf(command)) && writes.get(command!.id)?.[0].targets[0];
    if (!to || to.rest) return [];
    const isFolder = infoOf(to.real)?.isDirectory || made.some(({ real }) => real === to.real);
    return targets.filter(({ real, rest }) => rest || real !== to.real).flatMap((one) => files.reachedBy(one))
      .map((file) => isFolder ? files.at(literal(`${to.real}/${basename(file)}`)) : to);
  });
}

/** Marks each file that gets what `fetching` prints, or what a marked file holds. */
export function markFilled(fetching: readonly Run[], acts: readonly Act[], files: MarkedFiles): void {
  // A program such as a formatter may rewrite the download that it is given.
  for (const { change, command, targets } of ofKind(acts, "write")) {
    if (change !== "unknown" || !command || nameOf(command) === "git") continue;
    for (const target of targets) if (!target.rest && files.reaches(target)) files.add(target, false);
  }
  // One line may download a file, convert it and copy the result.
  for (let count = -1; count < files.added.size;) {
    count = files.added.size;
    countWork(acts.length);
    for (const { command, targets } of filledBy([...fetching, ...showing(acts, files)], acts)) {
      for (const target of targets) files.add(target, replaces(command!));
    }
    for (const target of copiesOf(acts, files)) files.add(target, true);
  }
}
