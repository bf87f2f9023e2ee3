/** The places of installed copies, which the next install overwrites. */
import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import type { Host } from "../../../core/lib/host.ts";
import { expandHome, resolve } from "../../../core/lib/paths.ts";
import type { PlaceKind, ProtectedPlace } from "../../../core/lib/protected_place.ts";

/** Where skills are installed: each client's own folder, and the one that they share. */
export const skillRoots = (
  host: Pick<Host, "home">,
): string[] => [...standardFiles(CLIENTS, "skills", host), "~/.agents/skills"];

export const placed = (
  kind: PlaceKind,
  paths: readonly string[],
  { home }: Pick<Host, "home">,
): ProtectedPlace[] => paths.map((path) => ({ kind, path: resolve(expandHome(path, home)) }));

/** What doctor shows of an install guard. */
export const rootsIn = (places: readonly ProtectedPlace[]): { protected_roots: string[] } => ({
  protected_roots: places.filter(({ kind }) => kind === "installed folder").map(({ path }) => path),
});
