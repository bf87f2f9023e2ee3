import { CLIENTS } from "../../../core/clients/mod.ts";
import { isKind } from "../../../core/clients/tools.ts";
import { LimitError } from "../../../core/lib/errors.ts";
import { isObject, stringsIn } from "../../../core/lib/json.ts";
import { block } from "../../../core/verdict.ts";
import { catalogAdvice, loadCatalog } from "../../lib/catalog/catalog.ts";
import { phraseList, Scanner } from "../../lib/catalog/scan.ts";
import { MAX_PROSE_CHARS } from "../../lib/text/ranges.ts";
import { type Detector, TIMEOUT_SECONDS } from "../../runtime/detector.ts";

const BRIEF_FIELDS = ["prompt", "instructions", "message", "task", "description"];

export const detector: Detector = {
  key: "sub_agent_brief_scanner",
  summary: "Refuses to start a sub-agent whose brief has a phrase from your catalog of shortcuts.",
  subscriptions: () => [{ event: "pre_tool", tools: ["dispatch"], timeoutSeconds: TIMEOUT_SECONDS }],
  log: "anti-shortcut-brief-block-log.jsonl",
  readsCatalog: true,
  denies: true,
  causes: {
    shortcut_in_brief: "the brief invites a shortcut",
  },
  health(host) {
    const { phrases, faults, warnings } = loadCatalog(host);
    const dispatch_tools = [...new Set(CLIENTS.flatMap(({ builtinTools }) => builtinTools.dispatch))];
    return { figures: { catalog_phrases: phrases.length, dispatch_tools }, faults, warnings };
  },
  detect({ call, host, log, report, reportCatalog }) {
    const { tool, input } = call!;
    if (!isKind(call!, "dispatch") || !isObject(input)) return undefined;
    const briefs = stringsIn(BRIEF_FIELDS.map((field) => input[field]));
    const catalog = loadCatalog(host);
    reportCatalog(catalogAdvice(catalog, host));
    if (catalog.isUnusable) {
      return block([], {
        what: "this sub-agent, because its brief cannot be checked",
        why: `${catalog.faults[0]}.`,
        next: "do the work without a sub-agent, and ask the owner to mend that file.",
        cause: "config",
      });
    }
    if (catalog.phrases.length > 0 && briefs.some(({ length }) => length > MAX_PROSE_CHARS)) {
      const fix = "put the material in a file";
      throw new LimitError(`the brief is longer than the limit of ${MAX_PROSE_CHARS} characters; ${fix}`);
    }
    const scanner = new Scanner(catalog, { log, report });
    // One at a time, or a fence left open in one field would hide the next.
    const detections = briefs.flatMap((brief) => scanner.detect(brief));
    if (detections.length === 0) return undefined;
    log({
      tool_name: tool,
      detections: detections.map(({ phrase: { id, category, severity }, matched, position }) => ({
        phrase_id: id,
        category,
        severity,
        matched_text: matched,
        position,
      })),
    });
    return block([], {
      what: "this sub-agent's brief",
      why: `It invites a shortcut.\n${phraseList(detections)}`,
      next:
        "ask for the whole job, and start the sub-agent again. To mention such a phrase without meaning it, put it in double quotes.",
      cause: "shortcut_in_brief",
    });
  },
};
