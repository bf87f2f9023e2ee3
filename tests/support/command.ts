import { cpSync, readdirSync } from "node:fs";
import { bundleHash } from "../../cli/build/hash.ts";
import { nested, readTree } from "../../cli/build/files.ts";
import { CHECKOUT } from "../../cli/lib/self.ts";
import { exists, withLock } from "../../core/lib/files.ts";
import { basename, dirname } from "../../core/lib/paths.ts";
import { VERSION } from "../../core/lib/version.ts";
import { TOOLS } from "./needs.ts";

const SOURCES = ["cli", "core", "guards", "hooks", "screening", "schemas", "docs"];

async function build() {
  const files = SOURCES.flatMap((name) => nested(name, readTree(`${CHECKOUT}/${name}`)));
  const key = bundleHash(new Map([...files, ["deno.lock", Deno.readFileSync(`${CHECKOUT}/deno.lock`)]]));
  // Worktrees may share their tools, and a build clears this folder.
  const folder = `${TOOLS}/command-of-${basename(CHECKOUT)}`;
  const command = `${folder}/${key.slice(0, 12)}`;
  Deno.mkdirSync(folder, { recursive: true });
  await withLock(`${folder}.lock`, async () => {
    if (exists(`${command}/gatehouse`)) return;
    Deno.removeSync(folder, { recursive: true });
    const [{ commandBundle }, { writeCommand }, { PROGRAMS }] = await Promise.all([
      import("../../cli/build/bundle.ts"),
      import("../../cli/build/command.ts"),
      import("../../cli/lib/programs.ts"),
    ]);
    await writeCommand(command, await commandBundle(PROGRAMS));
  });
  return `${command}/gatehouse`;
}

let built;

/** The `gatehouse` command as an archive has it. It is built once for each state of the source, not for each test. */
export const builtCommand = () => built ??= build();

/** A copy of it in `dir` that, with all its programs, is another release. Bundling one would take half a minute. */
export async function commandOfRelease(version, dir) {
  cpSync(dirname(await builtCommand()), dir, { recursive: true });
  for (const name of readdirSync(dir, { recursive: true }).filter((name) => name.endsWith(".js"))) {
    const text = Deno.readTextFileSync(`${dir}/${name}`);
    Deno.writeTextFileSync(`${dir}/${name}`, text.replaceAll(`"${VERSION}"`, `"${version}"`));
  }
  return `${dir}/gatehouse`;
}
