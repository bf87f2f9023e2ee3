/** The files and repositories that a reading may look at. A program that may read less sees less. */
import type { Location, LocationInfo } from "../../git/reader/protocol.ts";
import { isAbsent, isOutsideGrant, LimitError, Refusal } from "../../lib/errors.ts";
import { mayRead } from "../../lib/files.ts";
import type { Host } from "../../lib/host.ts";
import { followLinks, isInside, resolve } from "../../lib/paths.ts";
import { MAX_PATH, RealPaths } from "../../lib/real_paths.ts";
import { quoted } from "../../lib/text.ts";
import type { Disk } from "../../scripts/lib/files.ts";
import type { Word } from "../../shell/word.ts";
import { type Target, targetOf } from "./targets.ts";

const MAX_SCRIPT_BYTES = 1024 * 1024;
/** Each costs a few runs of git. */
const MAX_QUESTIONS = 500;

/** Any other name is worth a question to git, in case its folder is a link into one that may be read. */
const ROUTINE =
  /^((test|build|lint|check|typecheck|format|fmt|dev|start|watch|clean|install|prepare)([:_. -].*)?|.*\.(?!sh$|bash$)\w+)$/;

/** What the owner's config adds to a reading. */
export interface Listed {
  /** The sites, any of which a folder that is not known may be. */
  readonly folders: readonly string[];
  /** The first words of the commands that put one live. */
  readonly commands: readonly string[];
}

/** The result, or undefined where the command would fail to open the path too. */
function unlessUnopenable<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    const { PermissionDenied, FilesystemLoop } = Deno.errors;
    const isHopeless = isAbsent(error) || isOutsideGrant(error) || error instanceof PermissionDenied ||
      error instanceof FilesystemLoop || /name too long|\bNUL\b/i.test(String(error));
    if (isHopeless) return undefined;
    throw error;
  }
}

/** A shell skips NULs, and takes a file for a binary only if it starts with one in its code. */
function scriptIn(bytes: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(bytes);
  return /^[^#\n]*/.exec(text)![0].includes("\0") ? undefined : text.replaceAll("\0", "");
}

export class Machine implements Disk {
  /** The text of each file that has been read. */
  readonly texts: Map<string, string | undefined> = new Map();
  readonly #waits = new Map<unknown, () => Promise<unknown>>();
  /** The questions for git that have no answer yet, and whether an act may hide behind each. */
  readonly questions: Map<string, { readonly location: Location; readonly mayHideAct: boolean }> = new Map();
  readonly answers: Map<string, LocationInfo> = new Map();
  readonly #paths: RealPaths;

  /** Unless it `readsFiles`, it touches no disk. `cwd` is where the call starts. */
  constructor(
    readonly host: Host,
    readonly cwd: string,
    readonly listed: Listed,
    private readonly readsFiles: boolean,
    paths?: RealPaths,
  ) {
    this.#paths = paths ?? new RealPaths(readsFiles ? host : { links: host.links, readable: [] });
  }

  target(named: Omit<Target, "real">, cwd: Word): Target {
    return targetOf(named, cwd, this.host.home, this.#paths);
  }

  mayRead(path: string): boolean {
    return this.readsFiles && path.length < MAX_PATH && !path.includes("\0") &&
      mayRead(resolve(path), this.host);
  }

  readText(path: string): string | undefined {
    if (!this.mayRead(path)) return undefined;
    if (!this.texts.has(path)) {
      const info = unlessUnopenable(() => Deno.statSync(path));
      const bytes = info?.isFile && info.size <= MAX_SCRIPT_BYTES &&
        unlessUnopenable(() => Deno.readFileSync(path));
      this.texts.set(path, bytes ? scriptIn(bytes) : undefined);
    }
    return this.texts.get(path);
  }

  list(dir: string): Deno.DirEntry[] {
    return this.mayRead(dir) && unlessUnopenable(() => [...Deno.readDirSync(dir)]) || [];
  }

  /** Undefined if that cannot be told. */
  isDirectory(dir: string): boolean | undefined {
    if (!this.mayRead(dir)) return this.inspect({ dir })?.exists;
    return unlessUnopenable(() => Deno.statSync(dir).isDirectory) ?? false;
  }

  /** Undefined if that cannot be told. */
  exists({ text, known }: Word): boolean | undefined {
    return known && this.mayRead(text) ? !!unlessUnopenable(() => Deno.lstatSync(text)) : undefined;
  }

  /** Whether a file with something in it is there, or may be in a folder that is denied. A folder counts `withFolders`. */
  holdsData({ text, known }: Word, withFolders: boolean = false): boolean {
    if (!known || !this.mayRead(text)) return known && text.length < MAX_PATH && this.mayRead("/");
    const info = unlessUnopenable(() => Deno.statSync(text));
    return !!info && (info.isDirectory ? withFolders : info.size > 0);
  }

  /** Whether a path is known to have no symlink in it. */
  isReal(path: string): boolean {
    return this.mayRead(path) && unlessUnopenable(() => Deno.realPathSync(path)) === path;
  }

  waitFor(key: unknown, work: () => Promise<unknown>): void {
    this.#waits.set(key, work);
  }

  /** Does the work that the last reading asked for, and says whether there was any. */
  async waited(): Promise<boolean> {
    const work = [...this.#waits.values()].map((start) => start());
    this.#waits.clear();
    return (await Promise.all(work)).length > 0;
  }

  /** What git says of a place, once it has been asked. Reading never waits, so the call is then read again. */
  inspect(location: Location, mayHideAct: boolean = false): LocationInfo | undefined {
    const key = JSON.stringify([location.dir, location.gitDir, location.workTree]);
    if (this.answers.has(key) || key.length > 3 * MAX_PATH) return this.answers.get(key);
    if (mayHideAct || !this.questions.has(key)) this.questions.set(key, { location, mayHideAct });
    if (mayHideAct && this.questions.size + this.answers.size > MAX_QUESTIONS) {
      throw new LimitError(`the command names more folders than the limit of ${MAX_QUESTIONS}; split it up`);
    }
  }

  foldersFor(dir: Word, scriptName: string): string[] {
    const { folders } = this.listed;
    if (!dir.known) return [...new Set([...folders, resolve(this.cwd)])].filter((one) => this.mayRead(one));
    if (this.mayRead(dir.text)) return [resolve(dir.text)];
    if (!this.readsFiles || folders.length === 0) return [];
    const real = (path: string): string => followLinks(resolve(path), this.host.links);
    const site = folders.find((folder) => isInside(real(dir.text), real(folder)));
    if (site !== undefined && !this.mayRead(site)) {
      const name = quoted(site, Infinity);
      throw new Refusal(`it was built before ${name} became a site; rebuild with: ${this.host.rebuild}`);
    }
    const isRoutine = ROUTINE.test(scriptName) && !/deploy|publish|release|ship|push/i.test(scriptName);
    if (isRoutine || /\/(\.bin|\.?venv\/bin)$/.test(dir.text)) return [];
    const { repository, prefix = "" } = this.inspect({ dir: dir.text }, true) ?? {};
    return [repository?.root ? resolve(repository.root, prefix) : real(dir.text)].filter((one) =>
      this.mayRead(one)
    );
  }
}
