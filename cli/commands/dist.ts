import $ from "../../core/deps/dax.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { replaceAtomically, writeAtomically } from "../../core/lib/files.ts";
import { VERSION } from "../../core/lib/version.ts";
import { packDenort, writeCommand } from "../build/command.ts";
import { inTemporaryDir, readTree, writeBundle } from "../build/files.ts";
import { fileHash } from "../build/hash.ts";
import { commandBundle, DOCUMENTS } from "../build/bundle.ts";
import { defineCommand } from "../lib/command.ts";
import { pathArgument } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";
import { notice, say, withProgress } from "../lib/terminal.ts";

async function writeArchiveContents(dir: string): Promise<void> {
  const code = await withProgress("Bundling the programs", () => commandBundle(PROGRAMS));
  await writeCommand(dir, code, true);
  const documents = [...code].filter(([name]) => name.startsWith(`${DOCUMENTS}/`));
  writeBundle(dir, new Map(documents.map(([name, bytes]) => [name.slice(DOCUMENTS.length + 1), bytes])));
  if (!await withProgress("Adding Deno's runtime for binaries", () => packDenort(dir))) {
    notice(
      "No working copy of Deno's runtime for binaries (denort) could be had, so this archive will build scripts.",
    );
  }
  const sums = [...readTree(dir).keys()].map((name) => `${fileHash(`${dir}/${name}`)}  ${name}\n`);
  Deno.writeTextFileSync(`${dir}/SHA256SUMS`, sums.join(""));
}

export const dist = defineCommand({
  name: "dist",
  summary: "Pack one archive that installs Gatehouse on a machine with no network, npm or Deno.",
  help: `Usage: gatehouse dist [--out DIR]

  --out DIR  where the archive and its checksum go (default: dist)

The archive is for this machine's system and processor. Unpack it there, and run gatehouse/gatehouse setup.

Example:
  gatehouse dist --out /media/stick`,
  options: { out: { type: "string", default: "dist" } },
  async run({ values }) {
    const [out, name] = [pathArgument(values.out), `gatehouse-${VERSION}-${Deno.build.target}.tar.gz`];
    Deno.mkdirSync(out, { recursive: true });
    await inTemporaryDir(async (dir) => {
      await writeArchiveContents(`${dir}/gatehouse`);
      // Otherwise the archive would name whoever packed it, and on macOS carry their files' attributes.
      const options = Deno.build.os === "darwin"
        ? ["--uid=0", "--gid=0", "--no-xattrs", "--no-mac-metadata"]
        : ["--owner=0", "--group=0"];
      const { code, stderr } = await withProgress(
        "Packing",
        async () => await $`tar -czf archive --numeric-owner ${options} gatehouse`.cwd(dir).quiet().noThrow(),
      );
      if (code !== 0) throw new Refusal(`tar failed: ${stderr.trim()}`);
      replaceAtomically(`${out}/${name}`, (temporary) => Deno.copyFileSync(`${dir}/archive`, temporary));
    });
    writeAtomically(`${out}/${name}.sha256`, `${fileHash(`${out}/${name}`)}  ${name}\n`, 0o644);
    say(`${out}/${name} (${(Deno.statSync(`${out}/${name}`).size / 1e6).toFixed(0)} MB)`);
    return 0;
  },
});
