/** What `--actions`, `--ask` and their opposites do to the action guard's config. */
import { type Group, GROUP_NAMES } from "../../core/acts/lib/groups.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { didYouMean } from "../../core/lib/suggest.ts";
import { quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { isOneCommand, ONE_COMMAND } from "../../guards/actions/config/parse.ts";
import { valueIn } from "../settings/document.ts";
import { removeValue, setValue } from "../settings/jsonc_edit.ts";

export interface ActionOptions {
  readonly actions?: readonly string[];
  readonly ask?: readonly string[];
}

const isOn = (level: unknown): boolean => level === "ask" || level === "block";
const rulesIn = (text: string): Record<string, unknown>[] => [valueIn(text).rules ?? []].flat().map(fieldsOf);
const namesIn = (values: readonly string[]): string[] =>
  values.flatMap((value) => value.trim().split(/\s*,\s*/));

function groupsNamed(name: string): readonly Group[] {
  if (/^(recommended|all)$/i.test(name)) return GROUP_NAMES;
  const found = GROUP_NAMES.filter((group) => group === name.toLowerCase());
  if (found.length > 0) return found;
  const hint = didYouMean(name, [...GROUP_NAMES, "recommended", "all"]);
  throw new UsageError(
    `There is no group ${quoted(name)}.${hint}\nGroups: ${GROUP_NAMES.join(", ")}, recommended or all`,
  );
}

/** A group that blocks goes on blocking. */
export function withActions(text: string, { actions = [], ask = [] }: ActionOptions): string {
  for (const group of namesIn(actions).flatMap(groupsNamed)) {
    if (!isOn(fieldsOf(valueIn(text).groups)[group])) text = setValue(text, ["groups", group], "ask");
  }
  for (const command of ask.map((command) => command.trim())) {
    if (!isOneCommand(command)) {
      throw new UsageError(`--ask takes ${ONE_COMMAND}, such as "make deploy", not ${quoted(command)}.`);
    }
    const isListed = rulesIn(text).some((rule) =>
      rule.command === command && !rule.in && rule.action !== "off"
    );
    if (!isListed) text = setValue(text, ["rules", Infinity], { command });
  }
  return text;
}

/** Each value is a group, or a rule's id or command. `all` takes the rules too. */
export function withoutActions(text: string, values: readonly string[]): string {
  for (const value of values) {
    const isNamed = ({ id, command, tool }: Record<string, unknown>): boolean =>
      /^all$/i.test(value) || [id, command, tool].includes(value);
    const rules = rulesIn(text).flatMap((rule, index) => isNamed(rule) ? index : []);
    const groups = rules.length > 0 && !/^all$/i.test(value) ? [] : namesIn([value]).flatMap(groupsNamed);
    const on = groups.filter((group) => isOn(fieldsOf(valueIn(text).groups)[group]));
    if (on.length + rules.length === 0) throw new UsageError(`${quoted(value)} is not on.`);
    text = on.reduce((text, group) => setValue(text, ["groups", group], "off"), text);
    text = rules.reduceRight((text, index) => removeValue(text, ["rules", index]), text);
  }
  return text;
}
