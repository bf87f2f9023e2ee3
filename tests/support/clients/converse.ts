import { readSession, type Seen, type Session, startSession } from "./session.ts";
import type { ClientName } from "./types.ts";

export interface Conversation extends Session {
  prompt?: string;
  /** True, the default, has Codex run hooks that nobody has trusted. False leaves its trust check on. */
  trustHooks?: boolean;
  timeoutMs?: number;
}

export interface Run extends Seen {
  code: number;
  stdout: string;
  stderr: string;
}

/**
 * Runs one headless conversation between a real client and a scripted model, offline.
 * Throws if an `mcp` step names a tool the client did not offer, which would otherwise pass for a blocked call.
 */
export async function converse(client: ClientName, conversation: Conversation): Promise<Run> {
  const { prompt = "Carry on.", trustHooks = true, timeoutMs = 180_000 } = conversation;
  const scratch = await Deno.makeTempDir({ prefix: "gatehouse-client-" });
  try {
    const child = startSession(client, conversation, { prompt, trustHooks }, scratch);
    await child.stdin.close();
    const timer = setTimeout(() => child.kill("SIGKILL"), timeoutMs);
    const output = await child.output().finally(() => clearTimeout(timer));
    const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes));
    return { code: output.code, stdout, stderr, ...readSession(client, scratch, output, stdout + stderr) };
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
