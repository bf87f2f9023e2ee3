/** Which protected places an act may reach. The guards judge only those, so the dispatcher can ask the same. */
import type { Act, ActOf } from "../acts/lib/act.ts";
import type { Target } from "../acts/lib/targets.ts";
import { CLIENTS } from "../clients/mod.ts";
import { countWork } from "../lib/deadline.ts";
import type { Host } from "../lib/host.ts";
import { basename, comparable, followLinks, isInside, resolve } from "../lib/paths.ts";
import type { PlaceKind, ProtectedPlace } from "../lib/protected_place.ts";
import { tryRead } from "../lib/real_paths.ts";
import { fits, hasEnding } from "../lib/wildcards.ts";
import { originOf } from "../shell/word.ts";

export interface Reach {
  readonly act: Act;
  readonly place: ProtectedPlace;
  /** Absent if the act reaches the place by a command, or by text that names it. */
  readonly target?: Target;
  /** Set if the path is not known, and only the text that it comes from names the place. */
  readonly isGuess?: boolean;
}

/** Agents read these and run them all day, so only a write that is understood counts. A link in one leads to a source. */
const INSTALLED: readonly PlaceKind[] = ["installed", "built", "import"];
const IN_GIT: readonly PlaceKind[] = ["git check", "git hook", "git config"];

/** How such a place looks in a path that starts anywhere. */
const PATH_WORDS: Partial<Record<PlaceKind, RegExp>> = {
  own: /(^|[\s/])\.(gatehouse(?![\w.-])|synthesis\/(publish-guard|account-routing|agent-guardrails))/,
  held: /gatehouse\/(door|audit)\b/,
};
/** How the commands that reach it look in text that cannot be read. */
const COMMAND_WORDS: Partial<Record<PlaceKind, RegExp>> = {
  own:
    /\bgatehouse\W{1,6}(uninstall|pause|setup|approve|screening\W{1,6}prune)\b(?![^\n;&|]{0,200}--(dry-run|help))/i,
  held: /screening-door|gatehouse\W{1,6}(contacts|screening\W{1,6}log)\b/i,
};

