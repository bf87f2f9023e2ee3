/** Where paths really lead. A program asks the disk where it may, and elsewhere knows the links that its build found. */
import { mayRead } from "./files.ts";
import type { Host } from "./host.ts";
import { comparable } from "./paths.ts";

const MAX_LINKS = 40;
/** The operating system looks up no longer path. */
export const MAX_PATH = 4096;
/** Past this many names in one folder, a listing costs less than asking about each. */
const MAX_LOOKUPS = 64;

/** The result of a look at the disk, or undefined if the place is absent or denied, where its spelling must do. */
export function tryRead<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** Whether anything is seen at a path, even a symlink that leads nowhere. A denied path shows nothing. */
export const isVisible = (path: string): boolean => tryRead(() => Deno.lstatSync(path)) !== undefined;

/** A real path, and where each name in it was found to lead. */
interface Node {
  /** Empty for the root. */
  readonly path: string;
  readonly parent?: Node;
  /** Most names are files, so this is made when it is first needed. */
  children?: Map<string, Node>;
  mayExist: boolean;
  /** The names in its listing, in lower case. */
  names?: Set<string>;
  /** Set if it has many names and may not be read. The build followed the links of the few that may be. */
  isDenied?: boolean;
}

/** Follows the symlinks in absolute paths. The disk is asked about each name once, so later changes go unseen. */
export class RealPaths {
  readonly #root: Node = { path: "", mayExist: true };
  #last?: { readonly path: string; readonly node: Node };

  readonly #hasLinks: boolean;

  constructor(private readonly host: Pick<Host, "links" | "readable" | "caseless">) {
    this.#hasLinks = Object.keys(host.links).length > 0;
  }

  /** Where a write to `path` would go, even through a link to a file that does not exist yet. */
  of(path: string): string {
    const cut = path.lastIndexOf("/") + 1;
    return this.#step(this.#folderAt(path.slice(0, cut)), path.slice(cut), 0).path || "/";
  }

  /** The name itself, as removing or replacing it would take it: its folder is followed, and it is not. */
  entryOf(path: string): string {
    let end = path.length;
    while (path[end - 1] === "/") end--;
    const cut = path.lastIndexOf("/", end - 1) + 1;
    const name = path.slice(cut, end);
    if (/^\.{0,2}$/.test(name)) return this.of(path);
    const entry = `${this.#folderAt(path.slice(0, cut)).path}/${name}`;
    if (!this.host.caseless) return entry;
    // The disk takes `readme.md` for README.md, but git knows the file only by its true name.
    const real = this.of(entry);
    return comparable(real, this.host) === comparable(entry, this.host) ? real : entry;
  }

  /** A command's many operands are mostly in one folder. */
  #folderAt(path: string): Node {
    if (this.#last?.path !== path) this.#last = { path, node: this.#follow(path, this.#root, 0) };
    return this.#last.node;
  }

  /** Each `..` is taken after the links before it. Deno would drop it by spelling. */
  #follow(path: string, from: Node, hops: number): Node {
    let node = path.startsWith("/") ? this.#root : from;
    for (const name of path.split("/")) node = this.#step(node, name, hops);
    return node;
  }

  #step(node: Node, name: string, hops: number): Node {
    if (name === "..") return node.parent ?? node;
    return name === "" || name === "." ? node : node.children?.get(name) ?? this.#lookUp(node, name, hops);
  }

  #lookUp(parent: Node, name: string, hops: number): Node {
    parent.children ??= new Map();
    if (parent.children.size === MAX_LOOKUPS) {
      parent.isDenied = !mayRead(parent.path || "/", this.host);
      parent.names = tryRead(() =>
        new Set([...Deno.readDirSync(`${parent.path}/`)].map(({ name }) => name.toLowerCase()))
      );
    }
    const path = `${parent.path}/${name}`;
    const mayExist = parent.mayExist && path.length <= MAX_PATH && !name.includes("\0") &&
      parent.names?.has(name.toLowerCase()) !== false;
    const own: Node = { path, parent, children: undefined, mayExist };
    const stamped = this.#hasLinks && path.length <= MAX_PATH ? this.host.links[path] : undefined;
    // A command may name a hundred thousand files that are not there, and those lead nowhere.
    if (!mayExist && stamped === undefined && parent.children.size > MAX_LOOKUPS) return own;
    parent.children.set(name, own);
    const target = mayExist && !parent.isDenied ? this.#targetOf(own) : undefined;
    const next = target ?? stamped;
    const node = next === undefined || hops >= MAX_LINKS ? own : this.#follow(next, parent, hops + 1);
    if (node !== own) parent.children.set(name, node);
    return node;
  }

  #targetOf(node: Node): string | undefined {
    if (!mayRead(node.path, this.host)) return undefined;
    try {
      return Deno.realPathSync(node.path);
    } catch (error) {
      // What lies below a folder that is denied may still be readable.
      node.mayExist = /^(NotCapable|PermissionDenied)$/.test((error as Error).name);
      return tryRead(() => Deno.readLinkSync(node.path));
    }
  }
}
