import type * as z from "zod/mini";
import { Refusal } from "../lib/errors.ts";
import { isObject, type JsonObject } from "../lib/json.ts";
import { closest } from "../lib/suggest.ts";
import { quoted } from "../lib/text.ts";
import { keyPath } from "./key_path.ts";

function describe(value: unknown): string {
  if (typeof value === "string") return quoted(value, 60);
  return Array.isArray(value) ? "an array" : isObject(value) ? "an object" : String(value);
}

/** What a value must be. A schema words its own rules as its error message: "an email address". */
function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_value") return `one of ${issue.values.map(describe).join(", ")}`;
  if (issue.code !== "invalid_type") return undefined;
  const type = issue.expected === "record" ? "object" : issue.expected;
  return type === "boolean" ? "true or false" : `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`;
}

/** The value as the schema types it, or a refusal that names the key and what was expected there. */
export function validate<T>(
  schema: z.ZodMiniType<T>,
  value: unknown,
  at: readonly PropertyKey[] = [],
  mayQuote: boolean = true,
): T {
  const result = schema.safeParse(value, { error: expectation, reportInput: true });
  if (result.success) return result.data;
  const [{ path, message, input }] = result.error.issues;
  const key = keyPath([...at, ...path]);
  throw new Refusal(
    input === undefined
      ? `${key} is missing; expected ${message}`
      : `${key} must be ${message}${mayQuote ? `, not ${describe(input)}` : ""}`,
  );
}

export interface UnknownKey {
  readonly key: string;
  /** The known key that it looks like a slip for. */
  readonly meant?: string;
  readonly message: string;
}

/** The keys that nothing will read. `$schema` and keys that stand in for comments are not reported. */
export function unknownKeys(value: JsonObject, known: object, at: readonly PropertyKey[] = []): UnknownKey[] {
  const names = Object.keys(known);
  return Object.keys(value).flatMap((key) => {
    const meant = closest(key, names);
    if (names.includes(key) || (meant === undefined && /^([_$#/]|comment$)/.test(key))) return [];
    const hint = meant === undefined ? `expected one of ${names.join(", ")}` : `did you mean "${meant}"?`;
    return [{ key, meant, message: `${keyPath([...at, key])} is not a known key; ${hint}` }];
  });
}
