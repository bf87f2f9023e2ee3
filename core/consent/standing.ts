/** A standing yes: the owner's answer, given beforehand, to every question of one rule. */
import { type Act, ofKind } from "../acts/lib/act.ts";
import { mayRead } from "../lib/files.ts";
import type { HomeAccess, Host } from "../lib/host.ts";
import { isObject } from "../lib/json.ts";
import { comparable, isInside } from "../lib/paths.ts";
import { RealPaths } from "../lib/real_paths.ts";
import { readRecord, recordFiles } from "../lib/records.ts";
import { ask, PASS, type Question, strictest, type Topic, type Verdict } from "../verdict.ts";
import { placesOf } from "./places.ts";

export const MAX_STANDING_MS = 86_400_000;

/** The rules by which Gatehouse protects itself. A standing yes to one would be a yes to anything. */
export const OWN_RULES: readonly string[] = ["protected", "agent-approval", "project-rules"];

export interface StandingYes {
  readonly version: 1;
  readonly rule: string;
  /** A real path. Without one, it holds everywhere. */
  readonly folder?: string;
  readonly from: string;
  readonly until: string;
}

/** Apart from the requests, since no guard may write here. */
export const standingFolder = ({ home }: Pick<Host, "home">): string => `${home}/.gatehouse/allowed`;

function isInForce(value: unknown): value is StandingYes {
  if (!isObject(value) || value.version !== 1 || typeof value.rule !== "string") return false;
  const { rule, folder = "/" } = value;
  const [from, until, now] = [Date.parse(String(value.from)), Date.parse(String(value.until)), Date.now()];
  return typeof folder === "string" && folder.startsWith("/") && !OWN_RULES.includes(rule) &&
    from <= now && now < until && until - from <= MAX_STANDING_MS;
}

/** The standing yeses in force. A program that may not read them has none. */
export function standingYeses(host: HomeAccess): StandingYes[] {
  const folder = standingFolder(host);
  return mayRead(folder, host) ? recordFiles(folder).map(readRecord).filter(isInForce) : [];
}

/** A question that does not say where it is about is about all that the call sends or writes, or else all of it. */
function placesFor(
  { places }: Question,
  acts: readonly Act[],
  host: Pick<Host, "links" | "readable">,
): readonly (string | null)[] {
  const paths = new RealPaths(host);
  if (places) return places.map((path) => path && paths.of(path));
  const effects = [...ofKind(acts, "send"), ...ofKind(acts, "upload"), ...ofKind(acts, "write")];
  return placesOf(effects.length > 0 ? effects : acts, host);
}

function covers(
  { rule, folder }: StandingYes,
  question: Question,
  acts: readonly Act[],
  host: Host,
): boolean {
  if (rule !== question.rule || folder === undefined) return rule === question.rule;
  const places = placesFor(question, acts, host);
  return places.length > 0 &&
    places.every((path) => path !== null && isInside(comparable(path, host), comparable(folder, host)));
}

/** A question that a standing yes covers. Its guard and the log learn of that only if the call runs. */
const asApproved = ({ rule, scope, followUp, commit }: Question): Topic => ({
  rule,
  scope,
  followUp: followUp && { ...followUp, details: { ...followUp.details, isStanding: true } },
  record: { event: "approval", cause: "standing_yes", subject: rule, commit },
});

/** The verdict with the questions that a standing yes covers taken as approved. With none left, it allows. */
export function withStandingYes(verdict: Verdict, acts: readonly Act[], host: Host): Verdict {
  const yeses = standingYeses(host);
  const { covered = [], open = [] } = Object.groupBy(
    verdict.questions!,
    (question) => yeses.some((yes) => covers(yes, question, acts, host)) ? "covered" : "open",
  );
  if (covered.length === 0) return verdict;
  const { steps, records, context, notice, warning, approved = [] } = verdict;
  const rest = { records, context, notice, warning, approved: [...approved, ...covered.map(asApproved)] };
  const left = strictest([
    ...open.map((question) => ask(steps, question)),
    { ...PASS, ...rest, reason: "A standing yes covers it." },
  ]);
  return open[0] === verdict.questions![0] ? { ...left, program: verdict.program } : left;
}
