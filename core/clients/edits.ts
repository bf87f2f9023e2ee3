import { fieldsOf, stringsIn } from "../lib/json.ts";
import { patchSections } from "../lib/patch.ts";
import { allText, blocksOf, diffEdit, type Edit } from "./lib/transcript.ts";
import { CLIENTS } from "./mod.ts";

export const PATCH_TOOLS: readonly string[] = ["apply_patch", "functions.apply_patch"];

const EDIT_TOOLS = new Set(CLIENTS.flatMap(({ builtinTools }) => builtinTools.edit));
export const WRITING_TOOLS: readonly string[] = [...EDIT_TOOLS].filter((tool) => !PATCH_TOOLS.includes(tool));

export function editsOf(tool: string, input: unknown): Edit[] {
  if (PATCH_TOOLS.includes(tool)) {
    return stringsIn(input).flatMap(patchSections).map(({ paths, text }) => diffEdit(paths.at(-1)!, text));
  }
  if (!WRITING_TOOLS.includes(tool)) return [];
  const { file_path, notebook_path, path, edits } = fieldsOf(input);
  return [fieldsOf(input), ...blocksOf(edits)].map((edit) => ({
    path: allText(file_path ?? notebook_path ?? path),
    removed: allText([edit.old_string, edit.old_str]),
    added: allText([edit.new_string, edit.new_str, edit.content, edit.file_text, edit.new_source]),
  }));
}
