import { fieldsOf, type JsonObject, textOf } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { type Assessment, NOTHING_FOUND, unscreened } from "../../model/finding.ts";
import type { Direction } from "../../model/message.ts";
import { labelOf, listed, says, TOO_LONG } from "../lib/dialect.ts";

const INJECTION = "piAndJailbreakFilterResult";
const FINDINGS = new Map([
  [INJECTION, "a prompt injection or jailbreak"],
  ["maliciousUriFilterResult", "a malicious link"],
  ["csamFilterFilterResult", "child sexual abuse material"],
  ["virusScanFilterResult", "malware"],
  ["raiFilterResult", "harmful content"],
  ["sdpFilterResult", "sensitive data"],
]);

type Result = readonly [filter: string, fields: JsonObject];

const isKnownState = (state: unknown): boolean => state === "MATCH_FOUND" || state === "NO_MATCH_FOUND";

/** What a wrapper holds under its `…Result` keys. One with none stands for a filter that did not report. */
function unwrapped(wrapper: unknown): Result[] {
  const inner = Object.entries(fieldsOf(wrapper)).filter(([key, value]) =>
    key.endsWith("Result") || "matchState" in fieldsOf(value)
  );
  if (inner.length === 0) return [["unnamed", fieldsOf(wrapper)]];
  return inner.map(([key, value]) => [key, fieldsOf(value)]);
}

function resultsIn(filterResults: unknown): Result[] {
  const wrappers = Array.isArray(filterResults) ? filterResults : Object.values(fieldsOf(filterResults));
  return wrappers.flatMap(unwrapped).flatMap(([filter, fields]): Result[] =>
    filter === "sdpFilterResult" || !("matchState" in fields)
      ? unwrapped(fields).map(([, inner]) => [filter, inner])
      : [[filter, fields]]
  );
}

function isSoft([filter, { confidenceLevel }]: Result, direction: Direction): boolean {
  return filter === "raiFilterResult" || (filter === "sdpFilterResult" && direction === "inbound") ||
    (filter === INJECTION && confidenceLevel === "LOW_AND_ABOVE");
}

/** A fault of the server's or of permissions skips a filter too, and only the message tells them apart. */
function isOverLimit([, { executionState, messageItems }]: Result): boolean {
  return executionState === "EXECUTION_SKIPPED" && Array.isArray(messageItems) &&
    messageItems.some((item) => says(fieldsOf(item).message, /token limit/i));
}

/** Why the reply does not show that everything was looked at. "No match" is also what a skipped filter gives. */
function gapIn(sanitization: JsonObject, results: Result[], direction: Direction): string | undefined {
  const { invocationResult, filterMatchState } = sanitization;
  const idle = results.find(([, { executionState, matchState }]) =>
    executionState !== "EXECUTION_SUCCESS" || !isKnownState(matchState)
  );
  if (idle) return `Model Armor's filter ${labelOf(idle[0])} did not run`;
  if (invocationResult !== "SUCCESS") return "Model Armor does not say that its filters all ran";
  if (results.length === 0 || !isKnownState(filterMatchState)) {
    return "Model Armor reported no results; the template must have filters, and not be INSPECT_ONLY";
  }
  if (direction === "inbound" && !results.some(([filter]) => filter === INJECTION)) {
    return "the Model Armor template has no prompt injection filter; enable it";
  }
}

function assess(sanitization: JsonObject, direction: Direction): Assessment {
  const results = resultsIn(sanitization.filterResults);
  const matches = results.filter(([, { matchState }]) => matchState === "MATCH_FOUND");
  const found = listed(matches.map(([filter]) => FINDINGS.get(filter) ?? `a match for ${labelOf(filter)}`));
  const reason = `Model Armor found ${found || "a match, and did not say of what"}.`;
  const isHard = matches.length > 0
    ? matches.some((match) => !isSoft(match, direction))
    : sanitization.filterMatchState === "MATCH_FOUND";
  if (isHard) return { outcome: "hold", reason };
  if (results.some(isOverLimit)) return TOO_LONG;
  const gap = gapIn(sanitization, results, direction);
  if (gap) return unscreened(gap);
  return matches.length > 0 ? { outcome: "flag", reason } : NOTHING_FOUND;
}

export function readSanitization(reply: unknown, direction: Direction, config: ScreeningConfig): Assessment {
  const sanitization = fieldsOf(fieldsOf(reply).sanitizationResult);
  const { filterVersionConfig } = fieldsOf(sanitization.sanitizationMetadata);
  const version = textOf(fieldsOf(filterVersionConfig).filterVersion);
  const policy = /projects\/[^:?]*[^:?/]/.exec(config.provider!)?.[0];
  return { ...assess(sanitization, direction), source: { id: "model-armor", policy, version } };
}
