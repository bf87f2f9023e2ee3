import { load, YAML11_SCHEMA } from "../../../core/deps/js_yaml.ts";
import { cannotRead, readConfig } from "../../../core/config/read.ts";
import { messageOf, Refusal } from "../../../core/lib/errors.ts";
import { type Host, locate, type UserEnv } from "../../../core/lib/host.ts";
import { fieldsOf, isObject, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { nearMiss } from "../../../core/lib/suggest.ts";
import { quoted } from "../../../core/lib/text.ts";
import { CATALOG_FILE } from "../../config/files.ts";
import { literalPattern, type Pattern, pythonPattern } from "./pattern.ts";

export const SEVERITIES = ["high", "medium", "low"] as const;
export const MATCH_KINDS = ["literal", "regex", "phrase_with_context"] as const;
const SECTIONS = ["phrases", "categories", "acknowledgment_signals", "escalation", "match"];
const GENERIC_HINT = "Do the work that was asked for, or say plainly what is left and why.";

export interface Phrase {
  readonly id: string;
  readonly pattern: Pattern;
  readonly exemptions: readonly Pattern[];
  readonly category: string;
  readonly severity: string;
  readonly hint: string;
  readonly lesson?: string;
  readonly skillRef?: string;
}

export interface Catalog {
  readonly phrases: readonly Phrase[];
  readonly acknowledgments: readonly Pattern[];
  readonly window: number;
  readonly warnAt: number;
  readonly blockAt: number;
  readonly resets: boolean;
  /** What was skipped or replaced by its default, and why. */
  readonly faults: readonly string[];
  readonly warnings: readonly string[];
  /** Whether the file as a whole cannot be read, or has gone since setup. The one fault says why. */
  readonly isUnusable?: boolean;
}

const listOf = (value: unknown): unknown[] => [value ?? []].flat();
const nameOf = (value: unknown): string | undefined =>
  typeof value === "number" ? String(value) : textOf(value);

function regexOf(source: unknown): Pattern {
  if (typeof source !== "string") throw new Refusal("a regex is not text; put it in quotes");
  try {
    return pythonPattern(source);
  } catch (error) {
    const cause = messageOf(error).split(": ").at(-1);
    throw new Refusal(`the regex ${quoted(source, 80)} cannot be used (${cause})`);
  }
}

function phraseOf(entry: JsonObject, categories: JsonObject): Phrase {
  const [id, phrase, category] = ["id", "phrase", "category"].map((key) => {
    const value = nameOf(entry[key]);
    if (value === undefined) {
      throw new Refusal(entry[key] == null ? `it has no ${key}` : `its ${key} is not text; put it in quotes`);
    }
    return value;
  });
  if (!Object.hasOwn(categories, category)) throw new Refusal(`there is no category ${quoted(category, 60)}`);
  const kind = entry.match ?? "literal";
  if (!MATCH_KINDS.some((known) => known === kind)) {
    throw new Refusal(`match must be one of ${MATCH_KINDS.join(", ")}`);
  }
  const { severity, hint } = fieldsOf(categories[category]);
  return {
    id,
    category,
    pattern: kind === "regex" ? regexOf(phrase) : literalPattern(phrase),
    exemptions: listOf(entry.exempt_when).map(regexOf),
    severity: SEVERITIES.find((known) => known === String(severity).toLowerCase()) ?? "medium",
    hint: `${(textOf(hint) ?? GENERIC_HINT).trim()} ${textOf(entry.rationale)?.trim() ?? ""}`.trim(),
    lesson: textOf(entry.lesson),
    skillRef: textOf(entry.skill_ref),
  };
}

function documentIn(text: string): JsonObject {
  let document: unknown;
  try {
    // As Python reads it: `yes` is true, and the last of two equal keys wins.
    document = /^\s*[^#\s]/m.test(text) ? load(text, { schema: YAML11_SCHEMA, json: true }) : {};
  } catch (error) {
    throw new Refusal(`it is not valid YAML: ${messageOf(error).split("\n")[0]}`);
  }
  if (!isObject(document)) throw new Refusal("the top level must be a mapping");
  return document;
}

export function parseCatalog(text: string): Catalog {
  const document = documentIn(text);
  const faults = Object.keys(document).filter((key) => !SECTIONS.includes(key) && /^[a-z]/i.test(key))
    .flatMap((key) => {
      const meant = nearMiss(key, SECTIONS);
      return meant ? `${quoted(key, 60)} is not a known key; write "${meant}"` : [];
    });
  const each = <T>(key: string, read: (item: unknown) => T): T[] =>
    listOf(document[key]).flatMap((item, index) => {
      try {
        return [read(item)];
      } catch (error) {
        const id = nameOf(fieldsOf(item).id);
        faults.push(`${key}[${index}]${id ? ` (${quoted(id, 60)})` : ""} is skipped: ${messageOf(error)}`);
        return [];
      }
    });
  const setting = <T extends number | boolean>(section: string, key: string, usual: T): T => {
    const value = fieldsOf(document[section])[key] ?? usual;
    if (typeof value === typeof usual && Number(value) >= 0) return value as T;
    const expected = typeof usual === "number" ? "a number" : "true or false";
    faults.push(`${section}.${key} must be ${expected}, so ${usual} is used`);
    return usual;
  };
  const categories = fieldsOf(document.categories);
  for (const [name, category] of Object.entries(categories)) {
    const severity = String(fieldsOf(category).severity ?? "medium").toLowerCase();
    if (!SEVERITIES.some((known) => known === severity)) {
      faults.push(`the severity of ${quoted(name, 60)} must be high, medium or low, so medium is used`);
    }
  }
  return {
    phrases: each("phrases", (entry) => phraseOf(fieldsOf(entry), categories)),
    acknowledgments: each("acknowledgment_signals", regexOf),
    window: setting<number>("match", "excerpt_window_chars", 120),
    warnAt: setting<number>("escalation", "warn_threshold", 1),
    blockAt: setting<number>("escalation", "block_threshold", 3),
    resets: setting<boolean>("escalation", "reset_on_acknowledgment", true),
    faults,
    warnings: (document.version ?? 1) === 1
      ? []
      : [`the catalog's version is ${quoted(String(document.version), 20)}, and it is read as version 1`],
  };
}

/** A catalog that is absent or broken has no phrases. */
export function loadCatalog(host: Host): Catalog {
  const file = readConfig(CATALOG_FILE, host, parseCatalog);
  const isNeeded = host.notes?.needs?.includes("catalog");
  if (file.state === "loaded") {
    const { phrases, faults } = file.value;
    const isEmpty = isNeeded && phrases.length + faults.length === 0;
    return isEmpty ? { ...file.value, faults: ["there is no phrase, so nothing is detected"] } : file.value;
  }
  const empty = parseCatalog("");
  const unusable = (fault: string): Catalog => ({ ...empty, faults: [fault], isUnusable: true });
  if (file.state === "broken") return unusable(`${file.problem}; ${file.fix}`);
  if (isNeeded) {
    return unusable(
      `${cannotRead(file.path, "it is missing")}; restore it, or run \`gatehouse setup\` to do without it`,
    );
  }
  const starter = "`gatehouse setup --hook lazy_shortcut_detector --yes` installs a starter";
  return { ...empty, warnings: [`there is no catalog at ${file.path}, so nothing is detected; ${starter}`] };
}

/** The catalog's first fault, for the owner. */
export function catalogAdvice({ faults: [fault], isUnusable }: Catalog, host: UserEnv): string | undefined {
  return fault && (isUnusable ? `${fault}.` : `In ${locate(CATALOG_FILE, host)}, ${fault}.`);
}
