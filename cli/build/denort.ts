/** The runtime that `deno compile` puts a program in. It is a download, so a machine with no network needs a copy. */
import { exists } from "../../core/lib/files.ts";
import { dirname } from "../../core/lib/paths.ts";

export const DENORT = `denort-${Deno.version.deno}`;

/** Where Deno keeps the download, in its cache. */
export const denortZip = (cache: string, target: string = Deno.build.target): string =>
  `${cache}/dl/release/v${Deno.version.deno}/denort-${target}.zip`;

/** The copy that the user names, or that came beside this Deno in an archive. */
export function findDenort(): string | undefined {
  const places = [Deno.env.get("DENORT_BIN"), `${dirname(Deno.execPath())}/${DENORT}`];
  return places.find((path) => path && exists(path));
}

/** A cache that Deno has downloaded it into. The installed command has a cache of its own, so the user's is asked too. */
export function cacheWithDenort(target?: string): string | undefined {
  const [named, base, home] = ["DENO_DIR", "XDG_CACHE_HOME", "HOME"].map((name) => Deno.env.get(name));
  const usual = Deno.build.os === "darwin" ? "Library/Caches" : ".cache";
  const caches = [named, base && `${base}/deno`, home && `${home}/${usual}/deno`];
  const cache = caches.find((cache) => cache && exists(denortZip(cache, target)));
  return cache && Deno.realPathSync(cache);
}
