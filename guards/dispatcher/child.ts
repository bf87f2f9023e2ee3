/** One run of a guard. */
import { startTimer, tooSlow } from "../../core/lib/deadline.ts";
import { LimitError, messageOf, Refusal } from "../../core/lib/errors.ts";
import { fieldsOf, parsedIfJson } from "../../core/lib/json.ts";
import { linesOf } from "../../core/lib/lines.ts";
import type { Verdict } from "../../core/verdict.ts";

/** Time for a guard that has answered to save its code cache. */
const EXIT_MS = 5000;

function spawn(path: string, args: readonly string[]): Deno.ChildProcess {
  try {
    // The environment is inherited, since it may hold a provider's key that this program may not read.
    const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    return new Deno.Command(path, { args: [...args], ...pipes }).spawn();
  } catch (error) {
    throw new Refusal(`it cannot be started (${messageOf(error)})`);
  }
}

async function firstLine(stream: ReadableStream<Uint8Array>): Promise<string | undefined> {
  for await (const line of linesOf(stream)) return line;
}

async function verdictFrom(child: Deno.ChildProcess): Promise<Verdict> {
  const complaint = new Response(child.stderr).text();
  const answer = fieldsOf(parsedIfJson(await firstLine(child.stdout)));
  const isVerdict = ["allow", "ask", "block"].includes(answer.action as string) &&
    typeof answer.reason === "string" && Array.isArray(answer.steps);
  if (isVerdict) return answer as unknown as Verdict;
  const [{ code, signal }, said] = [await child.status, (await complaint).trim()];
  // That is how its own watchdog ends it.
  if (signal === "SIGKILL") throw new LimitError(said || "it was killed");
  throw new Refusal(`it ended with ${signal ?? `exit ${code}`} and no verdict${said && `: ${said}`}`);
}

/** The guard's verdict. It rejects if none comes in time, and the guard has ended either way. */
export async function runGuard(
  path: string,
  args: readonly string[],
  line: string,
  seconds: number,
): Promise<Verdict> {
  const child = spawn(path, args);
  const kill = (): void => {
    try {
      child.kill("SIGKILL");
    } catch {
      // The guard has ended already.
    }
  };
  const onTerm = (): never => (kill(), Deno.exit(2));
  Deno.addSignalListener("SIGTERM", onTerm);
  const input = child.stdin.getWriter();
  // A write fails only if the guard has ended, and then its answer or its exit says more.
  input.write(new TextEncoder().encode(line)).catch(() => {});
  // A guard that takes a line then waits for the end of its input, as the sign that the dispatcher has gone.
  if (!line.endsWith("\n")) input.close().catch(() => {});
  const { promise: late, reject } = Promise.withResolvers<never>();
  const stopWaiting = startTimer(seconds * 1000, () => reject(new Refusal(tooSlow(seconds).message)));
  try {
    return await Promise.race([verdictFrom(child), late]);
  } catch (error) {
    kill();
    throw error;
  } finally {
    stopWaiting();
    input.close().catch(() => {});
    const spare = startTimer(EXIT_MS, kill);
    await child.status;
    spare();
    Deno.removeSignalListener("SIGTERM", onTerm);
  }
}
