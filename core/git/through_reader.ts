import { messageOf, Refusal } from "../lib/errors.ts";
import { type Host, mayReadVariable } from "../lib/host.ts";
import { linesOf } from "../lib/lines.ts";
import { Git } from "./git.ts";
import { userEnvironment } from "./reader/run_git.ts";

function start(host: Host): Deno.ChildProcess {
  try {
    // Deno refuses to spawn with an inherited LD_* variable.
    const env = userEnvironment((name) => mayReadVariable(name) ? host.env(name) : undefined);
    const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    return new Deno.Command(host.executables["git-reader"], { cwd: "/", clearEnv: true, env, ...pipes })
      .spawn();
  } catch (error) {
    throw new Refusal(`git-reader cannot be started (${messageOf(error)}); rebuild with: ${host.rebuild}`);
  }
}

/** Starts one `git-reader`, which answers every question until it is closed. */
export function gitThroughReader(host: Host): Git {
  const child = start(host);
  const input = child.stdin.getWriter();
  const waiting: PromiseWithResolvers<unknown>[] = [];

  const ended = (async () => {
    for await (const line of linesOf(child.stdout)) {
      const { id, answer, error } = JSON.parse(line);
      if (error === undefined) waiting[id].resolve(answer);
      else waiting[id].reject(new Refusal(error));
    }
    let complaint = "";
    for await (const line of linesOf(child.stderr)) complaint += `${line} `;
    return new Refusal(`git-reader stopped with exit ${(await child.status).code}. ${complaint}`);
  })();

  return new Git((ask, of) => {
    const id = waiting.push(Promise.withResolvers()) - 1;
    // A write fails only if the reader has ended, and then its error says more.
    input.write(new TextEncoder().encode(JSON.stringify({ id, ask, of }) + "\n")).catch(() => {});
    return Promise.race([waiting[id].promise, ended.then((error) => Promise.reject(error))]) as never;
  }, async () => {
    await input.close().catch(() => {});
    await ended;
  }, () => {
    try {
      child.kill("SIGKILL");
    } catch {
      // The reader has ended already.
    }
  });
}
