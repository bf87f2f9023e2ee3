/** What a call of an edit tool makes of a file's text, whichever client sent it. */
import { fieldsOf } from "../lib/json.ts";
import type { ToolCall } from "./lib/event.ts";

/** Text and what takes its place. Without `old`, that is the whole file. */
export interface Replacement {
  readonly old?: string;
  readonly new: string;
}

/** The replacements in one file of a patch; undefined if that removes or moves the file. */
export function hunksOf(section: string): Replacement[] | undefined {
  if (/^[ \t]*\*\*\* (Delete File|Move to): /m.test(section)) return undefined;
  const edits = section.split(/^@@.*$/m).map((hunk) => {
    const lines = hunk.split("\n").filter((line) => /^[ +-]/.test(line));
    const side = (other: string): string =>
      lines.filter((line) => line[0] !== other).map((line) => line.slice(1)).join("\n");
    return { old: side("+"), new: side("-") };
  });
  const isNew = /^[ \t]*\*\*\* Add File: /.test(section);
  return isNew ? [{ new: edits[0].new }] : edits.filter((edit) => edit.old !== edit.new);
}

/** The replacements that a call's arguments give, if they do. */
export function replacementsIn({ input }: ToolCall): Replacement[] | undefined {
  const fields = fieldsOf(input);
  const { file_text, content = file_text, edits = [fields] } = fields;
  if (typeof content === "string") return [{ new: content }];
  const pairs = [edits].flat().map(fieldsOf).map((edit) => ({
    old: edit.old_string ?? edit.oldText ?? edit.old_str ?? edit.oldString,
    new: edit.new_string ?? edit.newText ?? edit.new_str ?? edit.newString,
  }));
  const isText = (pair: { old: unknown; new: unknown }): pair is Required<Replacement> =>
    typeof pair.old === "string" && typeof pair.new === "string";
  return pairs.every(isText) ? pairs : undefined;
}

/**
 * The texts that may result: with the first match of each replaced, and with every match. Undefined if one has no
 * exact match, since some tools then look for a near one.
 */
export function editedTexts(before: string, replacements: readonly Replacement[]): string[] | undefined {
  const results = (["replace", "replaceAll"] as const).map((method) =>
    replacements.reduce<string | undefined>((text, { old, new: added }) => {
      if (old === undefined || text === undefined) return old === undefined ? added : undefined;
      // A patch with no context adds to the end.
      if (old === "") return `${text}\n${added}`;
      return text.includes(old) ? text[method](old, () => added) : undefined;
    }, before.replaceAll("\r\n", "\n"))
  );
  return results.every((text) => text !== undefined) ? results : undefined;
}
