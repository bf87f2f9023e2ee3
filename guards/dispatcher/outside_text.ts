/** Follows outside text from the command that saves it, or runs in the background, to the call that shows it. */
import { type Act, type ActOf, chainOf, ofKind, type Run } from "../../core/acts/lib/act.ts";
import type { Target } from "../../core/acts/lib/targets.ts";
import { setOf } from "../../core/acts/lib/words.ts";
import type { HookEvent } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import { countWork } from "../../core/lib/deadline.ts";
import { withLock } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, stringsIn, textOf } from "../../core/lib/json.ts";
import { basename, comparable, dirname, isInside } from "../../core/lib/paths.ts";
import { RealPaths, tryRead } from "../../core/lib/real_paths.ts";
import { writeRecord } from "../../core/lib/records.ts";
import { fits } from "../../core/lib/wildcards.ts";
import type { Caller } from "../../core/program/handler.ts";
import { literal, originOf, programOf, type Word } from "../../core/shell/word.ts";
import { type Mark, marksPath, readMarks } from "./marks.ts";

const MAX_MARKS = 300;
/** A file system's clock may be this coarse. */
const MARGIN_MS = 2000;

/** These print what a file holds. A compiler, a test runner or git that is given the file does not. */
const SHOWING = setOf(
  `cat head tail less more bat tac nl grep egrep fgrep rg ag sed awk gawk cut sort uniq paste join comm diff column
  fold fmt rev strings od xxd hexdump base64 iconv jq yq xq gron xmllint htmlq pup lynx w3m links elinks html2text
  pandoc pdftotext zcat zgrep bzcat xzcat csvlook mlr`,
);
const INTERPRETER = /^(python[\d.]*|node|deno|bun|ruby|perl|php)$/;

function shows({ command, via }: ActOf<"read">): boolean {
  if (!command) return via.length === 0;
  const name = programOf(command.words[0]);
  return !command.host && (SHOWING.has(name) ||
    (INTERPRETER.test(name) && !command.words.some(({ text }) => /^(--|py|unit)?test$|^run$/.test(text))));
}

const changedAt = (path: string): number | undefined => tryRead(() => Deno.statSync(path).ctime?.getTime());

/** Whether the last names of a path fit those of a pattern. */
function endsAs(path: string, pattern: string): boolean {
  const patterns = pattern.split("/").toReversed();
  return path.split("/").toReversed().every((name, at) => fits(name, patterns[at] ?? ""));
}

