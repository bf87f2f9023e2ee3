/** Edits of a config's `paused` key. */
import { pauseOf } from "../../core/config/pause.ts";
import { fieldsOf, isObject } from "../../core/lib/json.ts";
import { valueIn } from "./document.ts";
import { isEmptyAt, removeValue, setValue } from "./jsonc_edit.ts";

/** Without these programs' pauses, or any entry that pauses nothing. `known` are the file's programs. */
export function withoutPauses(
  text: string,
  names: readonly string[],
  known: readonly string[],
  now: number,
): string {
  const { paused } = valueIn(text);
  if (paused === undefined) return text;
  const stale = Object.entries(fieldsOf(paused)).filter(([name, entry]) =>
    names.includes(name) || !known.includes(name) || pauseOf(entry, now).state !== "active"
  );
  const rest = stale.reduce((text, [name]) => removeValue(text, ["paused", name]), text);
  return !isObject(paused) || isEmptyAt(rest, ["paused"]) ? removeValue(rest, ["paused"]) : rest;
}

export function withPauses(text: string, names: readonly string[], from: string, until: string): string {
  return names.reduce((text, name) => setValue(text, ["paused", name], { from, until }), text);
}
