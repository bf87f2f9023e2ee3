import $ from "../../deps/dax.ts";
import { createInterface } from "node:readline";
import { spawn } from "node:child_process";
import { messageOf } from "../../lib/errors.ts";
import type { Host } from "../../lib/host.ts";
import { VERSION } from "../../lib/version.ts";
import { type Check, type Depth, failed, passed, toDo } from "../../lib/check.ts";
import type { Trust, WiredHook } from "../lib/handlers.ts";
import { codex } from "./mod.ts";
import { keysOf, readCodexConfig, recordedTrust } from "./recorded_trust.ts";

const HOW_TO_TRUST = "start `codex`, type /hooks, review the Gatehouse entries and trust them";

interface Listing {
  hooks: { key: string; enabled: boolean; trustStatus: string }[];
  warnings: string[];
}

interface CodexConfig {
  features?: { hooks?: boolean; codex_hooks?: boolean };
}

/** Only Codex can tell whether it loads a hook, so it is asked where it is installed. */
async function askCodex(host: Pick<Host, "home">): Promise<Listing | undefined> {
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

function trustCheck(wired: WiredHook, recorded: Trust, host: Host, listing: Listing | undefined): Check {
  const { program: { name }, meanwhile } = wired;
  const keys = keysOf(wired, host);
  const listed = listing?.hooks.find(({ key }) => keys.includes(key));
  if (listed ? !listed.enabled : recorded === "off") {
    return failed(name, "the entry is turned off in Codex", "start `codex`, type /hooks and turn it on");
  }
  if (listing && !listed) {
    const cause = listing.warnings.join("; ") || "it gives no reason";
    return toDo(name, `Codex does not load the entry: ${cause}`, `correct that, then ${HOW_TO_TRUST}`);
  }
  const status = listed?.trustStatus ?? recorded;
  if (status === "trusted") return passed(name, listed ? "Codex trusts the entry" : "trust is recorded");
  if (meanwhile) {
    return { ...toDo(name, `a new entry is not trusted yet; ${meanwhile}`, HOW_TO_TRUST), isCovered: true };
  }
  const since = status === "modified" || status === "unsure"
    ? "has changed since you trusted it"
    : "is not trusted yet";
  return toDo(name, `the entry ${since}, and Codex skips it silently`, HOW_TO_TRUST);
}

export async function checkTrust(wired: readonly WiredHook[], host: Host, depth: Depth): Promise<Check[]> {
  const path = codex.settings.switchFile!.path(host);
  let config: CodexConfig;
  try {
    config = readCodexConfig(host);
  } catch (error) {
    return [failed("trust", `cannot read ${path}: ${messageOf(error).split("\n")[0]}`, "correct that file")];
  }
  if ((config.features?.hooks ?? config.features?.codex_hooks) === false) {
    return [
      failed("trust", "hooks are turned off in Codex", `set \`hooks = true\` under [features] in ${path}`),
    ];
  }
  const listing = depth === "full" ? await askCodex(host) : undefined;
  const trustOf = recordedTrust(host);
  const checks = wired.map((one) => trustCheck(one, trustOf(one), host, listing));
  // One line for all the programs that are in the same state.
  return [...Map.groupBy(checks, ({ detail }) => detail).values()].map((same) => {
    const names = [...new Set(same.map(({ name }) => name))];
    const name = names.length > 1 ? `trust for ${names.length} programs` : `trust for ${names[0]}`;
    return { ...same[0], name };
  });
}
