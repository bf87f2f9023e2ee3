/** One server's process, from its start to its end. */
import { sleep } from "../../core/lib/deadline.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { linesOf } from "../../core/lib/lines.ts";
import { untilSignal } from "../../core/lib/process.ts";
import { MAX_INPUT_BYTES, printError } from "../../core/lib/stdio.ts";
import { quoted } from "../../core/lib/text.ts";
import { utf8 } from "../model/encoding.ts";
import { Socket } from "../pipeline/socket.ts";
import { Inspector } from "./inspector.ts";
import { Relay } from "./relay.ts";

const GRACE_MS = 2000;

function frameWriter(stream: WritableStream): { send(frame: JsonObject): void; close(): Promise<void> } {
  const writer = stream.getWriter();
  // A write fails only when the other side has gone, which its own stream's end reports.
  return {
    send: (frame) => void writer.write(utf8(JSON.stringify(frame) + "\n")).catch(() => {}),
    close: () => writer.close().catch(() => {}),
  };
}

async function readLines(stream: ReadableStream<Uint8Array>, take: (line: string) => void): Promise<void> {
  for await (const line of linesOf(stream, MAX_INPUT_BYTES)) if (line.trim() !== "") take(line);
}

async function stop(child: Deno.ChildProcess, waitMs: number): Promise<number> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const status = await Promise.race([child.status, sleep(waitMs).then(() => undefined)]);
    if (status) return status.code;
    child.kill(signal);
    waitMs = GRACE_MS;
  }
  return (await child.status).code;
}

/** Runs a wrapped server until either side ends, and returns the exit code. */
export async function serve(id: string, name: string, client: string, host: Host): Promise<number> {
  const script = host.executables[`server:${id}`];
  if (script === undefined) {
    throw new Refusal(`it was not built to run ${quoted(id)}; run \`gatehouse setup --screen-mcp NAME\``);
  }
  // Detached, it leads a process group. Its script ends that group, which this program has no grant to signal.
  const child = new Deno.Command(script, { stdin: "piped", stdout: "piped", detached: true }).spawn();
  const [toServer, toClient] = [frameWriter(child.stdin), frameWriter(Deno.stdout.writable)];
  const socket = new Socket(host, printError, "screening-mcp");
  const relay = new Relay(new Inspector(socket, name, client, id, printError), {
    toClient: toClient.send,
    toServer: toServer.send,
    warn: printError,
  });

  const signalled = untilSignal("SIGTERM", "SIGINT", "SIGHUP");
  let fault = "The MCP server ended before it answered.";
  const report = (side: string) => (error: unknown): void =>
    printError(fault = `Gatehouse ended the MCP session, because from the ${side} ${messageOf(error)}.`);
  const serverEnded = readLines(child.stdout, (line) => relay.fromServer(line)).catch(report("server"));
  const clientEnded = readLines(Deno.stdin.readable, (line) => relay.fromClient(line)).catch(report("client"))
    .then(async () => {
      await relay.settled();
      void toServer.close();
      await sleep(GRACE_MS);
    });
  // A server's own children may keep its output open after it has died.
  await Promise.race([serverEnded, clientEnded, signalled, child.status.then(() => sleep(GRACE_MS / 4))]);
  const stopped = stop(child, 50);
  await relay.settled();
  relay.failPending(fault);
  await Promise.race([toClient.close(), sleep(5 * GRACE_MS)]);
  return await stopped;
}
