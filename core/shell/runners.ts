/** JavaScript's package managers and runners. */
import { optionValue, splitArguments } from "./options.ts";
import type { Launch } from "./types.ts";
import { joinWords, literal, programOf, type Word } from "./word.ts";

export const PACKAGE_MANAGERS: readonly string[] = ["npm", "pnpm", "yarn", "bun"];
const PACKAGE_RUNNERS: readonly string[] = ["npx", "bunx", "pnpx"];
export const JS_RUNNERS: readonly string[] = [...PACKAGE_RUNNERS, "node", ...PACKAGE_MANAGERS];

export const MANAGER_OPTIONS =
  "-C --dir --prefix --cwd --workspace -F --filter -p --package --call --registry --cache " +
  "--loglevel --userconfig --reporter --shell";
const DIRECTORY_OPTIONS = ["-C", "--dir", "--prefix", "--cwd"];

/** A package manager's command line, up to its subcommand. */
export interface ManagerCall {
  readonly dir?: Word;
  /** The subcommand and what follows it. */
  readonly operands: readonly Word[];
}

export function managerCall(name: string, args: readonly Word[]): ManagerCall {
  const valued = name === "npm" ? `${MANAGER_OPTIONS} -w` : MANAGER_OPTIONS;
  const parsed = splitArguments(args, { valued });
  // npm takes its options anywhere, and the others before the subcommand.
  const own = name === "npm" ? splitArguments(args, { valued, anywhere: true }) : parsed;
  return {
    dir: optionValue(own, ...DIRECTORY_OPTIONS, ...name === "npm" ? ["-w", "--workspace"] : []),
    operands: parsed.operands,
  };
}

/** `npm:wrangler@4` and `node_modules/wrangler/bin/wrangler.js` both run `wrangler`. */
function asBinary([target, ...args]: readonly Word[], cwd?: Word): Launch[] {
  if (target === undefined) return [];
  const owner = /node_modules\/(?:@[^/]+\/)?([^./][^/]*)\/(?!.*?node_modules)/.exec(target.text)?.[1];
  const own = owner ?? programOf(target).replace(/^npm:|(?<=.)@.*|\.[cm]?js$/g, "");
  // `@railway/cli` is known by its scope.
  const name = /^(cli|core)$/.test(own) ? /@([\w-]+)\/(?:cli|core)\b/.exec(target.text)?.[1] ?? own : own;
  return [{ words: [target.known ? literal(name) : target, ...args], cwd }];
}

function execute(args: readonly Word[], cwd?: Word): Launch[] {
  const parsed = splitArguments(args, { valued: `${MANAGER_OPTIONS} -w -c` });
  const script = optionValue(parsed, "-c", "--call");
  if (script) return [{ script: joinWords([script, ...parsed.operands], " "), cwd }];
  // npm drops a `--` between the program and its arguments.
  return asBinary(parsed.operands.filter(({ text }, index) => index !== 1 || text !== "--"), cwd);
}

/** The binary that a runner starts, or undefined if `name` is no runner. Package scripts are the caller's to find. */
export function runnerLaunches(name: string, args: readonly Word[]): Launch[] | undefined {
  if (PACKAGE_RUNNERS.includes(name)) return execute(args);
  if (name === "node") {
    return asBinary(splitArguments(args, { valued: "-r --require --import -e --eval -p" }).operands);
  }
  if (name === "deno") {
    return asBinary(args.slice(args.findIndex(({ text }) => text.startsWith("npm:")) >>> 0));
  }
  if (!PACKAGE_MANAGERS.includes(name)) return undefined;
  const { dir, operands } = managerCall(name, args);
  const [verb, ...rest] = operands[0]?.text === "workspace" ? operands.slice(2) : operands;
  if (["exec", "x", "dlx"].includes(verb?.text)) return execute(rest, dir);
  // All but npm run a package's binary by its bare name.
  if (name === "npm" || verb === undefined) return [];
  return verb.text === "run"
    ? execute(rest, dir)
    : asBinary([verb, ...rest], dir).filter(() => !MANAGER_VERBS.has(verb.text));
}

/** Verbs of a package manager that are also the names of programs. */
const MANAGER_VERBS = new Set(["install", "rm", "ln", "link", "unlink", "patch", "env", "test", "ls"]);
