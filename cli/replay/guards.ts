/** Which guards a replay uses, and what they say of one past call. */
import type { Act } from "../../core/acts/lib/act.ts";
import { GROUP_NAMES, GROUPS } from "../../core/acts/lib/groups.ts";
import { NOTHING_LISTED, readCall, type Sources } from "../../core/acts/read.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import { CONFIG_FILES } from "../../core/config/own_places.ts";
import { directGit } from "../../core/git/direct.ts";
import { linkInfo } from "../../core/lib/files.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { RealPaths } from "../../core/lib/real_paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { failure } from "../../core/program/handler.ts";
import type { Past } from "../../core/transcripts/past.ts";
import type { Verdict } from "../../core/verdict.ts";
import { actionGuard } from "../../guards/actions/program.ts";
import { instructionFiles } from "../../guards/destinations/lib/instructions.ts";
import { destinationGuard } from "../../guards/destinations/program.ts";
import { listedIn } from "../../guards/publish/config/folders.ts";
import { mayPublish } from "../../guards/publish/lib/concerns.ts";
import { publishGuard } from "../../guards/publish/program.ts";
import { DryRun, hostOf, isGuard } from "../explain/dry_run.ts";
import { describeCause } from "../lib/causes.ts";
import { dispatcher, programsToInstall } from "../lib/programs.ts";

/** Each recommended guard, with the config that setup would write for it. */
export const RECOMMENDED: ReadonlyMap<Program, object> = new Map<Program, object>([
  [actionGuard, { groups: Object.fromEntries(GROUP_NAMES.map((group) => [group, "ask"])) }],
  [destinationGuard, { known: [] }],
]);

/** The caches of paths and of everyday commands are emptied after this many calls, which bounds the memory. */
const CALLS_PER_LOOK = 2000;
const MAX_KEY = 1000;

export interface Answer {
  readonly rule: string;
  /** A `check` is for a rule whose answer depended on something that is gone. */
  readonly action: "block" | "ask" | "check";
  /** Fixed words, since a verdict's own may quote half of a secret. */
  readonly why: string;
}

const groupNamed = (rule: string): (typeof GROUPS)[keyof typeof GROUPS] | undefined =>
  Object.entries(GROUPS).find(([name]) => name === rule)?.[1];

function answersIn({ action, questions = [], cause = "unstated", subject }: Verdict, name: string): Answer[] {
  const guard = name.replace(/-guard$/, "");
  if (action === "allow") return [];
  if (cause === "failure") return [{ rule: guard, action: "check", why: "it cannot be checked today" }];
  const named = action === "ask"
    ? questions
    : [{ rule: cause === "irreversible" && subject || guard, cause }];
  return [...new Map(named.map((one) => [one.rule, one.cause ?? cause]))].map(([rule, cause]) => (
    { rule, action, why: (cause === "irreversible" && groupNamed(rule)?.about) || describeCause(cause) }
  ));
}

export class Guards {
  /** Whether the owner has configured no guard, so that the recommended ones stand in. */
  readonly areRecommended: boolean;
  readonly programs: readonly Program[];
  readonly home: string;
  readonly #runs: readonly DryRun[];
  readonly #reader: Host;
  readonly #sources: Sources;
  #paths?: RealPaths;
  /** The commands that have concerned no guard. */
  #everyday = new Set<string>();
  #calls = 0;

  constructor(machine: Host) {
    this.home = machine.home;
    const own = programsToInstall(machine);
    this.areRecommended = !own.some(isGuard);
    // Guards look for these files at each call, which is slow for a missing one, so those are marked as absent once.
    const unused = CONFIG_FILES.filter(({ standard }) =>
      own.every(({ config }) => config?.standard !== standard)
    );
    const absent = [...unused.map((file) => locate(file, machine)), ...instructionFiles(machine)]
      .filter((path) => !linkInfo(path));
    const drafts = new Map<string, string | null>([
      ...absent.map((path) => [path, null] as const),
      ...[...this.areRecommended ? RECOMMENDED : []]
        .map(([{ config }, content]) => [locate(config!, machine), JSON.stringify(content)] as const),
    ]);
    const host = { ...machine, drafts, ignoresPauses: true, gitAnswers: new Map() };
    this.programs = [
      ...this.areRecommended ? RECOMMENDED.keys() : [],
      ...own.filter(({ handler, isOnline, onFailure, denies }) =>
        handler && !isOnline && (onFailure === "block" || denies)
      ),
    ];
    this.#runs = this.programs.map((program) => new DryRun(program, host));
    this.#reader = hostOf(dispatcher, host);
    const [git, hasSites] = [directGit(host), own.includes(publishGuard)];
    this.#sources = {
      listed: hasSites ? listedIn(host) : NOTHING_LISTED,
      inspect: (location) => git.inspect(location),
      matters: (acts) => hasSites && acts.some(mayPublish),
    };
  }

  /** As in a client, a block leaves nothing to ask. `acts` are all that the call would have done. */
  async judge(call: ToolCall, client: Client, past: Past): Promise<{ answers: Answer[]; acts: Act[] }> {
    const key = isKind(call, "shell") ? JSON.stringify([client.name, call]) : undefined;
    if (key && this.#everyday.has(key)) return { answers: [], acts: [] };
    if (this.#calls++ % CALLS_PER_LOOK === 0) {
      [this.#paths, this.#everyday] = [new RealPaths(this.#reader), new Set()];
    }
    let acts: Act[];
    try {
      acts = await readCall(call, this.#reader, { ...this.#sources, paths: this.#paths });
    } catch (error) {
      return { answers: answersIn(failure("the dispatcher", error), "unreadable"), acts: [] };
    }
    const payload = { tool_name: call.tool, tool_input: call.input, cwd: call.cwd };
    const answers: Answer[] = [];
    past.unchecked.clear();
    const concerned = this.#runs.filter((run) => run.isConcerned(call, client, acts));
    if (key && key.length < MAX_KEY && concerned.length === 0) this.#everyday.add(key);
    for (const run of concerned) {
      const verdict = await run.decide({ kind: "pre_tool", payload, call }, { client, past }, acts);
      if (verdict) answers.push(...answersIn(verdict, run.program.name));
    }
    for (const [rule, sought] of past.unchecked) {
      if (answers.some((one) => one.rule === rule)) continue;
      answers.push({ rule, action: "check", why: `would have been checked for ${sought}` });
    }
    const blocks = answers.filter(({ action }) => action === "block");
    return { answers: blocks.length > 0 ? blocks : answers, acts };
  }
}
