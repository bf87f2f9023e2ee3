import { parse } from "../../../core/deps/jsonc_parser.ts";
import { isObject } from "../../../core/lib/json.ts";
import type { ListedRule, Stance } from "./policy.ts";

const NAMES_NO_CALL = /^(id|in|action|why|matches|passes|groups|paused|comment|[_$#/].*)$/;

function rulesIn(value: unknown, action: Stance): ListedRule[] {
  if (typeof value === "string") {
    const meant = value.replace(/[`\p{Cf}]|(?<=\w)\.\s*$/gu, "");
    return meant.trim() ? [{ id: meant, command: meant, tool: meant, action }] : [];
  }
  if (Array.isArray(value)) return value.flatMap((one) => rulesIn(one, action));
  if (!isObject(value)) return [];
  const stance = Object.values(value).includes("block") ? "block" : action;
  return Object.entries(value).flatMap(([key, inner]) =>
    NAMES_NO_CALL.test(key) ? [] : rulesIn(inner, stance)
  );
}

/** Every rule that a file may mean, however it is misspelt or broken, and whether it is at least JSON. */
export function salvage(text: string): { rules: ListedRule[]; isJson: boolean } {
  const errors: Parameters<typeof parse>[1] = [];
  const value = parse(text.replace(/[“”]/g, '"'), errors, { allowTrailingComma: true });
  return { rules: rulesIn(value, "ask"), isJson: errors.length === 0 };
}
