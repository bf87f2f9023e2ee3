/** The protected files that a call reaches by naming them. */
import type { ToolCall } from "../clients/lib/event.ts";
import { directoryOf, editedFiles, isKind } from "../clients/tools.ts";
import type { Host } from "../lib/host.ts";
import { stringsIn } from "../lib/json.ts";
import { expandHome, followLinks, isInside, resolve } from "../lib/paths.ts";
import type { Area } from "./areas.ts";

const WRITING_TOOL = /write|edit|move|rename|delete|remove|create|replace|append|update/i;
const SEARCHING_TOOL = /grep|search|many/i;

/** The real path of a file that a call names. */
export function pathNamed(name: string, call: ToolCall, { home, links }: Host): string {
  return followLinks(
    resolve(directoryOf(call, home), expandHome(name.replace(/^file:\/\//, ""), home)),
    links,
  );
}

export function pathsNamedBy(call: ToolCall, host: Host): string[] {
  // What a send or an edit says about a path is prose; only a whole value names a file.
  const named = isKind(call, "edit")
    ? editedFiles(call, host.home)
    : stringsIn(call.input).filter((text) => text.length < 4096 && !text.includes("\n"));
  return named.map((name) => pathNamed(name, call, host));
}

export const mayWrite = (call: ToolCall): boolean => isKind(call, "edit") || WRITING_TOOL.test(call.tool);

/** For a call that names its files. */
export function reachesByPath(call: ToolCall, { paths, above }: Area, host: Host): boolean {
  return pathsNamedBy(call, host).some((path) =>
    paths.some((own) => isInside(path, own)) || (mayWrite(call) && above.includes(path)) ||
    (SEARCHING_TOOL.test(call.tool) && above.includes(path.replace(/\/\*.*/, "")))
  );
}
