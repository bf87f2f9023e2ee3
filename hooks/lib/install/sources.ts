/** Where an installed copy came from, as its installer noted in `.source.json`. */
import { textOf } from "../../../core/lib/json.ts";
import { dirname, isInside } from "../../../core/lib/paths.ts";
import { isVisible, MAX_PATH, tryRead } from "../../../core/lib/real_paths.ts";
import { quoted } from "../../../core/lib/text.ts";
import { fits } from "../../../core/lib/wildcards.ts";

const SOURCE_FIELDS = ["installed_by", "source_repo", "source_path", "source_commit"];

const MAX_NOTE_BYTES = 64 * 1024;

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
    if (!isVisible(`${dir}/.source.json`)) continue;
    const note = tryRead(() => JSON.parse(smallFile(`${dir}/.source.json`)!));
    const values = SOURCE_FIELDS.map((field) => textOf(note?.[field])?.replace(/[\p{Cc}\p{Cf}]/gu, ""));
    return values.every(Boolean)
      ? SOURCE_FIELDS.map((field, index) => `${field} ${quoted(values[index]!)}`).join(", ")
      : undefined;
  }
}

/** Whether a path, which may have wildcards, is or holds a skill of the root's whose source is known. */
export function holdsSourced(path: string, root: string): boolean {
  const [pattern = "*"] = isInside(root, path) ? [] : path.slice(root.length + 1).split("/");
  return /[*?[]/.test(pattern) && (tryRead(() => [...Deno.readDirSync(root)]) ?? [])
    .some(({ name }) => fits(name, pattern) && sourceOf(`${root}/${name}`, root));
}
