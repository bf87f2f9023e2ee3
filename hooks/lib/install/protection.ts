/** Installed copies, which the next install overwrites, and where each comes from. */
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { editedFiles, isKind } from "../../../core/clients/tools.ts";
import type { Host } from "../../../core/lib/host.ts";
import { textOf } from "../../../core/lib/json.ts";
import { dirname, expandHome, isInside, resolve } from "../../../core/lib/paths.ts";
import { quoted } from "../../../core/lib/text.ts";
import { block, type Objection, type Verdict } from "../../../core/verdict.ts";
import { MAX_PATH, tryRead } from "./real_paths.ts";

/** Where skills are installed: each client's own folder, and the one that they share. */
export const skillRoots = (
  host: Host,
): string[] => [...standardFiles(CLIENTS, "skills", host), "~/.agents/skills"];

const SOURCE_FIELDS = ["installed_by", "source_repo", "source_path", "source_commit"];
const MAX_NOTE_BYTES = 64 * 1024;

export const placed = (paths: readonly string[], { home }: Host): string[] =>
  paths.map((path) => resolve(expandHome(path, home)));

/** A small regular file's text. A link is not followed, since it could lead to a secret or a device. */
export function smallFile(path: string, limit: number = MAX_NOTE_BYTES): string | undefined {
  const info = tryRead(() => Deno.lstatSync(path));
  return info?.isFile && info.size <= limit
    ? tryRead(() => new TextDecoder().decode(Deno.readFileSync(path)))
    : undefined;
}

/** What the nearest `.source.json` below the root says, if it says all of it. */
function sourceOf(path: string, root: string): string | undefined {
  for (let dir = path.slice(0, MAX_PATH); dir !== root && isInside(dir, root); dir = dirname(dir)) {
    if (!tryRead(() => Deno.lstatSync(`${dir}/.source.json`))) continue;
    const note = tryRead(() => JSON.parse(smallFile(`${dir}/.source.json`)!));
    const values = SOURCE_FIELDS.map((field) => textOf(note?.[field])?.replace(/[\p{Cc}\p{Cf}]/gu, ""));
    return values.every(Boolean)
      ? SOURCE_FIELDS.map((field, index) => `${field} ${quoted(values[index]!)}`).join(", ")
      : undefined;
  }
}

export function denial(path: string, { why, next }: Omit<Objection, "what">): Verdict {
  return block([], { what: `a change to ${quoted(path, 400)}`, why, next, cause: "installed_copy" });
}

export function installedCopy(path: string, root?: string): Verdict {
  const source = root && sourceOf(path, root);
  return denial(path, {
    why:
      "That is an installed copy, or holds one. The next install overwrites it, and its source never learns of the change.",
    next: source
      ? `change the source and install again. Its .source.json says: ${source}.`
      : "find its source, change that and install again. Its owner is unknown, so ask the user if you cannot find it. A skill of their own can be edited once it is kept elsewhere and linked to from here.",
  });
}

/** The files that a call of an edit tool, or of another that says it writes, would change. */
export function editTargets(call: ToolCall, host: Host): string[] {
  const writes = isKind(call, "edit") ||
    (!isKind(call, "shell") && /write|edit|patch|create|delete|move/i.test(call.readings.at(-1)?.name ?? ""));
  return writes ? editedFiles(call, host.home) : [];
}
