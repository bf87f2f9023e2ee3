import $ from "../../deps/dax.ts";
import { createInterface } from "node:readline";
import { spawn } from "node:child_process";
import { parse as parseToml } from "../../deps/smol_toml.ts";
import { messageOf, unlessAbsent } from "../../lib/errors.ts";
import { realPath } from "../../lib/files.ts";
import { type Host, locate } from "../../lib/host.ts";
import { VERSION } from "../../lib/version.ts";
import { type Check, type Depth, failed, passed, toDo, warned } from "../../lib/check.ts";
import type { WiredHook } from "../lib/client.ts";
import { codex } from "./mod.ts";

const HOW_TO_TRUST = "start `codex`, type /hooks, review the Gatehouse entries and trust them";

interface Listing {
  hooks: { key: string; enabled: boolean; trustStatus: string }[];
  warnings: string[];
}

interface CodexConfig {
  features?: { hooks?: boolean; codex_hooks?: boolean };
  hooks?: { state?: Record<string, { enabled?: boolean; trusted_hash?: string }> };
}

/** Only Codex can tell whether a recorded trust still fits the hook, so it is asked where it is installed. */
async function askCodex(host: Host): Promise<Listing | undefined> {
  const executable = await $.which("codex");
  if (executable === undefined) return undefined;
  // Without plugins it makes no network request.
  const args = ["-c", "features.plugins=false", "-c", "analytics.enabled=false", "app-server"];
  const server = spawn(executable, args, { cwd: "/", stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: server.stdout });
  const giveUp = (): void => lines.close();
  const timer = setTimeout(giveUp, 15_000);
  server.on("error", giveUp).stdin.on("error", giveUp);
  server.stdin.write(
    [
      { id: 1, method: "initialize", params: { clientInfo: { name: "gatehouse", version: VERSION } } },
      { method: "initialized" },
      { id: 2, method: "hooks/list", params: { cwds: [host.home] } },
    ].map((message) => JSON.stringify(message) + "\n").join(""),
  );
  try {
    for await (const line of lines) {
      const reply = line.startsWith("{") ? JSON.parse(line) : {};
      if (reply.id === 2) return reply.result?.data?.[0];
    }
  } finally {
    clearTimeout(timer);
    server.stdin.end();
    server.stdout.destroy();
    server.kill();
  }
}

function trustCheck(
  wired: WiredHook,
  host: Host,
  config: CodexConfig,
  listing: Listing | undefined,
  depth: Depth,
): Check {
  const { name } = wired.program;
  const position = `${
    wired.event.replace(/\B[A-Z]/g, "_$&").toLowerCase()
  }:${wired.groupIndex}:${wired.handlerIndex}`;
  const keys = [codex.settings.path(host), `${realPath(locate(codex.home, host))}/hooks.json`]
    .map((path) => `${path}:${position}`);
  const recorded = keys.map((key) => config.hooks?.state?.[key]).find(Boolean);
  const listed = listing?.hooks.find(({ key }) => keys.includes(key));
  if ((listed ?? recorded)?.enabled === false) {
    return failed(name, "the hook is turned off in Codex", "start `codex`, type /hooks and turn it on");
  }
  if (listed?.trustStatus === "trusted") return passed(name, "Codex trusts the hook");
  if (listing && !listed) {
    const cause = listing.warnings.join("; ") || "it gives no reason";
    return toDo(name, `Codex does not load the hook: ${cause}`, `correct that, then ${HOW_TO_TRUST}`);
  }
  if (!listed && recorded?.trusted_hash) {
    if (depth === "quick") return passed(name, "trust is recorded");
    const detail = "trust is recorded, but Codex could not be asked whether it still holds";
    return warned(name, detail, "run doctor with `codex` on the PATH");
  }
  const since = listed?.trustStatus === "modified"
    ? "has changed since you trusted it"
    : "is not trusted yet";
  return toDo(name, `the hook ${since}, and Codex skips it silently`, HOW_TO_TRUST);
}

export async function checkTrust(wired: readonly WiredHook[], host: Host, depth: Depth): Promise<Check[]> {
  const path = `${locate(codex.home, host)}/config.toml`;
  let config: CodexConfig;
  try {
    config = parseToml(unlessAbsent(() => Deno.readTextFileSync(path)) ?? "");
  } catch (error) {
    return [failed("trust", `cannot read ${path}: ${messageOf(error).split("\n")[0]}`, "correct that file")];
  }
  if ((config.features?.hooks ?? config.features?.codex_hooks) === false) {
    return [
      failed("trust", "hooks are turned off in Codex", `set \`hooks = true\` under [features] in ${path}`),
    ];
  }
  const listing = depth === "full" ? await askCodex(host) : undefined;
  const checks = wired.map((one) => trustCheck(one, host, config, listing, depth));
  // One line for all the programs that are in the same state.
  return [...Map.groupBy(checks, ({ detail }) => detail).values()].map((same) => {
    const names = [...new Set(same.map(({ name }) => name))];
    const name = names.length > 3 ? `trust for ${names.length} programs` : `${names.join(", ")} trust`;
    return { ...same[0], name };
  });
}
