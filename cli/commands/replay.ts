import { CLIENTS } from "../../core/clients/mod.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import { terminalJson } from "../../core/lib/json.ts";
import { printAll, writeAll } from "../../core/lib/stdio.ts";
import { quoted } from "../../core/lib/text.ts";
import { History } from "../../core/transcripts/history.ts";
import { pastSessions, type Session, sessionsAt } from "../../core/transcripts/sessions.ts";
import { defineCommand } from "../lib/command.ts";
import { pathArgument } from "../lib/machine.ts";
import { ownCommand } from "../lib/self.ts";
import { columns, wrapped } from "../lib/terminal.ts";
import { startOf } from "../lib/time.ts";
import { Guards, RECOMMENDED } from "../replay/guards.ts";
import { replaySessions, type Report } from "../replay/run.ts";
import { screenLines } from "../replay/screen.ts";
import { installedMachine } from "../setup/installed.ts";

/** At a terminal, more calls for each rule would push the summary off the screen. */
const ROWS = 5;

const titles = CLIENTS.filter(({ parts }) => parts.includes("transcript")).map(({ title }) => title);
const WITH_TRANSCRIPTS = `${titles.slice(0, -1).join(", ")} or ${titles.at(-1)}`;

async function hasSteps(sessions: readonly Session[]): Promise<boolean> {
  for (const session of sessions) if ((await History.of(session)).steps().some(() => true)) return true;
  return false;
}

async function sessionsNamed(paths: readonly string[]): Promise<Session[]> {
  for (const path of paths) {
    const name = quoted(path, Infinity);
    if (!exists(path)) throw new Refusal(`There is no file or folder ${name}.`);
    if (await hasSteps(await sessionsAt([path]))) continue;
    throw new Refusal(
      `${name} ${Deno.statSync(path).isDirectory ? "holds no" : "is not a"} transcript.\n` +
        `Replay reads .jsonl files of ${WITH_TRANSCRIPTS}.\nWith no PATH, it finds them itself.`,
    );
  }
  return await sessionsAt(paths);
}

/** A spinner needs a timer, which cannot fire while the replay is busy. */
async function withPercent(work: (onProgress: (share: number) => void) => Promise<Report>): Promise<Report> {
  let last = "";
  const show = (text: string): void => {
    if (text !== last && Deno.stderr.isTerminal()) writeAll(Deno.stderr, `\r${text.padEnd(last.length)}\r`);
    last = text;
  };
  try {
    return await work((share) => show(`Replaying your sessions: ${Math.min(100, Math.floor(100 * share))}%`));
  } finally {
    show("");
  }
}

export const replay = defineCommand({
  name: "replay",
  summary: "Show what the guards would have asked or blocked in past sessions.",
  help: `Usage: gatehouse replay [PATH…] [--since TIME] [--json]

  PATH          a transcript, or a folder of them (default: every client's)
  --since TIME  a span such as 12h or 30d, or a date (default: all)
  --json        every finding, for another program to read

It uses your guards, or the recommended ones if you have none. It runs none of
the calls, stores nothing and sends nothing. Exits 0 whatever it finds.

Example:
  gatehouse replay --since 30d`,
  options: { since: { type: "string" }, json: { type: "boolean" } },
  maxArguments: Infinity,
  async run({ values: { since, json }, positionals }) {
    const start = since === undefined ? undefined : startOf(since);
    const host = installedMachine();
    const sessions =
      await (positionals.length > 0 ? sessionsNamed(positionals.map(pathArgument)) : pastSessions(host));
    const guards = new Guards(host);
    // Each file that is gone throws, and its stack would be a tenth of the work.
    Error.stackTraceLimit = 0;
    const report = await withPercent((onProgress) => replaySessions(sessions, guards, start, onProgress));
    if (json) {
      printAll([terminalJson(report)]);
    } else if (report.sessions + report.damaged_lines + report.errors.length === 0) {
      const text = sessions.length > 0 && since
        ? `No session is as recent as ${quoted(since)}. Without --since, replay reads them all.`
        : `Found no past session of ${WITH_TRANSCRIPTS}. If yours are kept elsewhere, give their folder as PATH. ` +
          `To see the guards at work on an example, run \`${ownCommand()} demo\`.`;
      printAll(wrapped(text, columns(80)));
    } else {
      const { areRecommended, programs } = guards;
      const off = [...RECOMMENDED.keys()].filter((one) => areRecommended || !programs.includes(one));
      const hints = off.map(({ config }) => config!.setupHint).join(" ");
      printAll(screenLines(report, {
        columns: columns(80),
        rows: Deno.stdout.isTerminal() ? ROWS : Infinity,
        home: host.home,
        areRecommended,
        setup: hints && `${ownCommand()} setup ${hints}`,
      }));
    }
    return 0;
  },
});
