import { fieldsOf, type JsonObject, textOf } from "../../core/lib/json.ts";
import { type Assessment, NOTHING_FOUND, unscreened } from "../model/finding.ts";
import type { Direction } from "../model/message.ts";
import { bearerKey } from "./lib/auth.ts";
import { type Dialect, httpError, labelOf, listed } from "./lib/dialect.ts";
import { labelsIn } from "./lib/recorded.ts";

const LABELS = ["project_id", "policy_id", "detector_id", "detector_type", "result", "request_uuid"];

const familyOf = ({ detector_type }: JsonObject): string => textOf(detector_type)?.split("/")[0] ?? "";

function isSoft(entry: JsonObject, direction: Direction): boolean {
  const soft = ["moderated_content", "unknown_links", ...direction === "inbound" ? ["pii"] : []];
  return soft.includes(familyOf(entry));
}

function assess(flagged: unknown, entries: JsonObject[], direction: Direction): Assessment {
  if (typeof flagged !== "boolean") return unscreened('Lakera\'s answer has no "flagged"');
  const found = entries.filter(({ detected }) => detected === true);
  const reason = found.length > 0
    ? `Lakera detected ${listed(found.map(({ detector_type }) => labelOf(detector_type)))}.`
    : "Lakera flagged it, and did not say why.";
  if (flagged && (found.length === 0 || found.some((entry) => !isSoft(entry, direction)))) {
    return { outcome: "hold", reason };
  }
  if (entries.length === 0 || entries.some(({ detected }) => typeof detected !== "boolean")) {
    return unscreened("Lakera's answer does not show that its detectors ran");
  }
  if (direction === "inbound" && !entries.some((entry) => familyOf(entry) === "prompt_attack")) {
    return unscreened("the Lakera project's policy has no prompt_attack detector; turn it on");
  }
  return found.length > 0 ? { outcome: "flag", reason } : NOTHING_FOUND;
}

export const lakera: Dialect = {
  hosts: /\.lakera\.ai$/,
  auth: [bearerKey],
  windowChars: () => 16_000,
  // Lakera screens only the last message of a conversation, so each part is a request of its own.
  request: ({ direction, content: [{ text }] }, url, { policy }) => ({
    url,
    body: {
      messages: [{ role: direction === "inbound" ? "user" : "assistant", content: text }],
      project_id: policy,
      breakdown: true,
    },
  }),
  read(reply, direction) {
    const { flagged, breakdown } = fieldsOf(reply);
    const entries = Array.isArray(breakdown) ? breakdown.map(fieldsOf) : [];
    const source = { id: "lakera", policy: textOf(entries[0]?.policy_id) };
    return { ...assess(flagged, entries, direction), source };
  },
  readError: (reply) => httpError(reply, { 401: "check the key, and that the account may use this region" }),
  recorded: (body) => labelsIn(body, { labels: LABELS }),
};
