import type { Invocation, Launch } from "../shell/types.ts";
import { hasOption, optionValues, splitArguments } from "../shell/options.ts";
import { MANAGER_OPTIONS, managerCall, PACKAGE_MANAGERS } from "../shell/runners.ts";
import { checkLimit } from "../shell/limits.ts";
import { literal, pathFrom, programOf, type Word } from "../shell/word.ts";
import { type Disk, mayMatch, packagesAbove } from "./lib/files.ts";
import { taskLabel } from "./lib/labels.ts";
import { workspacesOf } from "./workspaces.ts";

interface Request {
  /** Names of scripts; `*` stands for any text. */
  readonly names: readonly string[];
  readonly args: readonly Word[];
  readonly dir?: Word;
  /** Set if it runs in a monorepo's packages: those named, or all. */
  readonly workspaces?: readonly string[];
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

function workspaceFilters(manager: string, args: readonly Word[]): string[] | undefined {
  const named = ["--filter", "-F", "--workspace", ...manager === "npm" ? ["-w"] : []];
  const parsed = splitArguments(args, { valued: named.join(" "), anywhere: true });
  const filters = optionValues(parsed, ...named).map(({ text }) => text);
  const isAll = hasOption(parsed, "-r", "--recursive", "--workspaces") ||
    args.some(({ text }) => text === "-ws");
  return isAll ? [] : filters.length > 0 ? filters : undefined;
}

function managerRequest(manager: string, args: readonly Word[], depth: number = 0): Request | undefined {
  checkLimit("depth", depth);
  const { dir, operands } = managerCall(manager, args);
  const [verb, next] = operands;
  if (/^workspaces?$/.test(verb?.text)) {
    const request = managerRequest(manager, operands.slice(next?.text === "run" ? 1 : 2), depth + 1);
    return request && { ...request, dir, workspaces: verb.text === "workspace" && next ? [next.text] : [] };
  }
  const isBareYarn = manager === "yarn" && args.length === 0;
  const request = isBareYarn ? { names: INSTALLING, args: [] } : verb && scriptRequest(manager, operands);
  const parsed = splitArguments(args, { valued: "-w --workspace", anywhere: true });
  const isOwnDir = optionValues(parsed, "-w", "--workspace").some(({ text }) => text === dir?.text);
  return request &&
    { ...request, dir: isOwnDir ? undefined : dir, workspaces: workspaceFilters(manager, args) };
}

function scriptRequest(manager: string, operands: readonly Word[]): Request | undefined {
  const [verb, ...rest] = operands;
  const isRun = /^(run|run-script|rum|urn)$/.test(verb.text);
  const [name, ...extra] = isRun
    ? splitArguments(rest, { valued: `${MANAGER_OPTIONS} -w` }).operands
    : operands;
  const passed = extra.filter(({ text }) => text !== "--");
  if (!isRun && Object.hasOwn(LIFECYCLES, verb.text)) return { names: LIFECYCLES[verb.text], args: [] };
  if (name === undefined || (!isRun && manager === "npm")) return undefined;
  // npm keeps the options before `--` for itself.
  const dashes = extra.findIndex(({ text }) => text === "--") >>> 0;
  const arrives = ({ text }: Word, index: number): boolean => index > dashes || !text.startsWith("-");
  return { names: [name.known ? name.text : "*"], args: manager === "npm" ? extra.filter(arrives) : passed };
}

function requestOf({ words: [program, ...args] }: Invocation): Request | undefined {
  const name = programOf(program);
  if (PACKAGE_MANAGERS.includes(name)) return managerRequest(name, args);
  const tasks = (): string[] => splitArguments(args, { anywhere: true }).operands.map(({ text }) => text);
  if (["run-s", "run-p", "npm-run-all", "npm-run-all2"].includes(name)) {
    return { names: tasks().map((task) => task.split(" ")[0]), args: [] };
  }
  if (["turbo", "lerna"].includes(name)) {
    return { names: tasks().map((task) => task.replace(/^.*#/, "")), args: [], workspaces: [] };
  }
  if (name === "node" && args[0]?.text === "--run" && args[1]) return { names: [args[1].text], args: [] };
}

/** The package scripts that a command runs, with their `pre` and `post` scripts. */
export function packageScriptLaunches(invocation: Invocation, disk: Disk): Launch[] {
  const request = requestOf(invocation);
  if (request === undefined) return [];
  const start = request.dir ? pathFrom(invocation.cwd, request.dir) : invocation.cwd;
  const { names } = request;
  const launches: Launch[] = [];
  for (const folder of disk.foldersFor(start, names.join(" "))) {
    const above = packagesAbove(folder, disk);
    const packages = request.workspaces
      ? workspacesOf(above.at(-1)?.dir ?? folder, request.workspaces, disk)
      : above.slice(0, 1);
    for (const { dir, scripts } of packages) {
      for (const [name, script] of Object.entries(scripts)) {
        const isNamed = (prefix: string): boolean =>
          names.some((pattern) => mayMatch(name, prefix + pattern));
        if (typeof script !== "string" || !["", "pre", "post"].some(isNamed)) continue;
        const args = isNamed("") ? request.args : [];
        launches.push({
          script: literal(args.length > 0 ? `${script} "$@"` : script),
          args: [literal("sh"), ...args],
          cwd: literal(dir),
          env: invocation.env.with("npm_execpath", literal("npm")),
          via: taskLabel("package script", name),
          isSh: true,
        });
      }
    }
  }
  return launches;
}
