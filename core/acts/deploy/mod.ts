/** Finds the deploys of every tool in the tables beside this file. */
import type { Invocation } from "../../shell/types.ts";
import { pathFrom, type Word } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import { isLauncher, RUNS } from "../lib/launchers.ts";
import type { Family } from "../lib/reading.ts";
import { isOpen } from "../rows/call.ts";
import { familyOf } from "../rows/family.ts";
import { type Match, Table } from "../rows/table.ts";
import { COPY_TOOLS } from "./copy_tools.ts";
import { GENERATOR_TOOLS } from "./generator_tools.ts";
import { HOSTING_TOOLS } from "./hosting_tools.ts";
import { PAGES_TOOLS } from "./pages_tools.ts";
import { PLATFORM_TOOLS } from "./platform_tools.ts";
import type { Deploy } from "./row.ts";
import { pages, workers } from "./wrangler.ts";

export const DEPLOYS: Table<Deploy> = new Table<Deploy>(
  "deploy",
  [...HOSTING_TOOLS, ...PLATFORM_TOOLS, ...PAGES_TOOLS, ...GENERATOR_TOOLS, ...COPY_TOOLS],
  { isLoose: true, valuedIn: ["targets", "chdir", "config", "secret"] },
);

const INSTALLS = /^(install|i|add|remove|rm|uninstall|reinstall|upgrade|update|info|show|search)$/;

function deployOf({ form, call }: Match<Deploy>, { cwd }: Invocation): Found {
  const { service, isRemote, takesDown, copies, mayPush, secret } = form;
  const chdir = call.value(form.chdir);
  const folder = chdir ? pathFrom(cwd, chdir) : cwd;
  const [files, configs] = [form.targets, form.config]
    .map((places) => call.values(places).map((path) => isOpen(path) ? folder : pathFrom(folder, path)));
  const branch = call.value(form.branch);
  return {
    kind: "deploy",
    folder,
    service,
    isRemote,
    takesDown,
    branch,
    copies,
    mayPush,
    secret,
    files,
    configs,
  };
}

function runsAsArguments(words: readonly Word[], before: readonly Word[]): boolean {
  const isInstalled = before.some(({ text }) => INSTALLS.test(text)) &&
    !before.some(({ text }) => RUNS.test(text));
  const match = isInstalled ? undefined : DEPLOYS.matchCommand({ words });
  if (match === undefined) return false;
  const { form, verb, call } = match;
  // With no verb, a bare name shows no deploy, as in `mkdir surge`. Nor does a value, as in `--base gh-pages -d`.
  const isValue = /^-(?!c$)/.test(before.at(-1)!.text) && !isLauncher(before[0]);
  const isPlain = verb
    ? call.verb.every(({ known }) => known)
    : form.copies || (call.args.options.length > 0 && !isValue);
  return isPlain || RUNS.test(before.at(-1)!.text);
}

export const FAMILIES: readonly Family[] = [
  pages,
  workers,
  familyOf(DEPLOYS, () => deployOf, { runsAsArguments }),
];
