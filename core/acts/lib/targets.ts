/** The files that an act reads or writes, with where their paths really lead. */
import type { RealPaths } from "../../lib/real_paths.ts";
import type { Word } from "../../shell/word.ts";
import type { Write } from "../../shell/writes.ts";

export interface Target extends Omit<Write, "change"> {
  /** The path with its links followed. If it is not known, this is only the folder that it starts with. */
  readonly real: string;
  /** The rest of a path that is not known, from the first name that has a wildcard or a variable. */
  readonly rest?: string;
  /** Whether `rest` starts with a variable, which may hold any path. */
  readonly mayBeAnywhere?: boolean;
  /** The link that the last name is, if the act goes through it. */
  readonly link?: string;
  /** Whether the act may go on to anything below the path, as a search does. */
  readonly descends?: boolean;
  /** If it takes only the files below the path whose names fit certain patterns: those. */
  readonly names?: readonly string[];
}

/** All the text that a line's commands spell out, and whether they write nothing else. Complete once it is read. */
export interface Spelled {
  text: string;
  isAll: boolean;
}

/** The names of `cwd` and `home` are only text, whatever characters they have. */
export function targetOf(
  { change: _, ...write }: Partial<Write> & Omit<Target, "real">,
  cwd: Word,
  home: string,
  paths: RealPaths,
): Target {
  const { text, known } = write.path;
  if (known) {
    const entry = paths.entryOf(text);
    const takesName = (write.deep || write.replacesLink) && !text.endsWith("/");
    const real = takesName ? entry : paths.of(text);
    return Object.assign(write, { real, link: real === entry ? undefined : entry });
  }
  const literals = [...cwd.known ? [cwd.text] : [], home];
  const from = Math.max(0, ...literals.map((dir) => text.startsWith(`${dir}/`) ? dir.length : 0));
  const cut = text.lastIndexOf("/", from + text.slice(from).search(/[*?[$`~{(]|$/));
  const [folder, rest] = [text.slice(0, Math.max(cut, 0)) || "/", text.slice(cut + 1)];
  const isFromCwd = folder === cwd.text || (!cwd.known && text.startsWith(cwd.text));
  return { ...write, real: paths.of(folder), rest, mayBeAnywhere: isFromCwd && /^[$`~]/.test(rest) };
}
