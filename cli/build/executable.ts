/** A new executable is started once before it takes its name. One that cannot run would block every call, or none. */
import $ from "../../core/deps/dax.ts";
import { messageOf, Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { dirname } from "../../core/lib/paths.ts";
import { quoted } from "../../core/lib/text.ts";
import { cleanEnvironment } from "./environment.ts";
import { inTemporaryDir } from "./files.ts";

export class CannotStart extends Refusal {}

/** What an executable does when asked for `--version`, unless its answer starts with `version`. */
function startFault(path: string, version: string): Promise<string | undefined> {
  return inTemporaryDir(async (dir) => {
    // A binary keeps its code cache in TMPDIR, under a name that would never be used again.
    const env = { ...cleanEnvironment(), TMPDIR: dir, DENO_DIR: dir };
    try {
      const { code, stdout, stderr } = await $`${path} --version`
        .cwd("/").clearEnv().env(env).stdin("null").timeout("1m").quiet().noThrow();
      if (code === 0 && stdout.startsWith(version)) return undefined;
      const said = (code === 0 ? stdout : stderr).trim().split("\n")[0];
      return `asked for its version, it ${
        said ? `said ${quoted(said, 200)}` : "said nothing"
      } and exited ${code}`;
    } catch (error) {
      return messageOf(error);
    }
  });
}

/**
 * Has `create` make an executable under a temporary name, and renames it to `path` if it reports `version`.
 * One for another platform has no `version`, since it cannot be asked.
 */
export async function placeExecutable(
  path: string,
  version: string | undefined,
  create: (temporary: string) => void,
): Promise<void> {
  const temporary = `${dirname(path)}/.${crypto.randomUUID()}.tmp`;
  try {
    create(temporary);
    Deno.chmodSync(temporary, 0o755);
    const fault = version && await startFault(temporary, version);
    if (fault) throw new CannotStart(`The new ${path} does not run, so it was not installed: ${fault}`);
    Deno.renameSync(temporary, path);
  } finally {
    unlessAbsent(() => Deno.removeSync(temporary));
  }
}
