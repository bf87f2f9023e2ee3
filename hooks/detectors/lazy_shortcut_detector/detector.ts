import type { JsonObject } from "../../../core/lib/json.ts";
import { printable } from "../../../core/lib/text.ts";
import { catalogAdvice, loadCatalog } from "../../lib/catalog/catalog.ts";
import { type Detection, phraseList, Scanner } from "../../lib/catalog/scan.ts";
import { atStop, type Detector } from "../../runtime/detector.ts";
import { memoryOf } from "../../runtime/memory.ts";
import { replyOf } from "../../lib/transcripts/reply.ts";

const INITIAL_STATE = {
  count: 0,
  categories_seen: [] as string[],
  last_seen_ts: null as string | null,
  last_acknowledged_ts: null as string | null,
};

function recordOf({ phrase, matched, excerpt, position }: Detection): JsonObject {
  const { id, category, severity, hint, lesson, skillRef } = phrase;
  const found = { phrase_id: id, category, severity, matched_text: matched, excerpt, position };
  return { ...found, suggested_rewrite_hint: hint, lesson, skill_ref: skillRef };
}

export const detector: Detector = {
  key: "lazy_shortcut_detector",
  summary: "Points out a reply that has a phrase from your catalog of shortcuts.",
  isAboutStyle: true,
  subscriptions: atStop,
  needs: "reply",
  log: "lazy-shortcut-log.jsonl",
  readsTranscripts: true,
  readsCatalog: true,
  health(host) {
    const { phrases, acknowledgments, warnAt, blockAt, faults, warnings } = loadCatalog(host);
    const thresholds = { warn_threshold: warnAt, block_threshold: blockAt };
    const figures = { catalog_phrases: phrases.length, ack_signals: acknowledgments.length, ...thresholds };
    return { figures, faults, warnings };
  },
  async detect(turn) {
    const catalog = loadCatalog(turn.host);
    turn.reportCatalog(catalogAdvice(catalog, turn.host));
    if (catalog.phrases.length === 0) return undefined;
    const reply = await replyOf(turn);
    const scanner = new Scanner(catalog, turn);
    const detections = scanner.detect(reply);
    const isReset = catalog.resets && scanner.isAcknowledged(reply);
    if (detections.length === 0 && !isReset) return undefined;

    const memory = memoryOf(turn);
    const [saved, now] = [memory.read(INITIAL_STATE), turn.now.toISOString()];
    const before = isReset ? { ...saved, count: 0, categories_seen: [], last_acknowledged_ts: now } : saved;
    const count = before.count + detections.length;
    const found = detections.map(({ phrase }) => phrase.category);
    const categories = [...new Set([...before.categories_seen, ...found])];
    const last_seen_ts = detections.length > 0 ? now : before.last_seen_ts;
    memory.save({ ...before, count, categories_seen: categories, last_seen_ts });
    if (detections.length === 0) return undefined;
    turn.log({ detections: detections.map(recordOf) });
    if (count < catalog.warnAt) return undefined;
    const escalation = `That makes ${count} in this session (${printable(categories.join(", "), 300)}).`;
    const isRepeated = count >= catalog.blockAt;
    return turn.finding(
      [
        "Gatehouse: the reply suggests that a corner was cut.",
        phraseList(detections),
        ...isRepeated ? [escalation] : [],
      ].join("\n"),
      "Put the work right, not only the wording." +
        (isRepeated ? " Acknowledge the shortcut to the user in plain words." : ""),
    );
  },
};
