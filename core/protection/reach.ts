/** Which protected places an act may reach. The guards judge only those, so the dispatcher can ask the same. */
import type { Act, ActOf } from "../acts/lib/act.ts";
import type { Target } from "../acts/lib/targets.ts";
import { ANSWER_IN_TEXT } from "../acts/lib/answer_words.ts";
import type { Host } from "../lib/host.ts";
import { comparable, followLinks, isInside, resolve } from "../lib/paths.ts";
import type { ProtectedPlace } from "../lib/protected_place.ts";
import { RealPaths } from "../lib/real_paths.ts";
import { originOf } from "../shell/word.ts";
import { COMMAND_WORDS, mentionFinder, PATH_WORDS } from "./mentions.ts";
import { INSTALLED, PlaceTable } from "./table.ts";

export interface Reach {
  readonly act: Act;
  readonly place: ProtectedPlace;
  /** Absent if the act reaches the place by a command, or by text that names it. */
  readonly target?: Target;
  /** Set if the path is not known, and only the text that it comes from names the place. */
  readonly isGuess?: boolean;
}

/** An expansion that gives a path's last name, and so leads into no other folder. */
const LAST_NAME =
  /\$\(basename (?:[^();&|\n]|\((?:[^()]|\([^()]*\))*\))*\)|`basename [^`;&|\n]*`|\$\{\w+##\*\/\}/g;

/** Compares the acts of one call with a table of places. */
class Matcher {
  readonly #table: PlaceTable;
  readonly #held: PlaceTable;
  #finder?: ReturnType<typeof mentionFinder>;
  /** Many words may share one long origin, so each is looked into once. */
  readonly #origins = new Map<unknown, ProtectedPlace[]>();
  readonly #listings = new Set<unknown>();

  constructor(private readonly places: readonly ProtectedPlace[], private readonly host: Host) {
    this.#table = new PlaceTable(places, host);
    this.#held = new PlaceTable(places.filter(({ kind }) => kind === "held"), host);
  }

  #namedIn(text: string | undefined, folder?: string): ProtectedPlace[] {
    return text ? (this.#finder ??= mentionFinder(this.places, this.host))(text, folder) : [];
  }

  /** A variable may hold the home, or what was listed from a protected folder. */
  #guessedAt(target: Target): ProtectedPlace[] {
    const { path, real, rest = "", mayBeAnywhere } = target;
    if (!/[$`~]/.test(rest)) return [];
    // Further on than the start, a variable leads only below the folder.
    const possible = mayBeAnywhere ? this.places : this.#table.below(real);
    if (possible.length === 0) return [];
    if (!this.#origins.has(path.sources)) this.#origins.set(path.sources, this.#namedIn(originOf([path])));
    const named = [...this.#namedIn(rest), ...this.#origins.get(path.sources)!];
    const pattern = rest.replace(LAST_NAME, "*");
    const reached = /[$`~]|(^|\/)\.\.(\/|$)/.test(pattern)
      ? possible
      : this.#table.at({ ...target, rest: pattern });
    return named.filter((place) => reached.includes(place));
  }

  /** What `xargs` reads from a listing is unknown, but remembers the folders that were listed. */
  #listedFor({ path }: Target, { folder }: Act): Target[] {
    if (path.known || this.#listings.has(path.sources)) return [];
    this.#listings.add(path.sources);
    return originOf([path]).split(/\s+/).filter((text) => text.includes("/")).map((text) => {
      const rest = resolve("/", folder.text, text);
      return { path: { text: rest, known: false }, real: "/", rest, deep: false, descends: true };
    });
  }

  *#byRead(act: ActOf<"read">): Generator<Reach> {
    const held = this.#held.places;
    if (held.length === 0) return;
    for (const target of act.targets.flatMap((target) => [target, ...this.#listedFor(target, act)])) {
      const isNamed = !target.path.known && PATH_WORDS.held!.test(target.path.text);
      for (const place of isNamed ? held : this.#held.at(target, true)) yield { act, place, target };
    }
    for (const place of this.#namedIn(act.code)) if (place.kind === "held") yield { act, place };
  }

  *#byWrite(act: ActOf<"write">): Generator<Reach> {
    const counts = ({ kind }: ProtectedPlace): boolean =>
      act.change !== "unknown" || !INSTALLED.includes(kind);
    if (!this.places.some(counts)) return;
    for (const target of act.targets) {
      const found = this.#table.at(target).filter(counts);
      const isGuess = found.length === 0;
      for (const place of isGuess ? this.#guessedAt(target).filter(counts) : found) {
        yield { act, place, target, isGuess };
      }
    }
    for (const place of this.#namedIn(act.code, act.folder.text).filter(counts)) yield { act, place };
    // A build may be anywhere, and so among the files that are missing.
    const built = act.isCutShort && this.places.find(({ kind }) => kind === "built");
    if (built) yield { act, place: built };
  }

  /** Whether a change to one of git's settings bears on the check that a place is part of. */
  #isSetFor({ kind, top }: ProtectedPlace, { subject: key, repository }: ActOf<"manage">): boolean {
    // Only a hook in the hooks folder depends on where git looks for that.
    if (kind !== (/^core\./i.test(key) ? "git hook" : "git check")) return false;
    const isUsers = !repository ||
      this.#table.at(repository).some((one) => one.kind === "git config" && !one.top);
    // A user's includes are mostly for an identity.
    if (isUsers) return !/^include/i.test(key);
    const [at, site] = [repository.real, top!.replace(/\/\.git$/, "")].map((path) =>
      comparable(path, this.host)
    );
    return !repository.path.known || isInside(at, site);
  }

  #byCommand(act: ActOf<"manage">): ProtectedPlace[] {
    if (act.action === "set git") return this.places.filter((place) => this.#isSetFor(place, act));
    return this.places.filter(({ kind }) => kind === (act.action === "open door" ? "held" : "own"));
  }

  #byText({ text }: ActOf<"unreadable">): ProtectedPlace[] {
    const byWords = Object.entries(COMMAND_WORDS)
      .flatMap(([kind, words]) => words.test(text) && this.places.find((one) => one.kind === kind) || []);
    const byAnswer = ANSWER_IN_TEXT.test(text) ? this.places.filter(({ kind }) => kind === "own") : [];
    return [...this.#namedIn(text), ...byWords, ...byAnswer];
  }

  reachesOf(act: Act): Iterable<Reach> {
    if (act.kind === "read") return this.#byRead(act);
    if (act.kind === "write") return this.#byWrite(act);
    const places = act.kind === "manage"
      ? this.#byCommand(act)
      : act.kind === "unreadable"
      ? this.#byText(act)
      : [];
    return places.map((place) => ({ act, place }));
  }
}

/** Each place in all its spellings. Installed ones are linked and moved at any time, so the disk is asked about them. */
function located(
  places: readonly ProtectedPlace[],
  host: Pick<Host, "links">,
  disk?: RealPaths,
): ProtectedPlace[] {
  const real = (path: string): string => followLinks(path, host.links);
  return places.flatMap((place) => {
    const { kind, path, top } = place;
    const now = disk && kind.startsWith("installed")
      ? [...kind === "installed folder" ? [disk.of(path)] : [], disk.entryOf(path)]
      : [real(path)];
    const others = [...new Set(now)].filter((one) => one !== path);
    return [...others.map((one) => ({ ...place, path: one, top: top && real(top) })), place];
  });
}

/** Each way in which the acts may reach one of the places: in the order of the acts, and then of the table. */
export function* reaches(
  acts: readonly Act[],
  places: readonly ProtectedPlace[],
  host: Host,
): Generator<Reach> {
  const mayWrite = acts.some((act) =>
    act.kind === "write" ? act.change !== "unknown" : act.kind === "unreadable"
  );
  const onlyReads = !acts.some(({ kind }) => kind === "write" || kind === "manage" || kind === "unreadable");
  const atStake = onlyReads ? places.filter(({ kind }) => kind === "held") : places;
  const matcher = new Matcher(located(atStake, host, mayWrite ? new RealPaths(host) : undefined), host);
  for (const act of acts) yield* matcher.reachesOf(act);
}

/** Whether any act may reach one of the places. If none does, their guard need not start. */
export const mayReach = (acts: readonly Act[], places: readonly ProtectedPlace[], host: Host): boolean =>
  !reaches(acts, places, host).next().done;
