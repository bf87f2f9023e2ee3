/** The install guards' decision on the writes that reach their places. */
import { type Act, type ActOf, ofKind } from "../../../core/acts/lib/act.ts";
import type { Target } from "../../../core/acts/lib/targets.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import { basename, comparable, dirname, isInside } from "../../../core/lib/paths.ts";
import type { ProtectedPlace } from "../../../core/lib/protected_place.ts";
import { isVisible, RealPaths, tryRead } from "../../../core/lib/real_paths.ts";
import { failure } from "../../../core/program/handler.ts";
import { type Reach, reaches } from "../../../core/protection/reach.ts";
import { block, type Verdict } from "../../../core/verdict.ts";
import type { Options } from "../../config/schema.ts";
import { denial, installedCopy } from "./denials.ts";
import { holdsSkills, newSkillAt, newSkillVerdict } from "./new_skills.ts";
import { holdsSourced, smallFile, sourceOf } from "./sources.ts";
import { unsourcedVerdict } from "./unsourced.ts";

// With every program in it, a manifest is 50 KB even under a short home.
const MAX_MANIFEST_BYTES = 1024 * 1024;
const PLACES_FILES = ["copy", "link", "move"];
const INSTALLER = /(^|[^a-z])((re)?install|sync|link|setup|bootstrap)[^/]*$/i;

const UNREADABLE: Verdict = block([], {
  what: "a command that may change an installed copy",
  why: "It names a protected place, and what it writes cannot be worked out.",
  next: "write it with literal paths. To change an installed copy, change its source and install again.",
  cause: "unreadable_command",
});

const isOnlyImport = (path: string): boolean =>
  CLIENTS.some(({ files: { instructionsImport: text } }) => text && smallFile(path)?.trim() === text);

/** Judges the writes of one call that reach a protected place. */
class InstallRules {
  readonly #paths: RealPaths;
  readonly #roots: readonly { readonly real: string; readonly holdsSkills: boolean }[];
  readonly #manifests = new Map<string, { programs?: Record<string, { stamp?: unknown }> } | undefined>();

