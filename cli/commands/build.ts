import { CLIENTS } from "../../core/clients/mod.ts";
import { shellLine } from "../../core/lib/quote.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { formNamed, pendingJobs, runJobs } from "../build/build.ts";
import { readManifest } from "../build/manifest.ts";
import { defineCommand } from "../lib/command.ts";
import { lockInstall } from "../lib/lock.ts";
import { machine, pathArgument } from "../lib/machine.ts";
import {
  configFilesOf,
  configuredPrograms,
  programNamed,
  PROGRAMS,
  setupExamples,
  withHelpers,
} from "../lib/programs.ts";
import { ownCommand } from "../lib/self.ts";
import { notice, say } from "../lib/terminal.ts";
import { installedMachine } from "../setup/installed.ts";
import { withOwnFiles } from "../setup/own_files.ts";

export const build = defineCommand({
  name: "build",
  summary: "Build programs, each with only the permissions that its config calls for.",
  help: `Usage: gatehouse build [--all | NAME...] [options]

Builds the configured programs unless told which.

  --out DIR        where the programs and manifest.json go (default: dist)
  --form FORM      binary, script, or auto: binaries if Deno's runtime can be had (default)
  --home DIR       work out permissions for this home directory
  --target T       compile for another platform, as \`deno compile --target\`
  --compiler PATH  compile with another Deno

Example:
  gatehouse build --out ~/bin/guards account-routing-guard`,
  options: {
    all: { type: "boolean" },
    out: { type: "string", default: "dist" },
    form: { type: "string" },
    home: { type: "string" },
    target: { type: "string" },
    compiler: { type: "string" },
  },
  maxArguments: Infinity,
  async run({ values, positionals }) {
    if (values.all && positionals.length > 0) throw new UsageError("Give either --all or names.");
    const form = formNamed(values.form);
    using _lock = await lockInstall();
    const dir = pathArgument(values.out);
    const home = values.home && pathArgument(values.home);
    const here = home ? withOwnFiles(machine(home), CLIENTS) : installedMachine();
    const named = values.all ? PROGRAMS : positionals.map(programNamed);
    const programs = named.length > 0 ? named : configuredPrograms(here);
    if (programs.length === 0) {
      say(`Nothing is configured, so nothing was built. Add --all, or run ${setupExamples(ownCommand())}.`);
      return 0;
    }
    const again = ["--out", dir, ...home ? ["--home", home] : [], ...values.all ? ["--all"] : positionals];
    const host = { ...here, rebuild: `${ownCommand()} build ${shellLine(again)}` };
    const compiler = values.compiler && pathArgument(values.compiler);
    const request = { programs, host, dir, form, compiler, target: values.target };
    await runJobs(await pendingJobs(request), request);
    const built = readManifest(dir).programs;
    for (const { name } of withHelpers(programs)) {
      say(`${dir}/${name} (${built[name].form})\n  ${built[name].flags.join("\n  ")}`);
    }
    for (const config of configFilesOf(programs.filter((program) => program.isConfigured(host)))) {
      for (const { status, detail } of await config.inspect(host)) {
        if (status !== "ok") notice(`Warning: ${detail}`);
      }
    }
    return 0;
  },
});
