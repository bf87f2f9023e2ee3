/** Everything that the artifact guard protects, and the denial for a write to it. */
import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import { basename, dirname, isInside } from "../../../core/lib/paths.ts";
import { namesPath } from "../../../core/protection/areas.ts";
import type { Word } from "../../../core/shell/word.ts";
import type { Verdict } from "../../../core/verdict.ts";
import type { Options } from "../../config/schema.ts";
import { holdsSkills, newSkillAt } from "../../lib/install/new_skills.ts";
import { denial, installedCopy, placed, skillRoots, smallFile } from "../../lib/install/protection.ts";
import { RealPaths, tryRead } from "../../lib/install/real_paths.ts";

// With every program in it, a manifest is 50 KB even under a short home.
const MAX_MANIFEST_BYTES = 1024 * 1024;

/** The protected places, each as it is spelled and as the disk has it. */
interface Places {
  readonly installed: readonly string[];
  readonly realRoots: readonly string[];
}

interface Manifest {
  readonly programs?: Record<string, { readonly stamp?: unknown } | undefined>;
}

function isOnlyImport(path: string): boolean {
  return CLIENTS.some(({ files: { instructions, instructionsImport } }) =>
    instructionsImport && basename(path) === instructions && smallFile(path)?.trim() === instructionsImport
  );
}

/** What a write takes: a file's content, its name even if that is a link, or the name and all below it. */
export type Extent = "content" | "name" | "tree";

/** A variable that moves a client's folder stands for the usual one. */
const CLIENT_VARIABLES = new Map(CLIENTS.map(({ home }) => [home.variable, home.standard.replace("~/", "")]));

/** Remembers what it has seen of the disk, so it serves one call. */
export class Artifacts {
  readonly home: string;
  readonly roots: readonly string[];
  readonly #files: readonly string[];
  readonly #manifests = new Map<string, Manifest | undefined>();
  #resolved?: Places;

  constructor({ roots, files }: Options, host: Host, readonly paths: RealPaths = new RealPaths()) {
    this.home = host.home;
    this.roots = placed(roots ?? skillRoots(host), host);
    this.#files = placed(files ?? ["~/AGENTS.md", ...standardFiles(CLIENTS, "instructions", host)], host);
  }

  get #places(): Places {
    if (this.#resolved) return this.#resolved;
    const spellings = (paths: readonly string[]): string[] =>
      paths.flatMap((path) => [path, this.paths.entryOf(path)]);
    const realRoots = this.roots.map((root) => this.paths.of(root));
    // A link's own target is the source, so a single file is protected under its installed name only.
    const installed = [...new Set([...spellings([...this.roots, ...this.#files]), ...realRoots])];
    return this.#resolved = { installed, realRoots };
  }

  /** Each protected place, in both its spellings. */
  get places(): readonly string[] {
    return this.#places.installed;
  }

  #manifestIn(dir: string): Manifest | undefined {
    if (!this.#manifests.has(dir)) {
      const text = smallFile(`${dir}/manifest.json`, MAX_MANIFEST_BYTES);
      this.#manifests.set(dir, text === undefined ? undefined : tryRead(() => JSON.parse(text)) ?? {});
    }
    return this.#manifests.get(dir);
  }

  /** A program, or its runtime, in any folder that a build wrote to. */
  #isBuiltProgram(path: string): boolean {
    // Those that setup keeps are put to the owner.
    if (isInside(path, this.paths.of(`${this.home}/.gatehouse/bin`))) return false;
    const [, dir] = /^(.*)\/gatehouse-runtime(\/|$)/s.exec(path) ?? [];
    if (dir !== undefined) return this.#manifestIn(dir) !== undefined;
    return this.#manifestIn(dirname(path))?.programs?.[basename(path)]?.stamp !== undefined;
  }

  /** Whether a text that cannot be resolved names one of them. */
  isNamedIn(source: string): boolean {
    const text = source.replace(/[{}"']/g, "").replace(
      /\$(\w+)/g,
      (whole, name) => CLIENT_VARIABLES.get(name) ?? whole,
    );
    return this.places.some((path) => namesPath(text, path, this.home));
  }

  /** The folder of the skill that a write to this path would make. */
  newSkillAt(path: string, mayBeFolder: boolean): string | undefined {
    const roots = this.roots.filter(holdsSkills).map((root) => this.paths.of(root));
    return newSkillAt(this.paths.of(path), roots, mayBeFolder);
  }

  isRoot(path: string): boolean {
    return this.#places.realRoots.includes(this.paths.of(path));
  }

  /** The denial for copying what a folder holds into another, if a name that `isCopied` lands on a protected place. */
  denialOfMerge(from: Word, into: string, isCopied: (name: string) => boolean): Verdict | undefined {
    const real = this.paths.of(into);
    const isThere = (path: string): boolean => tryRead(() => Deno.lstatSync(path)) !== undefined;
    // A folder that cannot be seen yet may hold anything. The home takes too many copies to doubt each.
    const mayHoldAnything = !(from.known && isThere(from.text)) && !isInside(this.paths.of(this.home), real);
    const hit = this.places.filter((place) => isInside(place, real) && place !== real).find((place) => {
      const below = place.slice(real.length);
      return isCopied(below.split("/")[1]) && (mayHoldAnything || isThere(from.text + below));
    });
    return this.denialOf(hit ?? into, "content");
  }

  denialOf(path: string, extent: Extent): Verdict | undefined {
    const [entry, isWhole] = [this.paths.entryOf(path), extent === "tree"];
    const real = extent !== "content" && !path.endsWith("/") ? entry : this.paths.of(path);
    const touches = (place: string): boolean =>
      isInside(real, place) || entry === place || (isWhole && isInside(place, real));
    const { installed, realRoots } = this.#places;
    if (this.#isBuiltProgram(real)) {
      return denial(real, {
        why: "That is one of Gatehouse's own programs, which only the owner changes.",
        next: "tell the owner what change you suggest. `gatehouse build` rebuilds the programs.",
      });
    }
    if (installed.some(touches)) return installedCopy(real, realRoots.find((root) => isInside(real, root)));
    if (isOnlyImport(real)) {
      return denial(real, {
        why: "It only imports AGENTS.md, so that every client reads the same instructions.",
        next: "change the AGENTS.md beside it.",
      });
    }
  }
}
