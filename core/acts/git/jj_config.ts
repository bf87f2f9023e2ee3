/** The user's aliases for jj. */
import { parse, TomlError } from "../../deps/smol_toml.ts";
import type { JjWorkspace } from "../../git/worktrees.ts";
import { mayReadVariable } from "../../lib/host.ts";
import { fieldsOf, stringsIn } from "../../lib/json.ts";
import { resolve } from "../../lib/paths.ts";
import { type Arguments, optionValues } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import type { Machine } from "../lib/machine.ts";

/** The files that jj reads. */
function configFiles(workspace: JjWorkspace | undefined, { env }: Invocation, machine: Machine): string[] {
  const { home } = machine.host;
  const variable = (name: string): string | undefined =>
    env.get(name)?.text ?? (mayReadVariable(name) ? machine.host.env(name) : undefined);
  const folder = `${variable("XDG_CONFIG_HOME") ?? `${home}/.config`}/jj`;
  const usual = [`${home}/.jjconfig.toml`, `${folder}/config.toml`, `${folder}/conf.d`];
  const byId = (kind: string, file: string): string =>
    `${folder}/${kind}/${machine.readText(file)?.trim()}/config.toml`;
  const own = workspace && [
    `${workspace.repo}/config.toml`,
    byId("repos", `${workspace.repo}/config-id`),
    `${workspace.root}/.jj/workspace-config.toml`,
    byId("workspaces", `${workspace.root}/.jj/workspace-config-id`),
  ];
  return [...variable("JJ_CONFIG")?.split(":") ?? usual, ...own ?? []]
    .flatMap((path) => [path, ...machine.list(path).map(({ name }) => `${path}/${name}`).sort()]);
}

function definitionsIn(text: string, name: string): unknown[] {
  try {
    const config = parse(text);
    return [config, ...[config["--scope"]].flat()].flatMap((one) => {
      const alias = fieldsOf(fieldsOf(one).aliases)[name];
      return alias === undefined ? [] : [fieldsOf(alias).definition ?? alias];
    });
  } catch (error) {
    if (error instanceof TomlError) return [];
    throw error;
  }
}

const BUILT_IN = 'aliases = { b = ["bookmark"], ci = ["commit"], desc = ["describe"], st = ["status"] }';

/** Undefined if none is found, or if there are several. Which of those applies depends on conditions that are not read. */
export function jjAlias(
  name: string,
  args: Arguments,
  workspace: JjWorkspace | undefined,
  invocation: Invocation,
  machine: Machine,
): string[] | undefined {
  const given = optionValues(args, "--config-file").map(({ text }) => resolve(invocation.cwd.text, text));
  const texts = [
    ...[...configFiles(workspace, invocation, machine), ...given].map((path) => machine.readText(path) ?? ""),
    ...optionValues(args, "--config").map(({ text }) => text),
  ];
  const own = texts.flatMap((text) => definitionsIn(text, name));
  const found = own.length > 0 ? own : definitionsIn(BUILT_IN, name);
  return new Set(found.map(String)).size === 1 ? stringsIn(found[0]) : undefined;
}
