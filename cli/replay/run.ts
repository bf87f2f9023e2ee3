/** Goes through past sessions, one line at a time, and keeps what the guards object to. */
import { sleep } from "../../core/lib/deadline.ts";
import { messageOf } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import { tryRead } from "../../core/lib/real_paths.ts";
import { maskSecrets } from "../../core/lib/secrets.ts";
import { History } from "../../core/transcripts/history.ts";
import { Past } from "../../core/transcripts/past.ts";
import type { Session } from "../../core/transcripts/sessions.ts";
import type { CallStep } from "../../core/transcripts/steps.ts";
import { shownCall } from "./call.ts";
import type { Answer, Guards } from "./guards.ts";

export interface Finding extends Answer {
  readonly file: string;
  readonly tool: string;
  /** Cut short, and with secrets masked. */
  readonly call: string;
  readonly client: string;
  readonly time: string;
  readonly folder?: string;
}

export interface Report {
  sessions: number;
  calls: number;
  /** Oldest first. */
  readonly findings: Finding[];
  damaged_lines: number;
  /** Their scripts and task files cannot be read. */
  calls_in_missing_folders: number;
  /** Why each session that could not be read was not. */
  readonly errors: string[];
}

const bytesIn = (session: Session): number => session.reduce((sum, { size }) => sum + size, 0);
const timeOf = ({ time, file }: CallStep): number => time ?? file.modified;

/** `onProgress` gets the share that has been read, from 0 to 1. */
export async function replaySessions(
  all: readonly Session[],
  guards: Guards,
  since: number = 0,
  onProgress: (share: number) => void = () => {},
): Promise<Report> {
  const report: Report = {
    sessions: 0,
    calls: 0,
    findings: [],
    damaged_lines: 0,
    calls_in_missing_folders: 0,
    errors: [],
  };
  const [folders, found] = [new Map<string, boolean>(), new Set<string>()];

  async function take(step: CallStep, past: Past): Promise<void> {
    const { call, client, file, id, cwd } = step;
    // A cancelled deadline is freed only when the event loop runs, so let it run now and then.
    if (++report.calls % 1000 === 0) await sleep(0);
    if (cwd && !folders.has(cwd)) folders.set(cwd, tryRead(() => exists(cwd)) ?? false);
    if (cwd && !folders.get(cwd)) report.calls_in_missing_folders++;
    // With no folder of its own, a call must not be judged in ours.
    const { answers, acts } = await guards.judge({ ...call, cwd: call.cwd ?? "/" }, client, past);
    for (const { rule, action, why } of answers) {
      const finding: Finding = {
        file: file.path,
        tool: maskSecrets(call.tool),
        call: shownCall(call, acts, rule, guards.home),
        rule: maskSecrets(rule),
        action,
        why,
        client: client.name,
        time: new Date(timeOf(step)).toISOString(),
        folder: cwd && maskSecrets(cwd),
      };
      // A session that is resumed or forked may start with a copy of the old one.
      const key = JSON.stringify([id, step.time, finding.call, rule]);
      if (id && step.time && found.has(key)) continue;
      found.add(key);
      // A piece of a string would keep all of it in memory.
      report.findings.push(structuredClone(finding));
    }
  }

  const sessions = all.filter((session) => session.some(({ modified }) => modified >= since));
  const total = sessions.reduce((sum, session) => sum + bytesIn(session), 0);
  let done = 0;
  for (const session of sessions) {
    // The guards read the history for themselves, which must not count its damage twice.
    const [history, past] = [await History.of(session), new Past(await History.of(session))];
    let isInPeriod = false;
    try {
      for (const step of history.steps()) {
        if ((step.time ?? step.file.modified) >= since) {
          isInPeriod = true;
          if (step.kind === "call") await take(step, past);
        }
        past.length++;
        onProgress((done + history.bytesRead) / total);
      }
      const cutShort = session.filter(({ path, size }) => history.positions![path]?.offset < size);
      report.damaged_lines += history.damaged + cutShort.length;
    } catch (error) {
      report.errors.push(maskSecrets(messageOf(error)));
    } finally {
      past.close();
    }
    report.sessions += Number(isInPeriod);
    done += bytesIn(session);
  }
  report.findings.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  return report;
}
