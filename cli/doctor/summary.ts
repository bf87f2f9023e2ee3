/** Doctor's findings in few lines: each problem with its fix, and one line for each part that is in order. */
import { CLIENTS } from "../../core/clients/mod.ts";
import { counted } from "../../core/lib/text.ts";
import { firstLines } from "../lib/terminal.ts";
import type { Finding } from "./run_checks.ts";

/** Problems that one step mends. */
export interface Trouble {
  readonly findings: readonly Finding[];
  readonly fix: string;
}

const URGENCY = ["fail", "todo", "warn"];

/** The most urgent first. */
export function troublesIn(findings: readonly Finding[]): Trouble[] {
  const problems = URGENCY.flatMap((status) => findings.filter((one) => one.status === status));
  return [...Map.groupBy(problems, ({ fix }) => fix ?? "")].map(([fix, findings]) => ({ fix, findings }));
}

/** A config's checks say which file they are about, and a program's check of itself needs no second name. */
export const topicOf = ({ subject, name }: Finding): string =>
  subject.endsWith(" config") || name === "program" ? subject : `${subject}, ${name}`;

const MAX_SITES = 3;

const isClient = (subject: string): boolean => CLIENTS.some(({ title }) => title === subject);
const named = (findings: readonly Finding[], pattern: RegExp): Finding[] =>
  findings.filter(({ name }) => pattern.test(name));

type Row = [label: string, text: string];

function siteRows(findings: readonly Finding[]): Row[] {
  const sites = named(findings, /^site$/).map(({ detail }) => detail);
  const hooked = named(findings, /^pre-push hook$/).length;
  const hook = hooked > 0 ? [`git itself checks an agent's push in ${counted(hooked, "site")}`] : [];
  return [...firstLines(sites, MAX_SITES), ...hook].map((text) => ["", text]);
}

function clientRows(title: string, findings: readonly Finding[]): Row[] {
  const tested = named(findings, / controls$/).length > 0 ? ", and test calls get the right answers" : "";
  return [
    [title, `runs ${counted(named(findings, / wiring$/).length, "program")}${tested}`],
    ...named(findings, /^questions$/).map(({ detail }): Row => ["", detail]),
  ];
}

/** A part that has a failure or a to-do is left out. */
export function rowsInOrder(findings: readonly Finding[]): Row[] {
  const isBad = ({ status }: Finding): boolean => status === "fail" || status === "todo";
  const bad = new Set(findings.filter(isBad).map(({ subject }) => subject));
  const good = findings.filter(({ subject, status }) => status === "ok" && !bad.has(subject));
  const configs = named(good, /^config$/).flatMap(({ subject, detail }): Row[] => [
    [subject.replace(/ config$/, ""), detail],
    ...subject === "sites config" ? siteRows(good) : [],
  ]);
  const built = named(good, /^program$/).length;
  const programs: Row[] = built > 0
    ? [["programs", `${counted(built, "program")}, unchanged since the build`]]
    : [];
  return [
    ...configs,
    ...named(good, /^provider$/).map(({ name, detail }): Row => [name, detail]),
    ...programs,
    ...[...Map.groupBy(good.filter(({ subject }) => isClient(subject)), ({ subject }) => subject)]
      .flatMap(([title, findings]) => clientRows(title, findings)),
  ];
}
