/** The git commands that destroy the last record of a commit or a stash. */
import { type Arguments, optionValue } from "../../shell/options.ts";
import { literal } from "../../shell/word.ts";
import type { GitCall } from "../lib/act.ts";
import type { Loss } from "../lib/losses.ts";

type Read = (args: Arguments, has: (options: string) => boolean, call: GitCall) => (Loss | false)[];

const DAYS: Readonly<Record<string, number>> = { day: 1, week: 7, month: 30, year: 365 };
/** Git drops what is older than these by itself, except for stashes. */
const [REFLOG_DAYS, PRUNE_DAYS] = [30, 14];

/** The least of some ages, such as `now` or `2.weeks.ago`, in days. One that is not understood may be now. */
const daysOf = (...ages: (string | undefined)[]): number =>
  Math.min(...ages.map((age = "never") => {
    const [, count, unit] = /^(\d+)\W*(day|week|month|year)/.exec(age) ?? [];
    return /^(never|false)$/.test(age) ? Infinity : Number(count) * DAYS[unit] || 0;
  }));

const setting = ({ overrides }: GitCall, key: string): string | undefined =>
  overrides.findLast(([name]) => name === key)?.[1];

const reflog: Read = (args, has) => {
  const [verb, ...refs] = args.operands;
  if (!/^(expire|delete|drop)$/.test(verb?.text) || has("-n --dry-run")) return [];
  const stashes = refs.filter(({ text }) => /^(refs\/)?stash\b/.test(text));
  if (verb.text === "delete") {
    return stashes.map((word) => ({ of: "stash", which: { ...word, text: word.text.replace("refs/", "") } }));
  }
  const days = verb.text === "drop"
    ? 0
    : daysOf(...["--expire", "--expire-unreachable"].map((name) => optionValue(args, name)?.text));
  return [
    days < Infinity && (has("--all") || stashes.length > 0) && { of: "stash", olderThanDays: days },
    days < REFLOG_DAYS && (has("--all") || refs.length > stashes.length) &&
    { of: "records", kept: "in reflogs" },
  ];
};

const gc: Read = (args, has, call) => [
  daysOf(setting(call, "gc.reflogexpire"), setting(call, "gc.reflogexpireunreachable")) < REFLOG_DAYS &&
  { of: "records", kept: "in reflogs" },
  !has("--no-prune") &&
  daysOf(optionValue(args, "--prune")?.text ?? setting(call, "gc.pruneexpire")) < PRUNE_DAYS &&
  { of: "records", kept: "unreachable" },
];

export const HISTORY_VERBS: Readonly<Record<string, { readonly valued?: string; readonly read: Read }>> = {
  reflog: { read: reflog },
  gc: { read: gc },
  prune: {
    valued: "--expire",
    read: (args, has) => [
      !has("-n --dry-run") && daysOf(optionValue(args, "--expire")?.text ?? "now") < PRUNE_DAYS &&
      { of: "records", kept: "unreachable" },
    ],
  },
  // Unless it is forced, it refuses any checkout but a fresh clone. It ends with a hard reset.
  "filter-repo": {
    read: (_, has) =>
      has("-f --force") && !has("--analyze --dry-run")
        ? [{ of: "records", kept: "unpushed" }, { of: "edits", paths: [], withStaged: true }, { of: "stash" }]
        : [],
  },
  "filter-branch": {
    read: (_, __, { words }) => [
      words.some(({ text }) => /^--(all|branches)$/.test(text))
        ? { of: "records", kept: "unpushed" }
        : { of: "commits", branches: [literal("HEAD")] },
    ],
  },
};
