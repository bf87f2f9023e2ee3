/** The status as one screen. Lists are cut with a count; a fix is never cut. */
import { styleText } from "node:util";
import { counted } from "../../core/lib/text.ts";
import type { Finding } from "../doctor/run_checks.ts";
import { topicOf } from "../doctor/summary.ts";
import { configFilesOf, PROGRAMS } from "../lib/programs.ts";
import { standingText } from "../lib/standing.ts";
import { firstLines, withTilde, wrapped } from "../lib/terminal.ts";
import { localTime } from "../lib/time.ts";
import { summaryOf } from "../log/display.ts";
import { connectorLines } from "./connectors.ts";
import { gitCheckLines } from "./git_check.ts";
import type { Guarded } from "./guarded.ts";
import type { Status } from "./report.ts";

/** One row of 24 is left for the prompt. */
const ROWS = 23;
const LABEL_WIDTH = 13;
const MAX_SITES = 3;
const FEW = 3;
const MAX_APPROVALS = 2;
const MAX_ALLOWED = 4;

export interface Screen {
  readonly columns: number;
  readonly home: string;
  /** How this user runs the command. */
  readonly command: string;
}

type Colour = "red" | "yellow";

const title = (text: string): string => styleText("bold", text);
const widthOf = ({ columns }: Screen): number => columns - LABEL_WIDTH - 2;
const cut = (text: string, width: number): string =>
  text.length > width ? `${text.slice(0, width - 1).toWellFormed()}…` : text;

const plain = (text: string, { home }: Screen): string => withTilde(text, home);

/** A label, and beside it these paragraphs. */
function row(label: string, paragraphs: readonly string[], screen: Screen, colour?: Colour): string[] {
  const head = label.padEnd(LABEL_WIDTH);
  return paragraphs.flatMap((text) => wrapped(plain(text, screen), widthOf(screen))).map((line, index) => {
    if (index > 0) return `  ${" ".repeat(LABEL_WIDTH)}${line}`;
    return `  ${colour ? styleText(colour, head) : head}${line}`;
  });
}

/** As many as fit, and the number of the others. */
function listOf(items: readonly string[], width: number, screen: Screen): string {
  const rest = (shown: number): string => shown < items.length ? ` and ${items.length - shown} more` : "";
  const first = (count: number): string =>
    items.slice(0, count).map((item) => plain(item, screen)).join(", ");
  let shown = 1;
  while (shown < items.length && (first(shown + 1) + rest(shown + 1)).length <= width) shown++;
  return cut(first(shown), Math.max(width - rest(shown).length, 20)) + rest(shown);
}

function confirmation({ confirm, unattended }: Status, { command }: Screen): string[] {
  if (confirm === null) return [];
  if (confirm === "chat") {
    return [
      "The agent records your approval itself, so it can publish without you (confirm: chat).",
      `To be asked each time: ${command} setup --confirm principal`,
    ];
  }
  const blocked = unattended.length > 0 ? `; ${unattended.join(", ")} will block, and not ask` : "";
  return [`Only you can approve a publish (confirm: principal)${blocked}.`];
}

function watching(items: Guarded["items"], { command }: Screen): string[] {
  return !items.some(({ on_hold }) => on_hold) ? [] : [
    "Only watching: what the provider would hold goes through (on_hold: flag).",
    `To hold it: ${command} setup --on-hold hold`,
  ];
}

function postLines({ posts }: Status, screen: Screen): string[] {
  return firstLines(posts.map((line) => cut(plain(line, screen), widthOf(screen))), MAX_SITES);
}

const NOT_SCREENED = "Not screened: own files, archives, git, builds, tests, programs.";

function partRows({ part, programs, clients, items }: Guarded, status: Status, screen: Screen): string[] {
  const isPaused = programs.every((name) => status.paused.some(({ program }) => program === name));
  const where = `${isPaused ? "PAUSED " : ""}in ${clients.join(", ") || "NO CLIENT"}`;
  const names = items.map(({ name, account }) => account ? `${name} as ${account}` : name);
  const otherwise = part === "self" ? "Gatehouse's own files and commands" : "no usable config";
  // A short list is worth a second line.
  const room = (names.length <= FEW ? 2 : 1) * widthOf(screen) - where.length - 3;
  const what = names.length > 0 ? listOf(names, room, screen) : otherwise;
  const notes = part === "publishing"
    ? [...postLines(status, screen), ...confirmation(status, screen), ...gitCheckLines(status.gits)]
    : watching(items, screen);
  const gaps = status.gaps.filter((gap) => gap.part === part).map(({ detail }) => detail);
  if (part === "screening") notes.push(NOT_SCREENED);
  if (part === "accounts") notes.push(...connectorLines(status.connectors, screen.command));
  const colour = isPaused ? "yellow" : undefined;
  return row(part, [`${what} (${where})`, ...notes, ...gaps], screen, clients.length === 0 ? "red" : colour);
}

