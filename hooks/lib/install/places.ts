/** The places of installed copies, which the next install overwrites. */
import { standardFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { isThere } from "../../../core/config/roots.ts";
import { pathMeant } from "../../../core/config/slips.ts";
import type { Host } from "../../../core/lib/host.ts";
import { expandHome, resolve } from "../../../core/lib/paths.ts";
import type { PlaceKind, ProtectedPlace } from "../../../core/lib/protected_place.ts";
import { tryRead } from "../../../core/lib/real_paths.ts";

/** Where skills are installed: each client's own folder, and the one that they share. */
export const skillRoots = (
  host: Pick<Host, "home">,
): string[] => [...standardFiles(CLIENTS, "skills", host), "~/.agents/skills"];

export const placed = (
  kind: PlaceKind,
  paths: readonly string[],
  { home }: Pick<Host, "home">,
): ProtectedPlace[] => paths.map((path) => ({ kind, path: resolve(expandHome(path, home)) }));

/** The owner's places, with what each missing one was meant for. A list that leads nowhere replaces none of the usual ones. */
export function listedOr(
  usual: readonly string[],
  listed: readonly string[] | undefined,
  { home }: Pick<Host, "home">,
): readonly string[] {
  if (listed === undefined) return usual;
  const paths = listed.map((path) => resolve(expandHome(path, home)));
  const found = paths.flatMap((path) =>
    isThere(path) === false ? tryRead(() => pathMeant(path)) ?? [] : path
  );
  return [...new Set([...paths, ...found, ...paths.length > 0 && found.length === 0 ? usual : []])];
}

/** What doctor shows of an install guard. */
export const rootsIn = (places: readonly ProtectedPlace[]): { protected_roots: string[] } => ({
  protected_roots: places.filter(({ kind }) => kind === "installed folder").map(({ path }) => path),
});
