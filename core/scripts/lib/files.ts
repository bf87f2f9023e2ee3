/** The scripts and packages that a command reaches on disk. */
import { fieldsOf, isObject, type JsonObject, tryParseJson } from "../../lib/json.ts";
import { dirname, resolve } from "../../lib/paths.ts";
import { literal, type Word } from "../../shell/word.ts";

/** The disk, as far as a program may read it. */
export interface Disk {
  mayRead(path: string): boolean;
  /** Undefined if there is no such file, or it is not text. */
  readText(path: string): string | undefined;
  list(dir: string): Deno.DirEntry[];
  /** The readable folders that `dir` may be, for a command that runs a script of this name there. */
  foldersFor(dir: Word, scriptName: string): string[];
  /** Reading never waits, so it is done again once this work is. Work with the same key is done once. */
  waitFor(key: unknown, work: () => Promise<unknown>): void;
}

/** Whether a name starts and ends as a pattern with `*` does. */
export function mayMatch(name: string, pattern: string): boolean {
  const [first, last] = [pattern.indexOf("*"), pattern.lastIndexOf("*")];
  if (first < 0) return name === pattern;
  return name.startsWith(pattern.slice(0, first)) && name.endsWith(pattern.slice(last + 1));
}

/** Every script that `deploy*.sh` may be, each in a subshell of its own. */
function readMatching(folder: string, pattern: string, disk: Disk): string | undefined {
  const names = disk.list(folder).map(({ name }) => name).filter((name) => mayMatch(name, pattern));
  const texts = names.map((name) => disk.readText(resolve(`${folder}/${name}`)));
  return texts.flatMap((text) => text === undefined ? [] : `( :\n${text}\n)`).join("\n") || undefined;
}

/** Reads the scripts that one command reaches. */
export class ScriptFiles {
  /** Where those so far were, since `$SCRIPT_DIR/lib.sh` is most likely beside one. */
  readonly #folders = new Set<string>();

  constructor(private readonly disk: Disk) {}

  read(path: Word): string | undefined {
    const [, globbed, pattern] = path.known ? [] : /^([^$*`]*)\/([^$/`*]*\*[^$/`]*)$/s.exec(path.text) ?? [];
    if (pattern !== undefined) {
      const [folder] = this.disk.foldersFor(literal(globbed || "/"), pattern);
      return folder && readMatching(folder, pattern, this.disk);
    }
    // Of a path such as `$ROOT/scripts/deploy.sh`, the part after the last unknown one.
    const parts = path.text.split("/");
    const cut = parts.slice(0, -1).findLastIndex((part) => path.known || /[$*)}]/.test(part)) + 1;
    const [dir, name] = [parts.slice(0, cut).join("/"), parts.slice(cut).join("/")];
    if (cut === 0 || (!path.known && /[$*]/.test(name))) return undefined;
    const folders = this.disk.foldersFor({ ...path, text: dir || "/" }, name);
    for (const folder of [...path.known ? [] : [...this.#folders].reverse(), ...folders]) {
      const text = this.disk.readText(resolve(`${folder}/${name}`));
      if (text === undefined) continue;
      this.#folders.add(dirname(resolve(folder, name)));
      return text;
    }
  }
}

export interface Package {
  readonly dir: string;
  readonly name?: unknown;
  readonly scripts: JsonObject;
}

let parse: ((text: string) => unknown) | undefined;

/** Bun allows comments and trailing commas. Few packages have any, so their parser is loaded at the first. */
function parseLoosely(text: string, disk: Disk): unknown {
  if (parse) return parse(text);
  disk.waitFor(parseLoosely, async () => ({ parse } = await import("../../deps/jsonc_parser.ts")));
}

export function packageIn(dir: string, disk: Disk): Package | undefined {
  const text = disk.readText(resolve(`${dir}/package.json`));
  if (text === undefined) return undefined;
  const { name, scripts } = fieldsOf(tryParseJson(text) ?? parseLoosely(text, disk));
  return { dir, name, scripts: isObject(scripts) ? scripts : {} };
}

/** The packages that hold a folder, the nearest first. */
export function packagesAbove(dir: string, disk: Disk): Package[] {
  const found: Package[] = [];
  for (; dir !== "/" && disk.mayRead(dir); dir = dirname(dir)) {
    const one = packageIn(dir, disk);
    if (one) found.push(one);
  }
  return found;
}