function guardedRows(status: Status, screen: Screen): string[] {
  if (status.guarded.length > 0) {
    return [title("Guarded"), ...status.guarded.flatMap((part) => partRows(part, status, screen))];
  }
  if (status.problems.length > 0) return [];
  const examples = configFilesOf(PROGRAMS).map(({ setupHint }) => `setup ${setupHint}`);
  return [
    "Nothing is configured, so nothing is guarded. To see it at work, or to start:",
    ...["demo", ...examples].map((words) => `  ${plain(screen.command, screen)} ${words}`),
  ];
}

function pausedRows({ paused }: Status, screen: Screen): string[] {
  if (paused.length === 0) return [];
  const last = localTime(paused.map(({ until }) => until).sort().at(-1)!);
  const until = paused.every(({ until }) => until === paused[0].until) ? last : `${last} at the latest`;
  const names = listOf(paused.map(({ program }) => program), widthOf(screen) - until.length - 8, screen);
  return row(
    "paused",
    [`${names}, until ${until}`, `To end that now: ${screen.command} resume`],
    screen,
    "yellow",
  );
}

function findingRows(finding: Finding, screen: Screen): string[] {
  const { status, detail, fix } = finding;
  const label = { ok: "ok", warn: "warning", todo: "to do", fail: "BROKEN" }[status];
  return row(
    label,
    [`${topicOf(finding)}: ${detail}`, `Fix: ${fix}`],
    screen,
    status === "fail" ? "red" : "yellow",
  );
}

function allowedRows({ allowed }: Status, screen: Screen): string[] {
  if (allowed.length === 0) return [];
  const lines = firstLines(allowed.map(standingText), MAX_ALLOWED);
  return row("allowed", [...lines, `To end that now: ${screen.command} allow --revoke`], screen, "yellow");
}

function waitingRows({ waiting }: Status, screen: Screen): string[] {
  const { requests, granted, held, released, approvals, todo } = waiting;
  const calls = [
    ...requests > 0 ? [`${counted(requests, "request")} to answer: ${screen.command} review`] : [],
    ...granted > 0 ? [`${counted(granted, "call")} approved, and not made again yet`] : [],
  ];
  const mail = [
    ...held > 0 ? [`${counted(held, "item")} held: ${screen.command} review`] : [],
    ...released > 0 ? [`${counted(released, "item")} released, and not delivered yet`] : [],
  ];
  const unspent = approvals.map(({ repo, commit, expires, summary }) => {
    const [day, time] = localTime(expires).slice(0, 16).split(" ");
    const until = localTime(new Date().toISOString()).startsWith(day) ? time : `${time} tomorrow`;
    const text = `${repo}${commit ? ` at ${commit.slice(0, 7)}` : ""}, valid until ${until}: ${summary}`;
    return cut(plain(text, screen), widthOf(screen));
  });
  return [
    ...row("calls", calls, screen),
    ...row("mail", mail, screen),
    ...row("approved", firstLines(unspent, MAX_APPROVALS), screen),
    ...todo.flatMap((finding) => findingRows(finding, screen)),
  ];
}

/** The first problem, and as many more as fit in `room` rows. */
function problemRows({ problems }: Status, room: number, screen: Screen): string[] {
  const rows: string[] = [];
  for (const [index, problem] of problems.entries()) {
    const [next, left] = [findingRows(problem, screen), problems.length - index];
    if (index > 0 && rows.length + next.length + Math.min(left - 1, 1) > room) {
      return [...rows, ...row("", [`and ${left} more: ${screen.command} doctor`], screen)];
    }
    rows.push(...next);
  }
  return rows;
}

function recentRows({ recent }: Status, room: number, screen: Screen): string[] {
  return recent.slice(-Math.max(room, 1)).map((record) => {
    const { timestamp, event, client, program } = record;
    const text = `${localTime(timestamp).slice(5, 16)}  ${event.padEnd(8)}  ${client ?? program}  ${
      summaryOf(record)
    }`;
    return `  ${cut(plain(text, screen), screen.columns - 2)}`;
  });
}

const section = (name: string, rows: readonly string[]): string[] =>
  rows.length > 0 ? [title(name), ...rows] : [];

export function statusLines(status: Status, screen: Screen): string[] {
  const guarded = [
    ...guardedRows(status, screen),
    ...pausedRows(status, screen),
    ...allowedRows(status, screen),
  ];
  const waiting = section("Waiting", waitingRows(status, screen));
  // Each of the other two has a title, and the last decision is always shown.
  const room = ROWS - guarded.length - waiting.length - 1;
  const problems = section(
    "Needs attention",
    problemRows(status, room - (status.recent.length > 0 ? 2 : 0), screen),
  );
  const recent = section("Last decisions", recentRows(status, room - problems.length, screen));
  const sections = [guarded, problems, waiting, recent].filter(({ length }) => length > 0);
  const hasRoom = sections.flat().length + sections.length - 1 <= ROWS;
  return sections.flatMap((rows, index) => hasRoom && index > 0 ? ["", ...rows] : rows);
}
