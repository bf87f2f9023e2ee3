/** The runtime that `deno compile` puts a program in. It is a download, so a machine with no network needs a copy. */
import $ from "../../core/deps/dax.ts";
import { exists } from "../../core/lib/files.ts";
import { dirname } from "../../core/lib/paths.ts";
import { inTemporaryDir } from "./files.ts";

export const DENORT = `denort-${Deno.version.deno}`;

/** The copy that the user names, or that came beside this Deno in an archive. */
export function findDenort(): string | undefined {
  const places = [Deno.env.get("DENORT_BIN"), `${dirname(Deno.execPath())}/${DENORT}`];
  return places.find((path) => path && exists(path));
}

/** Has Deno download it, if it can, by compiling nothing. */
export function fetchDenort(): Promise<Uint8Array | undefined> {
  return inTemporaryDir(async (dir) => {
    Deno.writeTextFileSync(`${dir}/main.js`, "");
    const { code } = await $`${Deno.execPath()} compile --no-config --no-check --output=out main.js`
      .cwd(dir).env("DENO_DIR", `${dir}/cache`).stdin("null").timeout("3m").quiet().noThrow();
    const zip = `${dir}/cache/dl/release/v${Deno.version.deno}/denort-${Deno.build.target}.zip`;
    return code === 0 && exists(zip) && await $.commandExists("unzip")
      ? await $`unzip -p ${zip} denort`.bytes()
      : undefined;
  });
}
