/** A past call as one short line, with no secret. */
import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { GROUPS } from "../../core/acts/lib/groups.ts";
import { lineIn } from "../../core/acts/line.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { editedFiles, isKind } from "../../core/clients/tools.ts";
import { MASK, maskSecrets } from "../../core/lib/secrets.ts";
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
  const words =
    ofKind(acts, ...KINDS.get(rule) ?? ["send", "upload", "fetch", "push"]).at(0)?.command?.words ?? [];
  const starts = [6, 5, 4, 3, 2].map((count) => words.slice(0, count).map(({ text }) => text).join(" "));
  return starts.map((start) => text.indexOf(start)).find((at) => at >= 0) ?? 0;
}

/** Each text is masked as it stands, since JSON's escapes may hide a secret's shape. */
const inputOf = ({ input }: ToolCall): string =>
  JSON.stringify(input, (_, value) => typeof value === "string" ? maskSecrets(value) : value);

function textOf(call: ToolCall, acts: readonly Act[], home: string): string {
  // Any argument of such a tool may be the new password.
  if (ofKind(acts, "transact").some(({ effect }) => effect === "credential")) return call.tool;
  const recipients = ofKind(acts, "send", "deliver").flatMap((act) =>
    act.kind === "send" ? act.recipients : act.parties
  );
  const named = isKind(call, "edit") ? editedFiles(call, home) : [...new Set(recipients)];
  return `${call.tool} ${named.join(", ") || inputOf(call)}`;
}

/** Some values are secret only by their place in a call, which its acts have found. */
function withoutSecrets(text: string, acts: readonly Act[]): string {
  const known = acts.flatMap((act) => "secrets" in act ? act.secrets ?? [] : []).filter(Boolean)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]).sort((a, b) => b.length - a.length);
  return known.reduce((text, secret) => text.replaceAll(secret, MASK), maskSecrets(text));
}

/** `acts` is empty for a call that cannot be read. */
export function shownCall(call: ToolCall, acts: readonly Act[], rule: string, home: string): string {
  const line = acts.length > 0 && lineIn(call);
  const whole = line || (acts.length > 0 ? textOf(call, acts, home) : inputOf(call));
  const text = withoutSecrets(whole, acts).replace(/\\\n/g, " ").trim().replace(
    /\s+/g,
    (gap) => gap.includes("\n") ? " ; " : " ",
  );
  const start = line ? startOfStep(text, acts, rule) : 0;
  const rest = start > MAX_LEAD ? `… ${text.slice(start)}` : text;
  return rest.length > MAX_LENGTH ? `${rest.slice(0, MAX_LENGTH).toWellFormed()}…` : rest;
}
