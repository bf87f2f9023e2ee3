import { exists } from "../../core/lib/files.ts";
import { locate, type UserEnv } from "../../core/lib/host.ts";
import { fieldsOf, isObject } from "../../core/lib/json.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { didYouMean } from "../../core/lib/suggest.ts";
import { quoted } from "../../core/lib/text.ts";
import starter from "../../hooks/lib/catalog/starter.yaml" with { type: "text" };
import { CATALOG_FILE } from "../../hooks/config/files.ts";
import { DETECTORS } from "../../hooks/programs.ts";
import type { Detector } from "../../hooks/runtime/detector.ts";
import { type Change, valueIn } from "../settings/document.ts";
import { removeValue, setValue } from "../settings/jsonc_edit.ts";
import { TERMINAL } from "../lib/dialogue.ts";
import { canAsk, say } from "../lib/terminal.ts";

const SETS: Record<string, readonly Detector[]> = {
  all: DETECTORS,
  recommended: DETECTORS.filter(({ isRecommended }) => isRecommended),
};

/** By key, by program name, or by the name of a set. */
export function detectorsNamed(name: string): readonly Detector[] {
  if (Object.hasOwn(SETS, name)) return SETS[name];
  const found = DETECTORS.filter(({ key }) => key === name.replaceAll("-", "_"));
  if (found.length > 0) return found;
  const keys = DETECTORS.map(({ key }) => key);
  const hint = didYouMean(name, [...keys, ...Object.keys(SETS)]);
  throw new UsageError(
    `There is no hook ${quoted(name)}.${hint}\nHooks: ${keys.join(", ")}, recommended or all`,
  );
}

export function withHooks(text: string, names: readonly string[]): string {
  for (const { key, isAboutStyle } of names.flatMap(detectorsNamed)) {
    const entry = fieldsOf(valueIn(text).hooks)[key];
    if (isObject(entry)) {
      text = entry.enabled === true ? text : setValue(text, ["hooks", key, "enabled"], true);
    } else if (entry !== true) {
      text = setValue(text, ["hooks", key], { enabled: true, ...isAboutStyle && { mode: "notify" } });
    }
  }
  return text;
}

/** A hook that has options keeps them, for the day that it is turned on again. */
export function withoutHooks(text: string, names: readonly string[]): string {
  const entries = fieldsOf(valueIn(text).hooks);
  const isOn = (key: string): boolean => entries[key] === true || fieldsOf(entries[key]).enabled === true;
  const on = DETECTORS.map(({ key }) => key).filter(isOn);
  const keys = names.flatMap((name) => {
    const found = detectorsNamed(name).map(({ key }) => key).filter(isOn);
    if (found.length > 0) return found;
    if (on.length === 0) throw new UsageError("No hook is on.");
    throw new UsageError(`The hook ${quoted(name)} is not on. These are: ${on.join(", ")}`);
  });
  for (const key of new Set(keys)) {
    const hasOptions = Object.keys(fieldsOf(entries[key])).length > 1;
    text = hasOptions ? setValue(text, ["hooks", key, "enabled"], false) : removeValue(text, ["hooks", key]);
  }
  return text;
}

/** The starter catalog, if a hook that was asked for needs a catalog, there is none, and the owner wants it. */
export async function offerCatalog(
  names: readonly string[],
  saysYes: boolean,
  host: UserEnv,
): Promise<Change[]> {
  const path = locate(CATALOG_FILE, host);
  if (exists(path) || !names.flatMap(detectorsNamed).some(({ readsCatalog }) => readsCatalog)) return [];
  const question = "There is no catalog of shortcut phrases. Install the starter catalog?";
  if (saysYes || (canAsk() && await TERMINAL.confirm(question, true))) {
    return [{ document: { path, text: "", hasBom: false }, text: starter }];
  }
  say(
    `There is no catalog at ${path}, so no shortcut will be detected. To install the starter catalog, run this again with --yes.`,
  );
  return [];
}
