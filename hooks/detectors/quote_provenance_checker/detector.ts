import { PATCH_TOOLS, WRITING_TOOLS } from "../../../core/clients/edits.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import { locate, type Place } from "../../../core/lib/host.ts";
import { textOf } from "../../../core/lib/json.ts";
import { expandHome, resolve } from "../../../core/lib/paths.ts";
import { printable } from "../../../core/lib/text.ts";
import type { Verdict } from "../../../core/verdict.ts";
import { matchesAny } from "../../lib/text/path_patterns.ts";
import { NO_BOOKMARK, type Transcript } from "../../../core/transcripts/file.ts";
import { withTranscript } from "../../lib/transcripts/turn.ts";
import { atStop, type Detector, type Turn } from "../../runtime/detector.ts";
import { memoryOf } from "../../runtime/memory.ts";
import { SYNTHESIS_HOME } from "../../runtime/places.ts";
import { Audit } from "./audit.ts";
import { Sources } from "./sources.ts";

const PATHS = [
  "transcripts/{slack,gchat,email,meetings}/",
  "daily-plans/",
  "projects/*/sessions/",
  "projects/*/{CONTEXT,REFERENCE}.md",
];
const CACHE: Place = {
  standard: "~/.synthesis/transcript-cache",
  variable: "SYNTHESIS_TRANSCRIPT_CACHE_DIR",
};
const INITIAL_STATE = { bookmark: NO_BOOKMARK, seen: 0, authored: [] as string[], reported: [] as string[] };
const SHOWN = 10;

function checkTranscript(transcript: Transcript, turn: Turn): Verdict | undefined {
  const { payload, host, options: { paths = PATHS } } = turn;
  const memory = memoryOf(turn);
  const saved = memory.read(INITIAL_STATE);
  const offset = transcript.resume(saved.bookmark);
  const before = offset > 0 ? saved : INITIAL_STATE;
  const sources = new Sources(memory.path("ids"), offset > 0);
  const audit = new Audit(sources, before.authored);
  const end = transcript.forward(offset, (line) => audit.isRelevant(line), (entry) => audit.add(entry));

  const reported = new Set(saved.reported);
  const fresh = audit.unsourced
    .map((one) => ({ ...one, path: resolve(textOf(payload.cwd) ?? "/", expandHome(one.file, host.home)) }))
    .filter(({ path, id }) =>
      matchesAny(path, paths, host.home) && !reported.has(`${id} ${path}`) && reported.add(`${id} ${path}`)
    );
  const seen = before.seen + sources.added;
  const bookmark = transcript.bookmark(end);
  memory.save({ bookmark, seen, authored: [...audit.authored], reported: [...reported] });
  try {
    sources.save();
  } catch (error) {
    turn.report(`the sources cannot be saved: ${messageOf(error)}`);
  }
  if (fresh.length === 0) return undefined;

  const violations = [...Map.groupBy(fresh, ({ path }) => path).values()].map((rows) => ({
    tool: rows[0].tool,
    file: rows[0].file,
    fabricated_tses: rows.map(({ id }) => id),
  }));
  turn.log({ transcript_path: transcript.path, seen_ts_count: seen, violations });
  const lines = violations.slice(0, SHOWN).map(({ file, fabricated_tses: ids }) =>
    `- ${printable(file, 300)}: ${printable(ids.join(", "), 300)}`
  );
  return turn.finding(
    [
      "Gatehouse: these Slack message ids are unsourced. No earlier user message or tool result gave them to you.",
      ...lines,
    ].join("\n"),
    "Fetch each message and correct its id, or remove the id and the quotation that rests on it.",
  );
}

export const detector: Detector = {
  key: "quote_provenance_checker",
  summary: "Catches Slack message ids that the agent wrote into your notes without having seen them.",
  isRecommended: true,
  subscriptions: atStop,
  needs: "transcript",
  log: "quote-provenance-log.jsonl",
  readsTranscripts: true,
  places: [SYNTHESIS_HOME, CACHE],
  stateFolder(host) {
    const standard = `${locate(SYNTHESIS_HOME, host)}/transcript-cache`;
    return `${locate({ ...CACHE, standard }, host)}/quote_provenance_checker`;
  },
  health: (_, { paths = PATHS }) => ({
    figures: { checked_path_patterns: paths.length, writing_tools: WRITING_TOOLS, patch_tools: PATCH_TOOLS },
  }),
  detect: (turn) => withTranscript(turn, (transcript) => checkTranscript(transcript, turn)),
};
