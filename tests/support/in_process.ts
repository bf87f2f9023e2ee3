import { libraryHost } from "../../core/lib/host.ts";
import { HookCall, hookFlags } from "../../core/runner/run.ts";

/** What a program would answer as a process, through the same runner, but with no build, sandbox or deadline. */
export async function askInProcess(program, input, { env, args = [], host }) {
  const call = new HookCall(program, hookFlags(args, ["--after", "--except=", "--listen"]));
  const read = () => Promise.resolve(typeof input === "string" ? input : JSON.stringify(input));
  const machine = { ...libraryHost(env), self: program.name, ...host };
  const answer = await call.answer(machine, read, (_seconds, _message, work) => work())
    .catch((error) => call.failed(error));
  const [stdout, stderr] = [answer.stdout, answer.stderr].map((text) => text ? `${text}\n` : "");
  return { code: answer.code, stdout, stderr, all: stdout + stderr };
}
