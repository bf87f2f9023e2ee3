/** Reads the owner's file of rules, or a project's, strictly. */
import { parseJsonc } from "../../../core/config/jsonc.ts";
import { keyPath } from "../../../core/config/key_path.ts";
import { isThere, oddityOf } from "../../../core/config/roots.ts";
import { refuseSlips, type UnknownKey, unknownKeys, validate } from "../../../core/config/validate.ts";
import type * as z from "../../../core/deps/zod.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { fieldsOf } from "../../../core/lib/json.ts";
import { ANCHORED, expandHome, resolve } from "../../../core/lib/paths.ts";
import type { ListedRule, Policy } from "../lib/policy.ts";
import { fileSchema, groupsSchema, ruleSchema } from "./schema.ts";

/** Where a file is, and for a project's the checkout that its folders start from. */
export interface Origin extends Pick<Policy, "path" | "root"> {
  readonly home: string;
}

const QUOTED = /"[^"]*"|'[^']*'|\\./gs;
/** A rule is matched against one command at a time, with its variables already set. A paste adds the rest. */
const NOT_ONE_COMMAND = /[;&|<>()\n]|^\s*\w+=|["'“”‘’`\p{Cf}]|[a-z]\.\s*$/u;

export const ONE_COMMAND =
  "the first words of one command, with no shell syntax, hidden character or full stop";
export const isOneCommand = (text: string): boolean =>
  /\S/.test(text) && !NOT_ONE_COMMAND.test(text.replace(QUOTED, "_"));

function folderOf(written: string, at: PropertyKey[], { home, root }: Origin): string {
  if (root === undefined && !ANCHORED.test(written)) {
    throw new Refusal(`${keyPath(at)} must be an absolute path, or one that starts with ~/`);
  }
  const folder = resolve(root ?? "/", expandHome(written, home));
  const oddity = isThere(folder) ? undefined : oddityOf(written, at, home);
  if (oddity) throw new Refusal(oddity);
  return folder;
}

function ruleOf(written: z.infer<typeof ruleSchema>, index: number, origin: Origin): ListedRule[] {
  const { id, command, tool, action = "ask", why, matches, passes } = written;
  const at = ["rules", index];
  if ((command === undefined) === (tool === undefined)) {
    throw new Refusal(`${keyPath(at)} must have either "command" or "tool"`);
  }
  if (command && !isOneCommand(command)) {
    throw new Refusal(`${keyPath([...at, "command"])} must be ${ONE_COMMAND}`);
  }
  if (tool && !/^[\w.*:/-]+$/.test(tool.trim())) {
    throw new Refusal(`${keyPath([...at, "tool"])} must be the name of one tool`);
  }
  if (action === "off" && origin.root === undefined) return [];
  const folder = written.in && folderOf(written.in, [...at, "in"], origin);
  const named = { id: (id ?? command ?? tool!).trim(), command, tool: tool?.trim() };
  return [{ ...named, folder, action: action === "block" ? "block" : "ask", why, matches, passes }];
}

/** An unknown group can only be a slip, and so can an unknown key that holds rules or groups. */
function straysIn(value: unknown): UnknownKey[] {
  const file = fieldsOf(value);
  const inFile = Object.fromEntries([
    ...Object.keys(groupsSchema.shape).map((key) => [key, 'under "groups"']),
    ...["command", "tool"].map((key) => [key, 'in an entry of "rules"']),
  ]);
  return [
    ...unknownKeys(file, fileSchema.shape, [], inFile)
      .map((stray) => ({ ...stray, isSlip: stray.isSlip || typeof file[stray.key] === "object" })),
    ...unknownKeys(fieldsOf(file.groups), groupsSchema.shape, ["groups"]).map((one) => ({
      ...one,
      isSlip: true,
    })),
    ...[file.rules].flat().flatMap((rule, at) =>
      unknownKeys(fieldsOf(rule), ruleSchema.shape, ["rules", at])
    ),
  ];
}

/** Throws a `Refusal` that names the first mistake. */
export function parsePolicy(text: string, origin: Origin): Policy {
  const value = parseJsonc(text);
  const warnings = refuseSlips(straysIn(value));
  const { groups = {}, rules = [] } = validate(fileSchema, value);
  return {
    path: origin.path,
    root: origin.root,
    groups: Object.fromEntries(Object.entries(groups).filter(([, level]) => level && level !== "off")),
    rules: rules.flatMap((rule, index) => ruleOf(rule, index, origin)),
    warnings,
  };
}
