import { join } from "node:path";
import { NPM_BIN } from "../needs.ts";
import { clientEnv } from "./environment.ts";
import { jsonLine, jsonLines } from "./json_lines.ts";
import { CODEX_QUIET_FLAGS } from "./launch.ts";
import { offline } from "./offline.ts";
import type { Json } from "./types.ts";

export interface CodexHook {
  key: string;
  eventName: string;
  matcher: string | null;
  command: string;
  sourcePath: string;
  enabled: boolean;
  currentHash: string;
  trustStatus: "untrusted" | "trusted" | "modified" | "managed";
}

/** The hooks that Codex itself finds under `home`. */
export async function codexHooks(home: string): Promise<CodexHook[]> {
  const { data } = await askCodex(home, "hooks/list", { cwds: [home] });
  return data[0].hooks;
}

/** Stands in for a user who reviews and trusts every hook. Only for a throwaway home. */
export async function trustCodexHooks(home: string): Promise<void> {
  const hooks = await codexHooks(home);
  if (hooks.length === 0) throw new Error(`Codex finds no hooks to trust in ${home}`);
  const value = Object.fromEntries(hooks.map((hook) => [hook.key, { trusted_hash: hook.currentHash }]));
  await askCodex(home, "config/batchWrite", {
    edits: [{ keyPath: "hooks.state", value, mergeStrategy: "upsert" }],
  });
}

async function askCodex(home: string, method: string, params: unknown): Promise<Json> {
  const [command, ...args] = offline([join(NPM_BIN, "codex"), "app-server", ...CODEX_QUIET_FLAGS]);
  const child = new Deno.Command(command, {
    args,
    cwd: home,
    clearEnv: true,
    env: clientEnv(home),
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const timer = setTimeout(() => child.kill("SIGKILL"), 60_000);
  const stderr = new Response(child.stderr).text();
  const input = child.stdin.getWriter();
  // A write fails only if Codex has gone, and then its stderr says more than a broken pipe does.
  const send = (message: unknown) => input.write(jsonLine(message)).catch(() => {});
  const hangUp = () => input.close().catch(() => {});

  let reply: Json;
  await send({ id: 1, method: "initialize", params: { clientInfo: { name: "tests", version: "0.0.0" } } });
  for await (const message of jsonLines(child.stdout)) {
    if (message.id === 1) {
      await send({ method: "initialized" });
      await send({ id: 2, method, params });
    } else if (message.id === 2) {
      reply = message;
      await hangUp();
    }
  }
  clearTimeout(timer);
  await Promise.all([hangUp(), child.status, stderr]);
  if (!reply?.result) throw new Error(`Codex failed ${method}: ${reply?.error?.message ?? await stderr}`);
  return reply.result;
}
