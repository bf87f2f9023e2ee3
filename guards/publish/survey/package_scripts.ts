import type { Invocation, Launch } from "../../../core/shell/contract.ts";
import { splitArguments } from "../../../core/shell/options.ts";
import { MANAGER_OPTIONS, managerCall, PACKAGE_MANAGERS } from "../../../core/shell/runners.ts";
import { literal, pathFrom, programOf, type Word } from "../../../core/shell/word.ts";
import type { Facts } from "../facts.ts";
import { nearestPackage, siteFolders } from "./site_files.ts";

interface Request {
  /** Names of scripts; `*` stands for any text. */
  readonly names: readonly string[];
  readonly args: readonly Word[];
  readonly dir?: Word;
}

const INSTALLING = ["install", "prepare"];
/** The scripts that a package manager's own verbs run. */
const LIFECYCLES: Record<string, string[]> = {
  install: INSTALLING,
  i: INSTALLING,
  ci: INSTALLING,
  t: ["test"],
  publish: ["prepublishOnly", "pack", "prepare", "publish"],
  pack: ["pack", "prepare"],
  ...Object.fromEntries(["test", "start", "stop", "restart", "version"].map((verb) => [verb, [verb]])),
};

function managerRequest(manager: string, args: readonly Word[]): Request | undefined {
  const { dir, operands } = managerCall(manager, args);
  const [verb, ...rest] = operands;
  if (verb === undefined) {
    return manager === "yarn" && args.length === 0 ? { names: INSTALLING, args: [] } : undefined;
  }
  const isRun = /^(run|run-script|rum|urn)$/.test(verb.text);
  const [name, ...extra] = isRun
    ? splitArguments(rest, { valued: `${MANAGER_OPTIONS} -w` }).operands
    : operands;
  const passed = extra.filter(({ text }) => text !== "--");
  if (!isRun && Object.hasOwn(LIFECYCLES, verb.text)) return { names: LIFECYCLES[verb.text], args: [], dir };
  if (name === undefined || (!isRun && manager === "npm")) return undefined;
  // npm keeps the options before `--` for itself, so only what is sure to arrive is passed on.
  const dashes = extra.findIndex(({ text }) => text === "--");
  return {
    names: [name.known ? name.text : "*"],
    args: manager !== "npm" ? passed : dashes < 0 ? [] : extra.slice(dashes + 1),
    dir,
  };
}

function requestOf({ words: [program, ...args] }: Invocation): Request | undefined {
  const name = programOf(program);
  if (PACKAGE_MANAGERS.includes(name)) return managerRequest(name, args);
  if (["run-s", "run-p", "npm-run-all", "npm-run-all2"].includes(name)) {
    return {
      names: splitArguments(args, { anywhere: true }).operands.map(({ text }) => text.split(" ")[0]),
      args: [],
    };
  }
  if (name === "node" && args[0]?.text === "--run" && args[1]) return { names: [args[1].text], args: [] };
}

function matches(script: string, pattern: string): boolean {
  const [head, ...others] = pattern.split(/\*+/);
  return others.length === 0 ? script === head : script.startsWith(head) && script.endsWith(others.at(-1)!);
}

/** The package scripts of a site that a command runs, with their `pre` and `post` scripts. */
export async function packageScriptLaunches(invocation: Invocation, facts: Facts): Promise<Launch[]> {
  const request = requestOf(invocation);
  if (request === undefined) return [];
  const start = request.dir ? pathFrom(invocation.cwd, request.dir) : invocation.cwd;
  const launches: Launch[] = [];
  for (const folder of await siteFolders(start, request.names.join(" "), facts)) {
    const found = await nearestPackage(folder, facts);
    for (const [name, script] of Object.entries(found?.scripts ?? {})) {
      const isNamed = (prefix: string): boolean =>
        request.names.some((pattern) => matches(name, prefix + pattern));
      if (typeof script !== "string" || !["", "pre", "post"].some(isNamed)) continue;
      const args = isNamed("") ? request.args : [];
      launches.push({
        script: literal(args.length > 0 ? `${script} "$@"` : script),
        args: [literal("sh"), ...args],
        cwd: literal(found!.dir),
        via: `package script ${name}`,
      });
    }
  }
  return launches;
}
