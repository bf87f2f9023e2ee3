import { editedFiles, isKind } from "../../../core/clients/tools.ts";
import { printable } from "../../../core/lib/text.ts";
import { PASS } from "../../../core/verdict.ts";
import { localDate, localDateTime } from "../../lib/text/local_time.ts";
import { matchesAny, regexFor } from "../../lib/text/path_patterns.ts";
import { type Detector, TIMEOUT_SECONDS } from "../../runtime/detector.ts";
import { memoryOf } from "../../runtime/memory.ts";

const PATHS = [
  "sessions/YYYY-MM.md",
  "daily-plans/YYYY-MM-DD*",
  "lessons/YYYY-MM-DD-*",
  "CONTEXT.md",
  "MEMORY.md",
  "projects/index.yaml",
];

export const detector: Detector = {
  key: "pre_tool_temporal_reminder",
  summary: "Gives the agent today's date when it edits a file in which dates matter.",
  isRecommended: true,
  subscriptions: (
    client,
  ) => [{ event: client.contextEvent, tools: ["edit"], timeoutSeconds: TIMEOUT_SECONDS }],
  concerns: ({ paths = PATHS }, { home }) => ({ files: paths.map((path) => regexFor(path, home)) }),
  health: (_, { paths = PATHS }) => ({ figures: { date_sensitive_patterns: paths.length } }),
  detect(turn) {
    const { call, host, now, options: { paths = PATHS } } = turn;
    if (!isKind(call!, "edit")) return undefined;
    const dated = editedFiles(call!, host.home).filter((path) => matchesAny(path, paths, host.home));
    if (dated.length === 0) return undefined;
    const memory = memoryOf(turn);
    const date = localDate(now);
    const saved = memory.read({ date, files: [] as string[] });
    const told = saved.date === date ? saved.files : [];
    const files = [...new Set(dated)].filter((path) => !told.includes(path));
    if (files.length === 0) return undefined;
    memory.save({ date, files: [...told, ...files] });
    const advice = `Check the dates that you write in ${printable(files.join(", "), 600)} against that.`;
    return { ...PASS, context: `Gatehouse: it is now ${localDateTime(now)}. ${advice}` };
  },
};
