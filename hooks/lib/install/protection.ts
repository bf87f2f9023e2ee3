/** Installed copies, which the next install overwrites, and where each comes from. */
import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import { textOf } from "../../../core/lib/json.ts";
import { dirname, expandHome, isInside, resolve } from "../../../core/lib/paths.ts";
import type { PlaceKind, ProtectedPlace } from "../../../core/lib/protected_place.ts";
import { MAX_PATH, tryRead } from "../../../core/lib/real_paths.ts";
import { quoted } from "../../../core/lib/text.ts";
import { fits } from "../../../core/lib/wildcards.ts";
import { block, type Objection, type Verdict } from "../../../core/verdict.ts";

/** Where skills are installed: each client's own folder, and the one that they share. */
export const skillRoots = (
  host: Host,
): string[] => [...standardFiles(CLIENTS, "skills", host), "~/.agents/skills"];

const SOURCE_FIELDS = ["installed_by", "source_repo", "source_path", "source_commit"];
const MAX_NOTE_BYTES = 64 * 1024;

export const placed = (kind: PlaceKind, paths: readonly string[], { home }: Host): ProtectedPlace[] =>
  paths.map((path) => ({ kind, path: resolve(expandHome(path, home)) }));

/** What doctor shows of an install guard. */
export const rootsIn = (places: readonly ProtectedPlace[]): { protected_roots: string[] } => ({
  protected_roots: places.filter(({ kind }) => kind === "installed folder").map(({ path }) => path),
});

/** A small regular file's text. A link is not followed, since it could lead to a secret or a device. */
export function smallFile(path: string, limit: number = MAX_NOTE_BYTES): string | undefined {
  const info = tryRead(() => Deno.lstatSync(path));
  return info?.isFile && info.size <= limit
    ? tryRead(() => new TextDecoder().decode(Deno.readFileSync(path)))
    : undefined;
}

/** What the nearest `.source.json` below the root says, if it says all of it. */
export function sourceOf(path: string, root: string): string | undefined {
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

/** Whether a path, which may have wildcards, is or holds a skill of the root's whose source is known. */
export function holdsSourced(path: string, root: string): boolean {
  const [pattern = "*"] = isInside(root, path) ? [] : path.slice(root.length + 1).split("/");
  return /[*?[]/.test(pattern) && (tryRead(() => [...Deno.readDirSync(root)]) ?? [])
    .some(({ name }) => fits(name, pattern) && sourceOf(`${root}/${name}`, root));
}

export function installedCopy(path: string, source?: string): Verdict {
  return denial(path, {
    why:
      "That is an installed copy, or holds one. The next install overwrites it, and its source never learns of the change.",
    next: source
      ? `change the source and install again. Its .source.json says: ${source}.`
      : "change its source and install again. Ask the owner if you cannot find that.",
  });
}

/** What both install guards declare of their blocks and questions. */
export const INSTALL_RULES = {
  rules: ["instructions", "new-skill"],
  causes: {
    installed_copy: "it would change an installed copy",
    new_skill: "it would make a skill that nothing installed",
    instructions: "it would change a skill or instructions",
  },
};
