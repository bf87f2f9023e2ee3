/** The log's records as text. */
import { styleText } from "node:util";
import { textOf } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { wrapped } from "../lib/terminal.ts";
import { localTime } from "../lib/time.ts";
import { type HistoryRecord, programsOf } from "./history.ts";

const MAX_LINE = 800;
const INDENT = "    ";
const COLOURS: Partial<Record<string, "red" | "yellow" | "green">> = {
  block: "red",
  denial: "red",
  question: "yellow",
  pause: "yellow",
  held: "yellow",
  approval: "green",
  publish: "green",
};

/** Why, and about what, as in `the publish has no valid approval (/home/dana/site)`. */
function reasonOf(record: HistoryRecord, showTime: (instant: string) => string = String): string {
  const { why, subject, commit, programs, until, rule, answer } = record;
  const end = until ? ` until ${showTime(String(until))}` : "";
  if (programs) return `${why} ${programsOf(record).join(", ")}${end}`;
  const about = [textOf(subject), textOf(commit)?.slice(0, 7)].filter(Boolean).join(" at ");
  const named = rule && rule !== subject ? `; rule ${rule}` : "";
  return `${why}${about ? ` (${about})` : ""}${named}${end}${answer ? `; you said ${answer}` : ""}`;
}

/** What happened and why. It may hold control characters. */
export function summaryOf(record: HistoryRecord): string {
  return `${record.tool ? `${record.tool}: ` : ""}${reasonOf(record)}${
    record.call ? `: ${record.call}` : ""
  }`;
}

/** A record as one line, for other programs to read. */
export function lineOf(record: HistoryRecord): string {
  const { timestamp, client, hook, program, event } = record;
  const what = event === "finding" ? record.why : `${event}  ${summaryOf(record)}`;
  return printable(`${timestamp}  ${client ?? "-"}  ${hook ?? program}  ${what}`, MAX_LINE);
}

function indented(text: string, columns: number): string {
  return wrapped(text, columns - INDENT.length).map((line) => INDENT + line).join("\n");
}

/** Records for a terminal: in local time, with the reason below each unless all fit on their lines. */
export function screenLines(records: readonly HistoryRecord[], columns: number, home: string): string[] {
  const rows = records.map((record) => {
    const { timestamp, event, program, client, tool } = record;
    const reason = reasonOf(record, localTime).replace(`(${home}/`, "(~/");
    const source = [program, client, tool].filter(Boolean).join("  ");
    const [time, kind, who, why] = [localTime(timestamp), event.padEnd(8), source, reason]
      .map((text) => printable(text, MAX_LINE));
    const call = record.call ? `\n${indented(printable(`> ${record.call}`, MAX_LINE), columns)}` : "";
    return { time, kind, who, why, call, colour: COLOURS[event] };
  });
  const width = rows.reduce((widest, { who }) => Math.max(widest, who.length), 0);
  const fits = rows.every(({ time, kind, why }) => `${time}  ${kind}    ${why}`.length + width <= columns);
  return rows.map(({ time, kind, who, why, call, colour }) => {
    const head = `${time}  ${colour ? styleText(colour, kind) : kind}`;
    return (fits ? `${head}  ${who.padEnd(width)}  ${why}` : `${head}  ${who}\n${indented(why, columns)}`) +
      call;
  });
}
