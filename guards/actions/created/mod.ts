/** Finds in a session's history which files it created. */
import { readCall } from "../../../core/acts/read.ts";
import { lineIn } from "../../../core/acts/line.ts";
import type { Client } from "../../../core/clients/lib/client.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { HistoryWanted } from "../../../core/lib/errors.ts";
import { linkInfo, realPath } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import { basename, dirname, isInside } from "../../../core/lib/paths.ts";
import { History } from "../../../core/transcripts/history.ts";
import { sessionOf } from "../../../core/transcripts/sessions.ts";
import type { CallStep } from "../../../core/transcripts/steps.ts";
import { birthOf, isDuring, isOlder, Origins, type PastCall } from "./origin.ts";
import { touchesIn } from "./touches.ts";

/** Each move from another name takes one more reading of the history. */
const MAX_READINGS = 4;
const MAX_CALLS = 3000;
const NO_FILE = /no such file|(does not|doesn't) exist|file not found/i;

/** A hook's payload, which leads to its session's history. */
export interface Sent {
  readonly payload: JsonObject;
  readonly client: Client;
}

/** The longest part of a name that neither a shell nor JSON escapes, and so that any line which names it holds. */
const plainPart = (name: string): string =>
  name.split(/[^\w.-]+/).reduce((a, b) => b.length > a.length ? b : a).replaceAll(".", "\\.");

const real = (path: string): string => `${realPath(dirname(path)).replace(/\/$/, "")}/${basename(path)}`;

/** Undefined if the history is damaged, or too much of it has those names. */
async function callsNaming(
  names: ReadonlySet<string>,
  history: History,
  host: Host,
): Promise<PastCall[] | undefined> {
  const named = new RegExp(`(?:${[...names].join("|")})(?![\\w-])`, "i");
  const [calls, open] = [[] as PastCall[], new WeakMap<CallStep, PastCall>()];
  for (const step of history.steps({ isRelevant: (line) => named.test(line) })) {
    const past = step.kind === "result" && step.of && open.get(step.of);
    if (past) {
      const { time, hasFailed, hasRun, isNewFile, text } = step;
      past.result = { time, hasFailed, hasRun, isNewFile, foundNoFile: NO_FILE.test(text.slice(0, 300)) };
    }
    if (step.kind !== "call") continue;
    const { call, time } = step;
    // A command may name the folder that it runs in by a dot.
    if (!named.test(JSON.stringify(call.input)) && !/\b(mv|cp|rsync)\b/.test(lineIn(call) ?? "")) continue;
    if (calls.length >= MAX_CALLS) return undefined;
    // With no folder, only a whole path leads anywhere.
    const acts = await readCall({ ...call, cwd: call.cwd ?? "/" }, host);
    calls.push({ touches: touchesIn(acts, call), time });
    open.set(step, calls.at(-1)!);
  }
  return history.damaged === 0 ? calls : undefined;
}

/** A file that appeared in the session's folder between its calls is one that the owner saved there. */
function bornInCalls(paths: readonly string[], calls: readonly PastCall[], history: History): string[] {
  const made = new Set(
    calls.flatMap(({ touches }) => touches).flatMap(({ does, path }) => does === "make" ? path : []),
  );
  const open = new Map(paths.flatMap((path) => {
    const birth = birthOf(path);
    return birth === undefined || made.has(real(path)) || calls.some((call) => isDuring(birth, call))
      ? []
      : [[path, birth] as const];
  }));
  for (const step of open.size > 0 ? history.steps() : []) {
    countWork(open.size);
    if (step.kind !== "result" || !step.of || lineIn(step.of.call) === undefined) continue;
    for (const [path, birth] of open) {
      if (isDuring(birth, { time: step.of.time, result: step })) open.delete(path);
    }
    if (open.size === 0) break;
  }
  return paths.filter((path) => !open.has(path));
}

async function createdIn(history: History, all: readonly string[], host: Host): Promise<string[]> {
  const start = history.steps().find(({ time }) => time !== undefined)?.time ?? 0;
  const mayBeNew = (path: string): boolean => path !== "/" && !isOlder(birthOf(path) ?? Infinity, start);
  const namesOf = (path: string): string[] =>
    mayBeNew(path) ? [plainPart(basename(path)), ...namesOf(dirname(path))] : [];
  const paths = all.filter((path) => linkInfo(path) && mayBeNew(path));
  let names = new Set(paths.map(real).flatMap(namesOf));
  for (let readings = 0; readings < MAX_READINGS && names.size > 0; readings++) {
    const calls = await callsNaming(names, history, host);
    if (!calls) break;
    const origins = new Origins(calls);
    const created = paths.filter((path) => origins.isCreated(real(path)));
    const more = names.union(new Set([...origins.traced].flatMap(namesOf)));
    if (more.size === names.size) return bornInCalls(created, calls, history);
    names = more;
  }
  return [];
}

async function copiedIn(history: History, paths: readonly string[], host: Host): Promise<string[]> {
  const calls = await callsNaming(
    new Set(["cp", "rsync", ...paths.map((path) => plainPart(basename(path)))]),
    history,
    host,
  ) ?? [];
  return paths.filter((path) => {
    // A copy may keep its source's mtime, and Deno gives the ctime in whole seconds.
    const { mtime, ctime } = linkInfo(path)!;
    const changed = Math.max(Number(mtime), Number(ctime));
    return calls.some(({ touches, time, result }) =>
      isDuring(changed, { time: time && time - time % 1000, result }) &&
      touches.some((touch) => touch.does === "copy" && isInside(real(path), touch.path))
    );
  });
}

type Search = (sent: Sent, paths: readonly string[], host: Host) => Promise<string[]>;

/** History that is missing or cannot be read shows none of the paths. */
const searching = (find: typeof createdIn): Search => async ({ payload, client }, paths, host) => {
  try {
    const session = await sessionOf(payload, client, host);
    return session.length > 0 ? await find(await History.of(session), paths, host) : [];
  } catch (error) {
    if (error instanceof HistoryWanted) throw error;
    return [];
  }
};

/** Those of the paths that the session created. */
export const createdBy: Search = searching(createdIn);
/** Those of the files that have not changed since the session copied something onto them. */
export const copiedBy: Search = searching(copiedIn);
