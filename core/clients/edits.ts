import { patchSections } from "../lib/patch.ts";
import { fieldsOf, stringsIn } from "../lib/json.ts";
import { allText, blocksOf, type Edit } from "./lib/transcript.ts";

export const WRITING_TOOLS: readonly string[] = [
  "Write",
  "Edit",
  "MultiEdit",
  "NotebookEdit",
  "write_file",
  "replace",
];
export const PATCH_TOOLS: readonly string[] = ["apply_patch", "functions.apply_patch"];

/** Unchanged lines were there before, so they count with the removed ones. */
export function diffEdit(path: string, diff: string): Edit {
  const marked = (marks: string): string =>
    diff.split("\n").filter((line) => line !== "" && marks.includes(line[0])).map((line) => line.slice(1))
      .join("\n");
  return { path, removed: marked("- "), added: marked("+") };
}

function patchEdits(patch: string): Edit[] {
  return patchSections(patch).map(({ paths, text }) => diffEdit(paths.at(-1)!, text));
}

export function editsOf(tool: string, input: unknown): Edit[] {
  if (PATCH_TOOLS.includes(tool)) return stringsIn(input).flatMap(patchEdits);
  if (!WRITING_TOOLS.includes(tool)) return [];
  const { file_path, notebook_path, edits } = fieldsOf(input);
  return [fieldsOf(input), ...blocksOf(edits)].map(({ old_string, new_string, content, new_source }) => (
    {
      path: allText(file_path ?? notebook_path),
      removed: allText(old_string),
      added: allText([new_string, content, new_source]),
    }
  ));
}
