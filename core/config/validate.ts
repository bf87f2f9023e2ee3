import type * as z from "../deps/zod.ts";
import { Refusal } from "../lib/errors.ts";
import { isObject, type JsonObject } from "../lib/json.ts";
import { closest, nearMiss } from "../lib/suggest.ts";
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
  /** Whether it is surely a known key, misspelt or out of place, so that its setting would be lost. */
  readonly isSlip: boolean;
  readonly message: string;
}

const COMMENT = /^([_$#/]|comment$)/;

/**
 * The keys that nothing will read. `$schema` and keys that stand in for comments are not reported.
 * `elsewhere` has the keys of other levels that would matter there, each with its place.
 */
export function unknownKeys(
  value: JsonObject,
  known: object,
  at: readonly PropertyKey[] = [],
  elsewhere: Readonly<Record<string, string>> = {},
): UnknownKey[] {
  const names = Object.keys(known);
  return Object.keys(value).filter((key) => !names.includes(key)).flatMap((key): UnknownKey[] => {
    const isComment = COMMENT.test(key);
    const slipFor = isComment ? undefined : nearMiss(key, [...names, ...Object.keys(elsewhere)]);
    const meant = slipFor ?? closest(key, names);
    if (isComment && meant === undefined) return [];
    let hint = meant === undefined ? `expected one of ${names.join(", ")}` : `did you mean "${meant}"?`;
    if (slipFor && !names.includes(slipFor)) hint = `"${slipFor}" belongs ${elsewhere[slipFor]}`;
    const message = `${keyPath([...at, key])} is not a known key; ${hint}`;
    return [{ key, meant, isSlip: slipFor !== undefined, message }];
  });
}

/** The warnings for unknown keys, or a refusal if one is a slip. */
export function refuseSlips(strays: readonly UnknownKey[]): string[] {
  const slip = strays.find(({ isSlip }) => isSlip);
  if (slip) throw new Refusal(slip.message);
  return strays.map(({ message }) => message);
}
