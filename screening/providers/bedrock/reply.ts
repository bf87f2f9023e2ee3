import { fieldsOf, isObject, type JsonObject } from "../../../core/lib/json.ts";
import { type Assessment, NOTHING_FOUND, unscreened } from "../../model/finding.ts";
import type { Direction } from "../../model/message.ts";
import { labelOf, listed } from "../lib/dialect.ts";

const INTERVENED = "GUARDRAIL_INTERVENED";
const HARMS: readonly unknown[] = ["HATE", "INSULTS", "SEXUAL", "VIOLENCE", "MISCONDUCT"];
const FINDINGS = new Map([
  ["contentPolicy", "harmful content"],
  ["topicPolicy", "a denied topic"],
  ["wordPolicy", "a listed word"],
  ["sensitiveInformationPolicy", "sensitive data"],
  ["contextualGroundingPolicy", "an ungrounded claim"],
]);

/** What one filter reported, and where: `contentPolicy` and `filters`, say. */
interface Entry {
  readonly policy: string;
  readonly list: string;
  readonly fields: JsonObject;
}

const objectsIn = (list: unknown): JsonObject[] => Array.isArray(list) ? list.filter(isObject) : [];

/** Of every policy, so that a hit by one that is newer than this code holds. */
function entriesIn(assessment: JsonObject): Entry[] {
  return Object.entries(assessment).flatMap(([policy, lists]) =>
    Object.entries(fieldsOf(lists)).flatMap(([list, entries]) =>
      objectsIn(entries).map((fields) => ({ policy, list, fields }))
    )
  );
}

const isAttackFilter = ({ policy, fields }: Entry): boolean =>
  policy === "contentPolicy" && fields.type === "PROMPT_ATTACK";

const isHit = ({ fields: { detected, action } }: Entry): boolean =>
  detected === true || action === "BLOCKED" || action === "ANONYMIZED";

function isSoft(entry: Entry, direction: Direction): boolean {
  const { policy, list, fields: { action, type, confidence } } = entry;
  return action === "NONE" || (isAttackFilter(entry) && confidence === "LOW") ||
    (policy === "contentPolicy" && HARMS.includes(type)) || list === "managedWordLists" ||
    (policy === "sensitiveInformationPolicy" && direction === "inbound");
}

function findingOf(hit: Entry): string {
  if (isAttackFilter(hit)) return "a prompt attack";
  const what = FINDINGS.get(hit.policy) ?? `a match for ${labelOf(hit.policy)}`;
  return hit.fields.type === undefined ? what : `${what} (${labelOf(hit.fields.type)})`;
}

/** Why the reply does not show that all of the text was looked at. */
function gapIn(reply: JsonObject, entries: Entry[], direction: Direction): string | undefined {
  if (reply.action !== "NONE" && reply.action !== INTERVENED) return "Bedrock's answer has no known action";
  if (objectsIn(reply.assessments).length === 0) return "Bedrock's answer has no assessments";
  const { guarded, total } = fieldsOf(fieldsOf(reply.guardrailCoverage).textCharacters);
  if (Number(guarded ?? 0) < Number(total)) return "the Bedrock guardrail looked at only part of the text";
  const isOn = (entry: Entry): boolean => isAttackFilter(entry) && entry.fields.filterStrength !== "NONE";
  if (direction === "inbound" && !entries.some(isOn)) {
    return "the Bedrock guardrail has no prompt attack filter; turn it on";
  }
}

export function assess(body: unknown, direction: Direction): Assessment {
  const reply = fieldsOf(body);
  const entries = objectsIn(reply.assessments).flatMap(entriesIn);
  const hits = entries.filter(isHit);
  const reason = hits.length > 0
    ? `The Bedrock guardrail found ${listed(hits.map(findingOf))}.`
    : "The Bedrock guardrail intervened, and did not say why.";
  const isHard = hits.length > 0 ? hits.some((hit) => !isSoft(hit, direction)) : reply.action === INTERVENED;
  if (isHard) return { outcome: "hold", reason };
  const gap = gapIn(reply, entries, direction);
  if (gap) return unscreened(gap);
  return hits.length > 0 ? { outcome: "flag", reason } : NOTHING_FOUND;
}
