import type { Act } from "../acts/lib/act.ts";
import { isLookup, isOutward } from "../acts/outward.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import { editedFiles, isKind } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import { stringsIn } from "../lib/json.ts";
import type { Concerns } from "../program/declaration.ts";
import { mayReach } from "../protection/reach.ts";

const fitsAny = (texts: readonly string[], sources: readonly string[]): boolean =>
  sources.some((source) => texts.some((text) => new RegExp(source, "s").test(text)));

/** Whether a call that has run is worth reading. An everyday command must not pay for that twice. */
export const needsActs = (concerns: Concerns | undefined, call: ToolCall): boolean =>
  concerns?.readsIf !== undefined && isKind(call, "shell") &&
  fitsAny(stringsIn(call.input).map((text) => text.replace(/["'\\]/g, "").toLowerCase()), [concerns.readsIf]);

/** Whether a call may matter to a program. Every call matters to one that names no concerns. */
export function isConcerned(
  concerns: Concerns | undefined,
  call: ToolCall,
  acts: readonly Act[],
  host: Host,
): boolean {
  if (concerns === undefined) return true;
  const { kinds = [], names = [], writers = [], files = [], places } = concerns;
  const mcp = call.readings.flatMap(({ server, name }) =>
    server === undefined ? [] : `mcp__${server}__${name}`
  );
  const mayBeOfKind = (act: Act): boolean =>
    (kinds.includes(act.kind) && !(concerns.skipsLookups && isLookup(act))) ||
    (act.kind === "unreadable" &&
      kinds.some((kind) => act.limit !== undefined || act.mentions.includes(kind)));
  return acts.some(mayBeOfKind) || (!!concerns.isOutward && acts.some(isOutward)) ||
    (places !== undefined && mayReach(acts, places, host)) ||
    fitsAny([call.tool, ...mcp], names) ||
    (acts.some((act) => act.kind === "tool" && act.writes) && fitsAny([call.tool, ...mcp], writers)) ||
    (files.length > 0 && isKind(call, "edit") && fitsAny(editedFiles(call, host.home), files));
}
