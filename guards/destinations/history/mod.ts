/** A session's past, as the facts that the rules need. Only what is new since the last call is read. */
import { type ActOf, ofKind } from "../../../core/acts/lib/act.ts";
import { readCall } from "../../../core/acts/read.ts";
import { countWork } from "../../../core/lib/deadline.ts";
import { HistoryWanted, LimitError } from "../../../core/lib/errors.ts";
import { withLock } from "../../../core/lib/files.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import type { Caller } from "../../../core/program/handler.ts";
import { History, type Positions } from "../../../core/transcripts/history.ts";
import { type Session, sessionOf } from "../../../core/transcripts/sessions.ts";
import type { Step } from "../../../core/transcripts/steps.ts";
import { type Fact, isCoding, type Note, noteStep } from "./notes.ts";
import { Index, makeFolder, sessionName } from "./store.ts";

export interface Past {
  /** What is wrong with the history, if anything. Only a whole one proves that something did not happen. */
  readonly gap?: string;
  /** Whether its transcript shows that the session has read nothing, so that nobody else can have steered it. */
  readonly isUnread: boolean;
  /** The folder in which the session began. */
  readonly start?: string;
  /** The note on a fact, which may be empty. Undefined if the history does not show it. */
  get(fact: Fact, key?: string): string | undefined;
  /** What the session wrote into the drafts that have one of these ids, or with none into any. */
  drafts(ids: readonly string[]): Promise<ActOf<"deliver">[]>;
}

interface State {
  readonly positions: Positions;
  readonly steps: number;
  readonly damaged: number;
  readonly start?: string;
}

const NO_HISTORY = "there is no session history to check";
export const DAMAGED = "the session's history is damaged";

const NO_PAST: Past = {
  gap: NO_HISTORY,
  isUnread: false,
  get: () => undefined,
  drafts: () => Promise.resolve([]),
};

const UNREADABLE_PAST: Past = { ...NO_PAST, gap: "the session's history cannot be read" };

/** The index is saved after each such part, so a call that runs out of time leaves less for the next. */
const PART_BYTES = 8 * 1024 * 1024;

async function caughtUp(index: Index<State>, session: Session, host: Host): Promise<State> {
  const isGone = (path: string): boolean => !session.some((file) => file.path === path);
  if (Object.keys(index.state?.positions ?? {}).some(isGone)) index.clear();
  let { positions: from, steps = 0, damaged = 0, start } = index.state ?? {} as Partial<State>;
  const history = await History.of(session);
  const note: Note = (fact, key = "", text) => index.add(`${fact} ${key}`, text);
  for (const step of history.steps({ from, maxBytes: PART_BYTES })) {
    if (history.hasRestarted) break;
    [steps, start] = [steps + 1, start ?? step.cwd];
    await noteStep(step, host, note);
  }
  // A step that the deadline cut short must not be saved as read.
  countWork(0);
  if (history.hasRestarted) index.clear();
  else index.save({ positions: history.positions!, steps, damaged: damaged + history.damaged, start });
  return history.hasRestarted || history.hasStopped ? await caughtUp(index, session, host) : index.state!;
}

/** What a call wrote into a draft, and its result, which may give the draft's id. */
export interface Draft {
  readonly act: ActOf<"deliver">;
  readonly result: string;
}

export async function draftsOf(step: Step, host: Host): Promise<Draft[]> {
  if (step.kind !== "result" || !step.of || step.hasFailed || isCoding(step.of.call)) return [];
  return ofKind(await readCall(step.of.call, host), "deliver").filter(({ draft }) => draft === "writes")
    .map((act) => ({ act, result: step.text }));
}

export const draftsWith = (ids: readonly string[], drafts: readonly Draft[]): ActOf<"deliver">[] =>
  drafts.filter(({ act, result }) =>
    ids.length === 0 || ids.some((id) => act.ids.includes(id) || result.includes(id))
  )
    .map(({ act }) => act);

/** A draft's recipients must be shown, and the index has only hashes. Few calls send a draft, so it is read again. */
async function draftsIn(session: Session, ids: readonly string[], host: Host): Promise<ActOf<"deliver">[]> {
  const drafts: ActOf<"deliver">[] = [];
  for (const step of (await History.of(session)).steps({ isRelevant: (line) => /draft/i.test(line) })) {
    drafts.push(...draftsWith(ids, await draftsOf(step, host)));
  }
  return drafts;
}

const VOUCHING: readonly Fact[] = ["typed", "spelled", "asked", "listed", "linked"];

/** What an index shows, for a live call and a replayed one alike. */
export function shownBy(
  index: Index<unknown>,
  fault: string | undefined,
): Pick<Past, "gap" | "isUnread" | "get"> {
  const isForged = index.has("forged ");
  const gap = isForged ? "the agent has written to a transcript" : fault;
  return {
    gap,
    isUnread: !gap && !index.has("read "),
    get: (fact, key = "") => isForged && VOUCHING.includes(fact) ? undefined : index.get(`${fact} ${key}`),
  };
}

async function pastOf(session: Session, folder: string | undefined, host: Host): Promise<Past> {
  const index = new Index<State>(folder);
  const { steps, damaged, start } = await caughtUp(index, session, host);
  const shown = shownBy(index, damaged > 0 ? DAMAGED : steps === 0 ? NO_HISTORY : undefined);
  const isEmpty = damaged === 0 && session.every(({ size, sent }) => size === 0 && !sent);
  return {
    ...shown,
    isUnread: shown.isUnread || isEmpty,
    start,
    drafts: (ids) => draftsIn(session, ids, host),
  };
}

/** Undefined if a file cannot be read or written. Running out of time, or a request for history, goes on up. */
const unlessFailing = <T>(work: () => Promise<T>): Promise<T | undefined> =>
  work().catch((error) =>
    error instanceof LimitError || error instanceof HistoryWanted ? Promise.reject(error) : undefined
  );

/** Runs `judge` on the session's past, while no other call of that session can change the index. */
export async function withPast<T>(
  payload: JsonObject,
  { client, host, isDryRun }: Pick<Caller, "client" | "host" | "isDryRun">,
  judge: (past: Past) => Promise<T>,
): Promise<T> {
  const session = await unlessFailing(() => sessionOf(payload, client, host));
  if (!session?.length) return await judge(session ? NO_PAST : UNREADABLE_PAST);
  const name = isDryRun ? undefined : sessionName(payload);
  const judged = name === undefined ? undefined : await unlessFailing(async () => {
    const folder = makeFolder(name, host);
    return await withLock(`${folder}/.lock`, async () => await judge(await pastOf(session, folder, host)));
  });
  // The index only saves time, so the answer is the same without one.
  return judged ??
    await judge(await unlessFailing(() => pastOf(session, undefined, host)) ?? UNREADABLE_PAST);
}