/** A variable that moves a client's folder stands for the usual one. */
const CLIENT_FOLDERS = new Map(CLIENTS.map(({ home }) => [home.variable, home.standard.replace("~/", "")]));
/** An expansion that gives a path's last name, and so leads into no other folder. */
const LAST_NAME =
  /\$\(basename (?:[^();&|\n]|\((?:[^()]|\([^()]*\))*\))*\)|`basename [^`;&|\n]*`|\$\{\w+##\*\/\}/g;

/** Compares the acts of one call with a table of places. */
class Matcher {
  readonly #home: string;
  /** Each place's path and top, as they compare. */
  readonly #keys = new Map<ProtectedPlace, { readonly path: string; readonly top?: string }>();
  /** Many words may share one long origin, and many files one folder, so each is looked into once. */
  readonly #origins = new Map<unknown, ProtectedPlace[]>();
  readonly #listings = new Map<unknown, Target[]>();
  readonly #files = new Map<string, boolean>();

  constructor(private readonly places: readonly ProtectedPlace[], private readonly host: Host) {
    this.#home = this.#key(followLinks(host.home, host.links));
    for (const place of places) {
      this.#keys.set(place, { path: this.#key(place.path), top: place.top && this.#key(place.top) });
    }
  }

  #key(path: string): string {
    return comparable(path, this.host);
  }

  /** The places whose paths a text has, in full or from the home. */
  #namedIn(source: string): ProtectedPlace[] {
    countWork(source.length);
    const { home, caseless = [] } = this.host;
    const fold = (text: string): string => caseless.length > 0 ? text.toLowerCase() : text;
    const text = fold(
      source.replace(/[{}]|["'](?=\/)|(?<=\/)["']/g, "").replace(/["']/g, " ").replace(/\\+/g, "/")
        .replace(/\$(\w+)/g, (whole, name) => CLIENT_FOLDERS.get(name) ?? whole),
    );
    return this.places.filter(({ kind, path }) => {
      if (!path.startsWith("/") || kind === "git config") return false;
      const short = path.replace(`${home}/`, "");
      const names = /^\.|\//.test(short) ? [short] : [path, `~/${short}`, `HOME/${short}`];
      return names.some((name) => text.includes(fold(name))) || PATH_WORDS[kind]?.test(text);
    });
  }

  /** Whether an act on all that a folder holds gets as far as a place in it. */
  #getsDownTo(place: ProtectedPlace, folder: string, target: Target, isRead: boolean): boolean {
    const { path, top } = this.#keys.get(place)!;
    if (target.names) return target.names.some((name) => fits(basename(place.path), name));
    const isFromTop = top !== undefined && folder.split("/").length >= top.split("/").length;
    // Unpacking or deleting in a checkout is everyday work, and so is a search of the home.
    if (isRead || IN_GIT.includes(place.kind)) return isFromTop;
    return target.deep || (!INSTALLED.includes(place.kind) && place.kind !== "held" &&
      isInside(path, this.#home) && !isInside(this.#home, folder));
  }

  #isBeside(path: string, name: string): boolean {
    const file = `${path.slice(0, path.lastIndexOf("/"))}/${name}`;
    if (!this.#files.has(file)) this.#files.set(file, tryRead(() => Deno.lstatSync(file)) !== undefined);
    return this.#files.get(file)!;
  }

  /** The places that a target's path is, lies in or holds. `rest` is taken as a pattern. */
  #placesAt(target: Target, places: readonly ProtectedPlace[], isRead: boolean): ProtectedPlace[] {
    const { rest, deep, descends } = target;
    const real = this.#key(rest === undefined ? target.real : resolve(target.real, `./${rest}`));
    const link = target.link && this.#key(target.link);
    const spelled = this.#key(resolve("/", target.path.text));
    const isWithin = (path: string, root: string): boolean => {
      if (rest === undefined) return isInside(path, root);
      const names = path.split("/", root.length);
      return root.split("/").every((name, at) => at < names.length && fits(name, names[at]));
    };
    const holds = (folder: string, path: string): boolean =>
      rest === undefined
        ? isInside(path, folder)
        : isWithin(folder, path.split("/").slice(0, folder.split("/", path.length).length).join("/")) &&
          folder.split("/", path.length).length <= path.split("/").length;
    const spellings = [...new Set([real, link || real, spelled])];
    return places.filter((place) => {
      const { path } = this.#keys.get(place)!;
      if (place.isBeside) return rest === undefined && this.#isBeside(target.real, place.path);
      if (!path.startsWith("/")) {
        const ending = path.toLowerCase();
        return spellings.some((one) =>
          place.kind === "built" ? `${one}/`.includes(`/${path}/`) : hasEnding(one.toLowerCase(), ending)
        );
      }
      return link === path ||
        (INSTALLED.includes(place.kind) ? [real] : spellings).some((one) =>
          isWithin(one, path) ||
          ((deep || descends) && holds(one, path) && this.#getsDownTo(place, one, target, isRead))
        );
    });
  }

  /** A variable may hold the home, or what was listed from a protected folder. */
  #guessedAt(target: Target, places: readonly ProtectedPlace[]): ProtectedPlace[] {
    const { path, real, rest = "", mayBeAnywhere } = target;
    // Further on than the start, a variable leads only below the folder.
    const below = places.filter((place) =>
      mayBeAnywhere || isInside(this.#keys.get(place)!.path, this.#key(real))
    );
    if (!/[$`~]/.test(rest) || below.length === 0) return [];
    if (!this.#origins.has(path.sources)) this.#origins.set(path.sources, this.#namedIn(originOf([path])));
    const named = [...this.#namedIn(rest), ...this.#origins.get(path.sources)!];
    const pattern = rest.replace(LAST_NAME, "*");
    const candidates = below.filter((place) => named.includes(place));
    return /[$`~]|(^|\/)\.\.(\/|$)/.test(pattern)
      ? candidates
      : this.#placesAt({ ...target, rest: pattern }, candidates, false);
  }

  /** What `xargs` reads from a listing is unknown, but remembers the folders that were listed. */
  #listedFor({ path }: Target, { folder }: Act): Target[] {
    if (path.known || this.#listings.has(path.sources)) return [];
    const listed = originOf([path]).split(/\s+/).filter((text) => text.includes("/")).map((text) => {
      const rest = followLinks(resolve("/", folder.text, text), this.host.links);
      return { path: { text, known: false }, real: "/", rest, deep: false, descends: true };
    });
    this.#listings.set(path.sources, listed);
    return listed;
  }

  *#byRead(act: ActOf<"read">): Generator<Reach> {
    const held = this.places.filter(({ kind }) => kind === "held");
    if (held.length === 0) return;
    for (const target of act.targets.flatMap((target) => [target, ...this.#listedFor(target, act)])) {
      const isNamed = !target.path.known && PATH_WORDS.held!.test(target.path.text);
      for (const place of isNamed ? held : this.#placesAt(target, held, true)) yield { act, place, target };
    }
    for (const place of act.code ? this.#namedIn(act.code) : []) {
      if (held.includes(place)) yield { act, place };
    }
  }

  *#byWrite(act: ActOf<"write">): Generator<Reach> {
    const places = this.places.filter(({ kind }) => act.change !== "unknown" || !INSTALLED.includes(kind));
    for (const target of places.length > 0 ? act.targets : []) {
      const found = this.#placesAt(target, places, false);
      for (const place of found) yield { act, place, target };
      if (found.length > 0 || target.path.known) continue;
      for (const place of this.#guessedAt(target, places)) yield { act, place, target, isGuess: true };
    }
    const named = act.code ? this.#namedIn(act.code) : [];
    for (const place of places) {
      if (named.includes(place) || (act.isCutShort && place.kind === "installed")) yield { act, place };
    }
  }

  /** Whether a change to one of git's settings bears on the check that a place is part of. */
  #isSetFor({ kind, top }: ProtectedPlace, { subject: key, repository }: ActOf<"manage">): boolean {
    // Only a hook in the hooks folder depends on where git looks for that.
    if (kind !== (/^core\./i.test(key) ? "git hook" : "git check")) return false;
    const configs = this.places.filter((one) => one.kind === "git config" && !one.top);
    // A user's includes are mostly for an identity.
    if (!repository || this.#placesAt(repository, configs, false).length > 0) return !/^include/i.test(key);
    return !repository.path.known ||
      isInside(this.#key(repository.real), this.#key(top!).replace(/\/\.git$/, ""));
  }

  *reachesOf(act: Act): Generator<Reach> {
    if (act.kind === "read") yield* this.#byRead(act);
    if (act.kind === "write") yield* this.#byWrite(act);
    if (act.kind !== "manage" && act.kind !== "unreadable") return;
    const named = act.kind === "unreadable" ? this.#namedIn(act.text) : [];
    const place = this.places.find((place) => {
      if (act.kind === "unreadable") {
        return named.includes(place) || COMMAND_WORDS[place.kind]?.test(act.text);
      }
      if (act.action === "set git") return this.#isSetFor(place, act);
      return place.kind === (act.action === "open door" ? "held" : "own");
    });
    if (place) yield { act, place };
  }
}

/** Each way in which the acts may reach one of the places: in the order of the acts, and then of the table. */
export function* reaches(
  acts: readonly Act[],
  places: readonly ProtectedPlace[],
  host: Host,
): Generator<Reach> {
  const matcher = new Matcher(places, host);
  for (const act of acts) yield* matcher.reachesOf(act);
}

/** If not, no guard of these places has anything to say. */
export const mayReach = (acts: readonly Act[], places: readonly ProtectedPlace[], host: Host): boolean =>
  !reaches(acts, places, host).next().done;
