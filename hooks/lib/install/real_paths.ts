/** Symlinks, for a hook that may read almost anywhere. */
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { Grants } from "../../../core/program/grants.ts";

const MAX_LINKS = 40;
/** The operating system looks up no longer path. */
export const MAX_PATH = 4096;
const SECRETS =
  `.ssh .gnupg .aws .azure .kube .docker .netrc .npmrc .pypirc .git-credentials .password-store .config/gcloud .config/gh
  .agentmesh Library/Keychains`.split(
    /\s+/,
  );

/** A link to an installed copy may be anywhere, so everything is readable but the usual places for secrets. */
export const wideRead = (host: Host): Grants => ({
  readAllBut: [
    ...SECRETS.map((name) => `${host.home}/${name}`),
    ...standardFiles(CLIENTS, "credentials", host),
  ],
});

/** The result of a look at the disk, or undefined if the place is absent or denied, where its spelling must do. */
export function tryRead<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** A real path, and where each name in it was found to lead. */
interface Place {
  /** Empty for the root. */
  readonly path: string;
  readonly parent?: Place;
  readonly children: Map<string, Place>;
  mayExist: boolean;
}

/** Follows the symlinks in absolute paths. It asks the disk about each name once, so keep it for one call only. */
export class RealPaths {
  readonly #root: Place = { path: "", children: new Map(), mayExist: true };

  /** Where a write to `path` would go, even through a link to a file that does not exist yet. */
  of(path: string): string {
    return this.#follow(path, this.#root, 0).path || "/";
  }

  /** The name itself, as removing or replacing it would take it: its folder is followed, and it is not. */
  entryOf(path: string): string {
    const names = path.split("/").filter(Boolean);
    const name = names.pop() ?? ".";
    if (name === "." || name === "..") return this.of(path);
    return `${this.#follow(names.join("/"), this.#root, 0).path}/${name}`;
  }

  /** Each `..` is taken after the links before it. Deno would drop it by spelling. */
  #follow(path: string, from: Place, hops: number): Place {
    let place = path.startsWith("/") ? this.#root : from;
    for (const name of path.split("/")) {
      if (name === "..") place = place.parent ?? place;
      else if (name !== "" && name !== ".") {
        place = place.children.get(name) ?? this.#lookUp(place, name, hops);
      }
    }
    return place;
  }

  #lookUp(parent: Place, name: string, hops: number): Place {
    const path = `${parent.path}/${name}`;
    const own: Place = {
      path,
      parent,
      children: new Map(),
      mayExist: parent.mayExist && path.length <= MAX_PATH,
    };
    parent.children.set(name, own);
    if (!own.mayExist) return own;
    let target: string | undefined;
    try {
      target = Deno.realPathSync(path);
    } catch (error) {
      // What lies below a folder that is denied may still be readable.
      own.mayExist = /^(NotCapable|PermissionDenied)$/.test((error as Error).name);
      target = tryRead(() => Deno.readLinkSync(path));
    }
    const place = target === undefined || hops >= MAX_LINKS ? own : this.#follow(target, parent, hops + 1);
    parent.children.set(name, place);
    return place;
  }
}

const byCall = new WeakMap<ToolCall, RealPaths>();

/** The same for both install guards, where one program decides for the two. */
export function realPathsFor(call: ToolCall): RealPaths {
  if (!byCall.has(call)) byCall.set(call, new RealPaths());
  return byCall.get(call)!;
}
