/** The files that a call of an edit tool, or of any other but a shell, reads and writes. */
import { hunksOf, replacementsIn } from "../../clients/edited_text.ts";
import type { ToolCall } from "../../clients/lib/event.ts";
import { isKind } from "../../clients/tools.ts";
import { fieldsOf, isObject, stringsIn } from "../../lib/json.ts";
import { patchSections } from "../../lib/patch.ts";
import { ANCHORED, expandHome, isInside } from "../../lib/paths.ts";
import { MAX_PATH } from "../../lib/real_paths.ts";
import { literal, pathFrom } from "../../shell/word.ts";
import type { Change } from "../../shell/writes.ts";
import type { Found } from "../lib/act.ts";
import { discarding } from "../lib/discarding.ts";
import type { Machine } from "../lib/machine.ts";
import type { Target } from "../lib/targets.ts";

const WRITING_TOOL = /write|edit|patch|move|rename|delete|create|replace|append|update/i;
/** A client's own list of steps, in which a path is only a note. */
const TO_DO_TOOL = /^(todo_?write|write_todos|update_(plan|todo)|task_?(create|update))$/i;
const SEARCHING_TOOL = /grep|search|many/i;

function targetOf(name: string, machine: Machine, how: Partial<Target> = {}): Target {
  const [cwd, { home }] = [literal(machine.cwd), machine.host];
  const path = pathFrom(cwd, literal(expandHome(name.replace(/^file:\/\//, ""), home)));
  const target = machine.target({ path, deep: false, ...how }, cwd);
  // Any text may be taken for a path, such as "/" or "", so none stands for the whole home.
  return isInside(home, target.real) ? { ...target, deep: false } : target;
}

function byPatch(text: string, machine: Machine): Found[] {
  const isCutShort = !text.split("*** Begin Patch").slice(1).join().includes("*** End Patch");
  return patchSections(text).flatMap(({ paths, text }) =>
    paths.map((path, at): Found => ({
      kind: "write",
      change: paths.length > 1
        ? at === 0 ? "move away" : "move"
        : /^\s*\S+ Delete/.test(text)
        ? "remove"
        : "edit",
      targets: [targetOf(path, machine)],
      replacements: hunksOf(text),
      isCutShort,
    }))
  );
}

/** `mayWrite` says that the tool may write whatever its name shows. */
export function fileActsOf(call: ToolCall, machine: Machine, mayWrite: boolean = false): Found[] {
  const isOwn = call.readings.every(({ server }) => server === undefined);
  if (isKind(call, "shell") || (isOwn && TO_DO_TOOL.test(call.tool))) return [];
  const isEdit = isKind(call, "edit");
  // What a send or an edit says about a path is prose; only a whole value names a file.
  const values = isEdit
    ? []
    : stringsIn(call.input).filter((text) => text.length < MAX_PATH && !/\n/.test(text));
  const descends = SEARCHING_TOOL.test(call.tool);
  const read = values.map((name) =>
    targetOf(descends ? name.replace(/\/\*.*/, "") : name, machine, { descends })
  );
  const reads: Found[] = read.length > 0 ? [{ kind: "read", targets: read }] : [];
  if (!isEdit && !mayWrite && !WRITING_TOOL.test(call.tool)) return reads;

  const { file_path, filePath, path, notebook_path, patch, patchText, command, cmd, input } = fieldsOf(
    call.input,
  );
  const patched = stringsIn([patch, patchText, command, cmd, input, isObject(call.input) ? [] : call.input])
    .flatMap((text) => byPatch(text, machine));
  const named = stringsIn([file_path, filePath, path, notebook_path]);
  const verb = isEdit ? undefined : /(re)?move|rename|delete/i.exec(call.tool)?.[0].toLowerCase();
  const write = (change: Change, names: readonly string[]): Found[] =>
    names.length === 0 ? [] : [{
      kind: "write",
      change,
      targets: names.map((name) => targetOf(name, machine, { deep: verb !== undefined })),
      replacements: replacementsIn(call),
    }];
  const change = verb === undefined ? "edit" : /^(remove|delete)$/.test(verb) ? "remove" : "move away";
  // A server's relative path may be in a repository or a drive that is somewhere else.
  const removed = [...patched, ...write(change, named.filter((name) => isOwn || ANCHORED.test(name)))]
    .flatMap((act) => act.kind === "write" && act.change === "remove" ? act.targets : []);
  const isUnread = call.tool.endsWith("apply_patch") && patched.length === 0;
  return [
    ...reads,
    ...patched,
    ...write(change, named),
    ...removed.length > 0 ? [discarding({ of: "files", targets: removed, isRecursive: true })] : [],
    ...write("unknown", values.filter((value) => !named.includes(value))),
    ...isUnread ? [{ kind: "write", change: "edit", targets: [], isCutShort: true } as const] : [],
  ];
}
