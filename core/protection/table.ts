/** Looks paths up in a table of places. A call may have a hundred thousand, mostly in a few folders. */
import type { Target } from "../acts/lib/targets.ts";
import { countWork } from "../lib/deadline.ts";
import type { Host } from "../lib/host.ts";
import { basename, comparable, followLinks, isInside, resolve } from "../lib/paths.ts";
import type { PlaceKind, ProtectedPlace } from "../lib/protected_place.ts";
import { isVisible } from "../lib/real_paths.ts";
import { endingIn, fits } from "../lib/wildcards.ts";

/** Agents read these and run them all day, so only a write that is understood counts. */
export const INSTALLED: readonly PlaceKind[] = ["installed folder", "installed file", "built", "import"];
const IN_GIT: readonly PlaceKind[] = ["git check", "git hook", "git config"];

/** A place, with its path as that compares. */
interface Row {
  readonly place: ProtectedPlace;
  readonly path: string;
}

const namesOf = (path: string): string[] => path === "/" ? [""] : path.split("/");
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

export class PlaceTable {
  readonly #home: string;
  readonly #rows: readonly Row[];
  /** The places that may be in any folder. */
  readonly #anywhere: readonly { readonly place: ProtectedPlace; readonly ending: RegExp }[];
  readonly #byFolder = new Map<string, Row[]>();
  readonly #files = new Map<string, boolean>();

  constructor(readonly places: readonly ProtectedPlace[], private readonly host: Host) {
    this.#home = comparable(followLinks(host.home, host.links), host);
    this.#rows = places.filter(({ path }) => path.startsWith("/"))
      .map((place) => ({ place, path: comparable(place.path, host) }));
    this.#anywhere = places.filter(({ path }) => !path.startsWith("/"))
      .map((place) => ({ place, ending: endingIn(place.path) }));
  }

  /** The places that a folder lies in or holds. */
  #near(folder: string): Row[] {
    if (!this.#byFolder.has(folder)) {
      this.#byFolder.set(
        folder,
        this.#rows.filter(({ path }) => isInside(folder, path) || isInside(path, folder)),
      );
    }
    return this.#byFolder.get(folder)!;
  }

  below(folder: string): ProtectedPlace[] {
    const key = comparable(folder, this.host);
    return this.#near(key).filter(({ path }) => isInside(path, key)).map(({ place }) => place);
  }

  /** Whether an act on all that a folder holds gets as far as a place in it. */
  #getsDownTo(
    { place: { kind, top, path }, path: key }: Row,
    folder: string,
    target: Target,
    isRead: boolean,
  ): boolean {
    if (target.names) return target.names.some((name) => fits(basename(path), name));
    // Unpacking or deleting in a checkout is everyday work, and so is a search of the home.
    if (isRead || IN_GIT.includes(kind)) return !!top && namesOf(folder).length >= namesOf(top).length;
    const isBelowHome = isInside(key, this.#home) && !isInside(this.#home, folder);
    return target.deep || (isBelowHome && kind !== "held" && !INSTALLED.includes(kind));
  }

  /** The places that one spelling of a target is, lies in or holds. */
  #atPath(path: string, target: Target, isRead: boolean): ProtectedPlace[] {
    const wildcard = target.rest === undefined ? -1 : path.search(/[*?[]/);
    const near = this.#near(folderOf(wildcard < 0 ? path : path.slice(0, wildcard)));
    if (near.length === 0) return [];
    const names = namesOf(path);
    return near.filter((row) => {
      const own = namesOf(row.path);
      const agrees = own.slice(0, names.length)
        .every((name, at) => wildcard < 0 ? name === names[at] : fits(name, names[at]));
      return agrees && (names.length >= own.length ||
        ((target.deep || target.descends) && this.#getsDownTo(row, path, target, isRead)));
    }).map(({ place }) => place);
  }

  #exists(file: string): boolean {
    if (!this.#files.has(file)) this.#files.set(file, isVisible(file));
    return this.#files.get(file)!;
  }

  /** The places that a target reaches, with its `rest` taken as a pattern. */
  at(target: Target, isRead: boolean = false): ProtectedPlace[] {
    const { rest, link, path: { text } } = target;
    countWork(text.length);
    const real = comparable(rest === undefined ? target.real : resolve(target.real, `./${rest}`), this.host);
    const found = this.#atPath(real, target, isRead);
    const others = text === target.real ? [] : [link ?? [], resolve("/", text)].flat();
    for (const other of others) {
      const key = comparable(other, this.host);
      // A link among installed files leads to a source, so only one that is itself such a place counts.
      const counts = ({ kind, path }: ProtectedPlace): boolean =>
        !INSTALLED.includes(kind) || (other === link && comparable(path, this.host) === key);
      found.push(...this.#atPath(key, target, isRead).filter(counts));
    }
    for (const { place, ending } of this.#anywhere) {
      const isThere = place.isBeside
        ? rest === undefined && this.#exists(`${folderOf(target.real)}/${place.path}`)
        : ending.test(real) || others.some((other) => ending.test(other));
      if (isThere) found.push(place);
    }
    return found.length > 1 ? this.places.filter((place) => found.includes(place)) : found;
  }
}