  constructor(
    places: readonly ProtectedPlace[],
    private readonly options: Options,
    private readonly host: Host,
  ) {
    this.#paths = new RealPaths(host);
    this.#roots = places.filter(({ kind }) => kind === "installed folder")
      .map(({ path }) => ({ real: this.#paths.of(path), holdsSkills: holdsSkills(path) }));
  }

  #isInside(path: string, root: string): boolean {
    return isInside(comparable(path, this.host), comparable(root, this.host));
  }

  /** A program, or its runtime, in any folder that a build wrote to. Those that setup keeps are put to the owner. */
  #isBuiltProgram(path: string): boolean {
    if (this.#isInside(path, this.#paths.of(`${this.host.home}/.gatehouse/bin`))) return false;
    const [isRuntime, dir = dirname(path)] = /^(.*)\/gatehouse-runtime(\/|$)/s.exec(path) ?? [];
    if (!this.#manifests.has(dir)) {
      const text = smallFile(`${dir}/manifest.json`, MAX_MANIFEST_BYTES);
      this.#manifests.set(dir, text === undefined ? undefined : tryRead(() => JSON.parse(text)) ?? {});
    }
    const manifest = this.#manifests.get(dir);
    return (isRuntime ? manifest : manifest?.programs?.[basename(path)]?.stamp) !== undefined;
  }

  /** Whether copying what a folder holds into `real` brings something to a place below that. */
  #isCopiedTo(place: string, { from, real }: Target): boolean {
    // A folder that cannot be seen yet may hold anything. The home takes too many copies to doubt each.
    if (from!.known && isVisible(from!.text)) return isVisible(from!.text + place.slice(real.length));
    return !this.#isInside(this.#paths.of(this.host.home), real);
  }

  /** The block, or else the path to ask the owner about. */
  objectionTo({ act, place, target, isGuess }: Reach): Verdict | string | undefined {
    if (!target && act.kind === "write") {
      const cause = "the patch is incomplete, so the files that it changes are not known";
      return failure("installed-artifact-guard", cause);
    }
    if (!target || isGuess) return UNREADABLE;
    const { real, rest, from, names } = target;
    if (place.kind === "built" && rest === undefined && this.#isBuiltProgram(real)) {
      return denial(real, {
        why: "That is one of Gatehouse's own programs, which only the owner changes.",
        next: "tell the owner what change you suggest. `gatehouse build` rebuilds the programs.",
      });
    }
    if (place.kind === "import" && rest === undefined && isOnlyImport(real)) {
      return denial(real, {
        why: "It only imports AGENTS.md, so that every client reads the same instructions.",
        next: "change the AGENTS.md beside it.",
      });
    }
    const isAbove = !this.#isInside(real, place.path);
    if (!place.kind.startsWith("installed") || (from && isAbove && !this.#isCopiedTo(place.path, target))) {
      return undefined;
    }
    const path = isAbove && (from || rest || names) ? place.path : rest ? `${real}/${rest}` : real;
    // The owner lists a place because an installer fills it.
    if (place.kind === "installed file") return this.options.files ? installedCopy(path) : path;
    const root = this.#paths.of(place.path);
    const source = sourceOf(path, root);
    const isCopy = source || this.options.roots || holdsSourced(isInside(path, root) ? path : root, root);
    return isCopy ? installedCopy(path, source) : path;
  }

  /** The folder of the skill that a write would make, or "" if it names the skills folder, as a copy into that does. */
  skillMadeBy({ change, command }: ActOf<"write">, target: Target): string | undefined {
    const mayBeFolder = change === "make folder" || PLACES_FILES.includes(change);
    const isMade = mayBeFolder || change === "edit" || change === "set mode";
    if (!isMade || !(target.path.known || target.only)) return undefined;
    const real = this.#paths.of(target.real);
    const isIntoRoot = mayBeFolder && !target.deep && !target.replacesLink &&
      command?.words.every(({ known }) => known) && this.#roots.some((root) => root.real === real);
    const roots = this.#roots.filter((root) => root.holdsSkills).map((root) => root.real);
    return isIntoRoot ? "" : newSkillAt(real, roots, mayBeFolder);
  }
}

/**
 * The reaches that no installer makes. To install again is the way to change an installed copy, so a saved script or
 * task is left alone if it puts files there, or is named for that.
 */
function outsideInstallers(all: readonly Reach[]): Reach[] {
  const isInstalled = ({ place }: Reach): boolean => place.kind.startsWith("installed");
  const installers = new Set(
    all.filter(isInstalled).flatMap(({ act }) => {
      if (act.kind !== "write") return act.via.filter((label) => INSTALLER.test(label));
      const installs = PLACES_FILES.includes(act.change) || act.via.some((label) => INSTALLER.test(label));
      return installs && act.script || [];
    }),
  );
  return all.filter((reach) =>
    reach.place.kind === "built" || !reach.act.via.some((one) => installers.has(one))
  );
}

/** Whether a call does nothing but make these targets. */
function makesOnly(acts: readonly Act[], targets: ReadonlySet<Target>): boolean {
  return ofKind(acts, "unreadable").length === 0 && ofKind(acts, "run").every(({ isPlain }) => isPlain) &&
    ofKind(acts, "write").filter(({ change }) => change !== "unknown").flatMap((write) => write.targets)
      .every((target) => targets.has(target) || target.path.text === "/dev/null");
}

export function installVerdict(
  acts: readonly Act[],
  places: readonly ProtectedPlace[],
  options: Options,
  host: Host,
): Verdict | undefined {
  const rules = new InstallRules(places, options, host);
  const unsourced = new Set<string>();
  const [skills, made] = [[] as string[], new Set<Target>()];
  let atRoot: Verdict | string | undefined;
  for (const reach of outsideInstallers([...reaches(acts, places, host)])) {
    const { act, target } = reach;
    const skill = act.kind === "write" && target ? rules.skillMadeBy(act, target) : undefined;
    const objection = skill ? undefined : rules.objectionTo(reach);
    if (skill === undefined && typeof objection === "object") return objection;
    if (skill === undefined && typeof objection === "string") unsourced.add(objection);
    if (skill !== undefined) made.add(target!);
    if (skill) skills.push(skill);
    if (skill === "" && typeof atRoot !== "object") atRoot = objection ?? atRoot;
  }
  if (skills.length > 0) return newSkillVerdict(skills, unsourced.size === 0 && makesOnly(acts, made));
  if (typeof atRoot === "object") return atRoot;
  if (atRoot) unsourced.add(atRoot);
  return unsourced.size > 0 ? unsourcedVerdict(unsourced) : undefined;
}
