/** Starts git so that no config or argument can make it write, fetch or run anything. */
import { Refusal } from "../../lib/errors.ts";
import type { Host } from "../../lib/host.ts";
import { printable } from "../../lib/text.ts";

const SECONDS = 30;

const ENVIRONMENT = {
  LC_ALL: "C",
  // An empty list outranks any `protocol.*.allow` in a config.
  GIT_ALLOW_PROTOCOL: "",
  GIT_NO_LAZY_FETCH: "1",
  GIT_OPTIONAL_LOCKS: "0",
  // A push sends the real objects, whatever `git replace` shows in their place.
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_TRACE2: "0",
  GIT_TRACE2_EVENT: "0",
  GIT_TRACE2_PERF: "0",
};

// Since nothing is run, it is safe to read a repository that git would distrust; `sudo git` may push it.
const SETTINGS = ["core.fsmonitor=false", "safe.directory=*", "safe.bareRepository=all"];

export class GitRun {
  constructor(readonly code: number, readonly text: string, readonly complaint: string) {}

  /** The output of a command that ends each entry with a NUL, as under `-z`. */
  get entries(): string[] {
    return this.text.split("\0").slice(0, -1);
  }

  /** This run, unless it ended with a code other than 0 and those given. */
  expect(...codes: number[]): this {
    if (this.code === 0 || codes.includes(this.code)) return this;
    throw new Refusal(`git failed: ${printable(this.complaint.trim(), 500) || `exit ${this.code}`}`);
  }
}

interface RunOptions {
  readonly seconds?: number;
  /** Config for this run. It goes by variables, since `-c` would split a key at any `=` in it. */
  readonly settings?: readonly (readonly [key: string, value: string])[];
  /** The index file, in place of the repository's own. */
  readonly index?: string;
  /** Takes the output as it comes, in place of the run's `text`. */
  readonly onOutput?: (chunk: Uint8Array) => void;
}

export type RunGit = (
  args: readonly string[],
  lines?: readonly string[],
  options?: RunOptions,
) => Promise<GitRun>;

/** With `HOME`, the variables that locate the user's own git config, where their aliases are. */
export const CONFIG_VARIABLES: readonly string[] = [
  "XDG_CONFIG_HOME",
  "GIT_CONFIG_GLOBAL",
  "GIT_CONFIG_SYSTEM",
];

export function userEnvironment(env: Host["env"]): Record<string, string> {
  return Object.fromEntries(
    ["HOME", ...CONFIG_VARIABLES].flatMap((name) => env(name) ? [[name, env(name)!]] : []),
  );
}

async function streamed(
  child: Deno.ChildProcess,
  onOutput: (chunk: Uint8Array) => void,
): Promise<{ code: number; stdout: Uint8Array; stderr: Uint8Array }> {
  const complaints = (async () => {
    let last = new Uint8Array();
    for await (const chunk of child.stderr) last = new Uint8Array([...last.subarray(-500), ...chunk]);
    return last;
  })();
  for await (const chunk of child.stdout) onOutput(chunk);
  return { code: (await child.status).code, stdout: new Uint8Array(), stderr: await complaints };
}

export function gitRunner(executable: string, env: Host["env"]): RunGit {
  return async (args, lines, { seconds = SECONDS, settings = [], index, onOutput } = {}) => {
    const signal = AbortSignal.timeout(Math.min(seconds, SECONDS) * 1000);
    const config = settings.flatMap((
      [key, value],
      n,
    ) => [[`GIT_CONFIG_KEY_${n}`, key], [`GIT_CONFIG_VALUE_${n}`, value]]);
    const child = new Deno.Command(executable, {
      args: ["--no-pager", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args],
      cwd: "/",
      clearEnv: true,
      env: {
        ...userEnvironment(env),
        ...ENVIRONMENT,
        GIT_CONFIG_COUNT: String(settings.length),
        ...Object.fromEntries(config),
        ...index && { GIT_INDEX_FILE: index },
      },
      stdin: lines ? "piped" : "null",
      stdout: "piped",
      stderr: "piped",
      signal,
    }).spawn();
    // If git stops reading, its exit code says why.
    const sent = lines && new Blob([lines.join("\n"), "\n"]).stream().pipeTo(child.stdin).catch(() => {});
    const { code, stdout, stderr } = await (onOutput ? streamed(child, onOutput) : child.output());
    await sent;
    if (signal.aborted) throw new Refusal(`git did not answer within ${seconds} seconds`);
    return new GitRun(code, new TextDecoder().decode(stdout), new TextDecoder().decode(stderr));
  };
}
