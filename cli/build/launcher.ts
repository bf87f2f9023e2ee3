import { shellLine, shellWord } from "../../core/lib/quote.ts";
import { clearInScript } from "./environment.ts";
import { TUNINGS, type Workload } from "./tuning.ts";

/** The folder beside the scripts that holds Deno, its cache and the bundles. */
export const RUNTIME = "gatehouse-runtime";

const ISOLATION = ["--no-config", "--no-lock", "--no-remote", "--no-npm", "--quiet"];

/** Deno otherwise reads every part of a bundle at each start. A part that is read late needs a grant. */
const lateLoading = (flags: readonly string[]): string[] =>
  flags.some((flag) => /^--allow-read=\/(,|$)/.test(flag)) ? ["--unstable-lazy-dynamic-imports"] : [];

export interface Launch {
  /** The folder that the script is built into. */
  readonly dir: string;
  /** Names within the runtime folder. */
  readonly deno: string;
  readonly bundle: string;
  readonly flags: readonly string[];
  readonly args: readonly string[];
  /** What to say, and the exit code, if the runtime is gone. */
  readonly missing: { readonly message: string; readonly code: number };
  readonly sandboxed: boolean;
  readonly workload?: Workload;
  /** Whether the programs that it starts inherit its environment. */
  readonly handsOnEnvironment?: boolean;
  /** The launcher goes to another machine, where the folder that it was built in means nothing, but a link to it may be made. */
  readonly isMovable?: boolean;
}

const sandboxPrelude = ({ workload = "call", handsOnEnvironment }: Launch): string =>
  `${clearInScript(handsOnEnvironment)}
export DENO_DIR="$gatehouse_runtime/${TUNINGS[workload].cache}" DENO_NO_PACKAGE_JSON=1`;

// The user's own cache may already hold the runtime that `deno compile` needs.
// The programs' cache is kept apart, since each start of theirs reads what was last added to it.
const COMMAND_CACHE = `export DENO_DIR="\${DENO_DIR:-$gatehouse_runtime/cache/command}"`;

const CANNOT_START =
  "The copy of Deno that Gatehouse keeps no longer starts, as when a library that it needs has moved. " +
  "Run setup again from a checkout or an archive.";

/** Doctor runs on that same copy, so it could not say this itself. */
const commandPrelude = (runtime: string): string =>
  `${runtime} --version >/dev/null || { echo ${shellWord(CANNOT_START)} >&2; exit 2; }\n${COMMAND_CACHE}`;

/** A script that runs a bundle on the Deno kept beside it, or where it was built if it is moved alone. */
export function launcherText(launch: Launch): string {
  const { dir, deno, bundle, flags, args, missing, sandboxed, isMovable } = launch;
  const [runtime, main] = [deno, `${bundle}/main.js`].map((name) => `"$gatehouse_runtime/${name}"`);
  const elsewhere = isMovable
    ? `$(dirname "$(readlink -f "$0")")/${RUNTIME}`
    : shellWord(`${dir}/${RUNTIME}`);
  return `#!/bin/sh
# Written by gatehouse build. Rebuild it instead of editing it.
gatehouse_runtime=\${0%/*}/${RUNTIME}
[ -f ${main} ] || gatehouse_runtime=${elsewhere}
if [ ! -x ${runtime} ] || [ ! -f ${main} ]; then
  printf '%s\\n' ${shellWord(missing.message)} >&2
  exit ${missing.code}
fi
case $gatehouse_runtime in /*) ;; *) gatehouse_runtime=$PWD/$gatehouse_runtime ;; esac
# Deno cannot start in a directory that has been deleted.
cd "\${PWD:-/}" 2>/dev/null || cd /
${sandboxed ? sandboxPrelude(launch) : commandPrelude(runtime)}
export DENO_NO_UPDATE_CHECK=1
exec ${runtime} run ${shellLine([...ISOLATION, ...lateLoading(flags), ...flags])} ${main} ${
    shellLine(args)
  } "$@"
`;
}

/** The same for a binary that hands on its environment, which would otherwise need all this in its entries. */
export const binaryLauncherText = (binary: string): string =>
  `#!/bin/sh
# Written by gatehouse build. Rebuild it instead of editing it.
cd "\${PWD:-/}" 2>/dev/null || cd /
${clearInScript(true)}
exec ${shellWord(binary)} "$@"
`;
