/** Keeps an agent from changing Gatehouse's own files, and from reading or releasing what is held. */
import type { ToolCall } from "../clients/lib/event.ts";
import { directoryOf, editedFiles, isKind } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import { fieldsOf, stringsIn } from "../lib/json.ts";
import { expandHome, followLinks, isInside, resolve } from "../lib/paths.ts";
import type { Area, Intrusion } from "./areas.ts";

const WRITING_TOOL = /write|edit|move|rename|delete|remove|create|replace|append|update/i;
const SEARCHING_TOOL = /grep|search|many/i;

/** For a call that names its files. */
export function intrusionByPath(call: ToolCall, areas: readonly Area[], host: Host): Intrusion | undefined {
  const isEdit = isKind(call, "edit");
  const writes = isEdit || WRITING_TOOL.test(call.tool);
  // What a send or an edit says about a path is prose; only a whole value names a file.
  const named = isEdit
    ? editedFiles(call, host.home)
    : stringsIn(call.input).filter((text) => text.length < 4096 && !text.includes("\n"));
  const start = directoryOf(call, host.home);
  for (const name of named) {
    const path = followLinks(
      resolve(start, expandHome(name.replace(/^file:\/\//, ""), host.home)),
      host.links,
    );
    const area = areas.find(({ paths, folder, above = [], isHidden }) =>
      ((writes || isHidden) && paths.some((own) => isInside(path, own))) ||
      (writes && [folder, ...above].includes(path)) ||
      (isHidden && SEARCHING_TOOL.test(call.tool) && above.includes(path.replace(/\/\*.*/, "")))
    );
    if (area) return { area, path };
  }
}

/** Where a call of any tool reaches one of these areas. An MCP tool may run a command too. */
export async function intrusionBy(
  call: ToolCall,
  areas: readonly Area[],
  host: Host,
): Promise<Intrusion | undefined> {
  const { command, cmd } = fieldsOf(call.input);
  const isShell = isKind(call, "shell");
  const runsCommand = isShell || (!isKind(call, "edit") && typeof (command ?? cmd) === "string");
  const found = runsCommand
    ? await (await import("./shell.ts")).intrusionByShell(call, areas, host)
    : undefined;
  return found ?? (isShell ? undefined : intrusionByPath(call, areas, host));
}