function isAt({ real, rest, path: { text } }: Target, { path, name, since }: Mark, host: Host): boolean {
  countWork(1);
  const [target, marked] = [real, path ?? name!].map((one) => comparable(one, host));
  const isSameName = basename(text) === basename(path ?? name!);
  if (rest !== undefined) {
    if (isSameName && (!path || /[$`]|\*\*/.test(rest))) return true;
    return marked.includes("/") && (isInside(target, marked) || endsAs(marked, `${target}/${rest}`));
  }
  // wget numbers a file whose name is taken.
  const isNamed = path ? isInside(target, marked) || target.replace(/\.\d+$/, "") === marked : isSameName;
  // A download that was refused, or failed, has left the owner's file as it was.
  return isNamed && (changedAt(real) ?? Infinity) >= since - MARGIN_MS;
}

function isMarked(act: ActOf<"read">, marks: readonly Mark[], host: Host): boolean {
  const inCode = new Set(act.code?.match(/[^\s"'`()/\\]+/g));
  return marks.some((mark) =>
    !mark.job &&
    (inCode.has(basename(mark.path ?? mark.name!)) || act.targets.some((target) => isAt(target, mark, host)))
  );
}

function markOf(place: Pick<Mark, "path" | "name">): Mark {
  const file = place.path ?? place.name!;
  const [name, at] = [basename(file), Date.now()];
  const patterns = file.includes("/")
    ? [`*${/\.\w+$/.exec(name)?.[0] ?? name}`, `${basename(dirname(file))}/*`]
    : [];
  return { ...place, words: [name, ...patterns].map((word) => word.replace(/["'\\]/g, "")), at, since: at };
}

function fileMark({ text, known }: Word, cwd: string, host: Host): Mark[] {
  const name = basename(text);
  if (/[$`*]|^\.*$/.test(name) || text.startsWith("/dev/")) return [];
  if (!known) return [markOf({ name })];
  const path = new RealPaths(host).of(text);
  // What is copied into a folder does not make all of that folder a stranger's.
  const isFolder = isInside(cwd, path) || tryRead(() => Deno.statSync(path).isDirectory);
  return isFolder ? [] : [markOf({ path })];
}

/** The files that get what one of the `sources` prints: through a redirection, a pipe or a copy. */
function filledBy(sources: readonly Act[], acts: readonly Act[]): Word[] {
  const runs = new Set(sources.flatMap(({ command }) => chainOf(command)).map(({ id }) => id));
  const lines = new Set(sources.map(({ command }) => command?.words.map(({ text }) => text).join(" ")));
  const isPiped = ({ stdin }: Run): boolean =>
    !!stdin && originOf([stdin]).split("\u2028").some((origin) => lines.has(origin));
  // A redirection is a command with no words, just before the one whose output it takes.
  const all = ofKind(acts, "run").map(({ command }) => command!);
  const next = new Map(all.map(({ id }, at) => [id, all[at + 1]?.id]));
  return ofKind(acts, "write").flatMap(({ change, command, targets }) => {
    if (!command || command.host || !["edit", "copy", "move"].includes(change)) return [];
    const isFilled = isPiped(command) ||
      runs.has(command.words.length > 0 ? command.id : next.get(command.id)!);
    return isFilled ? targets.map(({ path }) => path) : [];
  });
}

function jobMarks({ payload }: HookEvent, { client: { background } }: Caller): Mark[] {
  if (!background) return [];
  const { started, file, tools } = background;
  const [at, session] = [Date.now(), textOf(payload.session_id)];
  const ids = JSON.stringify(payload.tool_response ?? "").matchAll(new RegExp(started, "g"));
  return [...ids].slice(-3).flatMap(([, id]): Mark[] => [
    ...file ? [markOf({ name: file.replace("ID", id) })] : [],
    ...tools ? [{ words: tools, at, since: at, job: { id, session } }] : [],
  ]);
}

async function save(
  added: readonly Mark[],
  gone: readonly string[],
  { host, isDryRun }: Caller,
): Promise<void> {
  if (isDryRun || added.length + gone.length === 0) return;
  const path = marksPath(host);
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await withLock(`${path}.lock`, () => {
    const all = [...readMarks(host).filter(({ path }) => !gone.includes(path!)), ...added];
    // A second download may fail, and leave the file of the first.
    const marks = [...Map.groupBy(all, ({ path, name, job }) => JSON.stringify([path, name, job])).values()]
      .map((same) => ({ ...same.at(-1)!, since: same[0].since })).sort((a, b) => a.at - b.at);
    writeRecord(path, { version: 1, marks: marks.slice(-MAX_MARKS) });
  });
}

/**
 * Marks what a call leaves behind. If it shows what an earlier one left, that is a fetch like any other, and is given
 * as one. `named` are the marks that the call may read.
 */
export async function followOutsideText(
  event: HookEvent,
  caller: Caller,
  named: readonly Mark[],
): Promise<Act[]> {
  const [{ kind, payload }, call, { host, acts = [] }] = [event, event.call!, caller];
  const cwd = new RealPaths(host).of(call.cwd ?? "/");
  const isOwnTool = isKind(call, "shell") || isKind(call, "read");
  const reads = ofKind(acts, "read").filter((act) => isOwnTool && isMarked(act, named, host));
  const ids = Object.values(fieldsOf(call.input)).flatMap((value) =>
    typeof value === "number" ? String(value) : stringsIn(value)
  );
  const readsJob = named.some(({ job, words }) =>
    job && words.includes(call.tool) && job.session === textOf(payload.session_id) && ids.includes(job.id)
  );
  const fetches = ofKind(acts, "fetch").filter(({ command }) => command);
  const printing = [...fetches.filter(({ isQuiet }) => !isQuiet), ...reads.filter(shows)];
  if (kind === "pre_tool") {
    const copies = reads.filter(({ command, targets }) =>
      /^(cp|mv)$/.test(programOf(command?.words[0])) &&
      targets.slice(0, -1).some((target) => named.some((mark) => !mark.job && isAt(target, mark, host)))
    );
    const files = [
      ...fetches.flatMap(({ saved = [], command }) => command!.host ? [] : saved),
      ...filledBy([...printing, ...copies], acts),
    ];
    await save(
      files.slice(0, MAX_MARKS).flatMap((file) => fileMark(file, cwd, host)),
      [],
      caller,
    );
  } else {
    const removed = ofKind(acts, "write").filter(({ change }) =>
      change === "remove" || change === "move away"
    )
      .flatMap(({ targets }) => targets.map(({ real }) => real));
    const gone = named.flatMap(({ path }) => path && removed.includes(path) && !changedAt(path) ? path : []);
    await save(printing.length > 0 ? jobMarks(event, caller) : [], gone, caller);
  }
  const origin = { tool: call.tool, folder: literal(cwd), via: [] };
  return readsJob || reads.some(shows)
    ? [{ kind: "fetch", ...origin, addresses: [], hosts: [], isService: true }]
    : [];
}
