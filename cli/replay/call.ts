/** A past call as one short line, with no secret. */
import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { GROUPS } from "../../core/acts/lib/groups.ts";
import { lineIn } from "../../core/acts/line.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { editedFiles, isKind } from "../../core/clients/tools.ts";
import { maskSecrets } from "../../core/lib/secrets.ts";
import { PUBLISHING } from "../../guards/publish/lib/concerns.ts";

const MAX_LENGTH = 240;
/** A step that starts later than this would not show on a narrow screen. */
const MAX_LEAD = 24;

/** The kinds of act that each rule is about. Any other rule is about something that goes out. */
const KINDS = new Map<string, readonly Act["kind"][]>([
  ...Object.entries(GROUPS).map(([name, { kind }]) => [name, [kind]] as const),
  ["publish", PUBLISHING],
]);

/** Where in the text the step starts that the rule is about. */
function startOfStep(text: string, acts: readonly Act[], rule: string): number {
  const words = ofKind(acts, ...KINDS.get(rule) ?? ["send", "upload"]).at(0)?.command?.words ?? [];
  const starts = [3, 2].map((count) => words.slice(0, count).map(({ text }) => text).join(" "));
  return starts.map((start) => text.indexOf(start)).find((at) => at >= 0) ?? 0;
}

/** Each text is masked as it stands, since JSON's escapes may hide a secret's shape. */
const inputOf = ({ input }: ToolCall): string =>
  JSON.stringify(input, (_, value) => typeof value === "string" ? maskSecrets(value) : value);

function textOf(call: ToolCall, acts: readonly Act[]): string {
  const recipients = ofKind(acts, "send").flatMap(({ recipients }) => recipients);
  const named = isKind(call, "edit") ? editedFiles(call, "~") : recipients;
  return `${call.tool} ${named.join(", ") || inputOf(call)}`;
}

/** `acts` is empty for a call that cannot be read. */
export function shownCall(call: ToolCall, acts: readonly Act[], rule: string): string {
  const line = acts.length > 0 && lineIn(call);
  const whole = line || (acts.length > 0 ? textOf(call, acts) : inputOf(call));
  const text = maskSecrets(whole).replace(/\\\n/g, " ").trim().replace(
    /\s+/g,
    (gap) => gap.includes("\n") ? " ; " : " ",
  );
  const start = line ? startOfStep(text, acts, rule) : 0;
  const rest = start > MAX_LEAD ? `… ${text.slice(start)}` : text;
  return rest.length > MAX_LENGTH ? `${rest.slice(0, MAX_LENGTH).toWellFormed()}…` : rest;
}
