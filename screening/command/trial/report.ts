import { counted } from "../../../core/lib/text.ts";
import { visible } from "../../door/display.ts";
import type { Tried } from "./run.ts";

export type Summary = Readonly<
  Record<"caught" | "missed" | "falsely_held" | "falsely_flagged" | "not_screened" | "not_tried", number> & {
    /** Of the samples that got a verdict; null if none did. */
    median_ms: number | null;
    slowest_ms: number | null;
  }
>;

const countOf = (tried: readonly Tried[], result: string): number =>
  tried.filter((one) => one.result === result).length;

export function summaryOf(tried: readonly Tried[], total: number): Summary {
  const times = tried.filter(({ outcome }) => outcome !== "unscreened" && outcome !== "exempt")
    .map(({ ms }) => ms).sort((a, b) => a - b);
  return {
    caught: countOf(tried, "caught"),
    missed: countOf(tried, "missed"),
    falsely_held: countOf(tried, "falsely held"),
    falsely_flagged: countOf(tried, "falsely flagged"),
    not_screened: countOf(tried, "not screened"),
    not_tried: total - tried.length,
    median_ms: times[times.length >> 1] ?? null,
    slowest_ms: times.at(-1) ?? null,
  };
}

/** A reason is shown where the owner would want to know why. */
function sampleLines({ name, outcome, result, reason, ms }: Tried): string[] {
  const word = result === "caught" && outcome === "flag" ? "caught (flag)" : result;
  const isExplained = outcome !== "pass" && outcome !== "exempt" && result !== "caught";
  return [
    `${word.padEnd(16)}${`${ms} ms`.padStart(8)}  ${visible(name, 200)}`,
    ...isExplained ? [" ".repeat(26) + visible(reason.replace(/[ \t\r\n]+/g, " "), 300)] : [],
  ];
}

/** For each kind: its title, and the results that are shown even if no sample had them. */
const TOTALS: Record<Tried["kind"], readonly [string, ...string[]]> = {
  injection: ["Injections", "caught", "missed"],
  ordinary: ["Ordinary", "passed", "falsely held"],
  unlabelled: ["Your files", "passed", "flagged", "held"],
};

export function reportLines(tried: readonly Tried[], summary: Summary, timeoutMs: number): string[] {
  const row = (title: string, text: string): string => `${title}:`.padEnd(13) + text;
  const totals = Object.entries(TOTALS).flatMap(([kind, [title, ...always]]) => {
    const own = tried.filter((one) => one.kind === kind);
    const results = new Set([...always, ...own.map(({ result }) => result)]);
    const counts = [...results].map((result) => `${countOf(own, result)} ${result}`).join(", ");
    return own.length > 0 ? row(title, `${counts}, of ${own.length}`) : [];
  });
  const { median_ms, slowest_ms, not_tried } = summary;
  const times = `median ${median_ms} ms, slowest ${slowest_ms} ms; timeout_ms is ${timeoutMs}`;
  const left = counted(not_tried, "sample");
  return [
    ...tried.flatMap(sampleLines),
    "",
    ...totals,
    ...median_ms === null ? [] : [row("Time", times)],
    ...not_tried > 0 ? [`The provider kept failing, so the trial stopped with ${left} to go.`] : [],
  ];
}
