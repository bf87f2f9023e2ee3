// What a headless conversation and one in a terminal share: starting it offline, and reading the model's log.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { binOf, TOOLS } from "../needs.ts";
import type { Job } from "./conversation_main.ts";
import { denoScript } from "./deno_script.ts";
import { clientEnv } from "./environment.ts";
import { offline } from "./offline.ts";
import { addJsonSetting } from "./settings.ts";
import type { ClientName, Json, ModelLog, Step } from "./types.ts";

export interface Session {
  /** A throwaway folder. */
  home: string;
  cwd: string;
  steps: readonly Step[];
  /** Added to the client's otherwise empty environment, which hooks inherit. */
  env?: Record<string, string>;
  /** More arguments for the client. */
  args?: string[];
  /** Starts the stand-in screening provider on this port of the conversation's own loopback. */
  providerPort?: number;
}

export interface Seen {
  /** The parsed body of every request to the model. */
  requests: Json[];
  /** Every string in those requests, unescaped. Inputs of the scripted calls come back in them too. */
  modelSaw: string;
  unusedSteps: Step[];
  /** The texts that the stand-in provider was shown. */
  screened: string[];
}

const LOG = "log.json";

/** Code that is the same for every session: the model's, compiled, and the 240 MB that Copilot CLI unpacks. */
const CACHE = join(TOOLS, "cache");

/** Starts the model and the client. The caller owns `scratch`, an empty folder, and the process's pipes. */
export function startSession(
  client: ClientName,
  { home, cwd, steps, env = {}, args = [], providerPort }: Session,
  mode: Job["mode"],
  scratch: string,
): Deno.ChildProcess {
  const [jobFile, tmp] = [join(scratch, "job.json"), join(scratch, "tmp")];
  for (const dir of [home, cwd, tmp]) Deno.mkdirSync(dir, { recursive: true });
  if (client === "gemini") prepareGemini(env.GEMINI_CLI_HOME ?? home);
  if (client === "qwen") prepareQwen(home);
  // Copilot CLI will not start without root certificates, even for an http address.
  const roots = client === "copilot" && { SSL_CERT_FILE: join(scratch, "roots.pem") };
  if (roots) Deno.writeTextFileSync(roots.SSL_CERT_FILE, rootCertificates.join("\n"));
  const job: Job = {
    client,
    program: join(binOf(client), client),
    args,
    env: {
      ...clientEnv(home),
      TMPDIR: tmp,
      COPILOT_PKG_CACHE_HOME: join(CACHE, "copilot"),
      ...roots,
      ...env,
    },
    cwd,
    steps,
    providerPort,
    mode,
  };
  Deno.writeTextFileSync(jobFile, JSON.stringify(job));

  const [command, ...rest] = offline([...denoScript("conversation_main.ts"), jobFile, join(scratch, LOG)]);
  return new Deno.Command(command, {
    args: rest,
    clearEnv: true,
    env: { HOME: home, SHELL: job.env.SHELL, DENO_DIR: join(CACHE, "deno"), DENO_NO_UPDATE_CHECK: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/**
 * What the model saw in a session that has ended. `shown` is the client's output, for errors.
 * Throws if an `mcp` step names a tool the client did not offer, which would otherwise pass for a blocked call.
 */
export function readSession(
  client: ClientName,
  scratch: string,
  { signal }: Deno.CommandStatus,
  shown: string,
): Seen {
  const file = join(scratch, LOG);
  if (!existsSync(file)) throw new Error(`${client} ${signal ? "timed out" : "could not be run"}\n${shown}`);
  const { notOffered, ...log }: ModelLog & Pick<Seen, "screened"> = JSON.parse(Deno.readTextFileSync(file));
  if (notOffered.length > 0) {
    throw new Error(`${client} did not offer ${JSON.stringify(notOffered)}\n${shown}`);
  }
  return { ...log, modelSaw: strings(log.requests).join("\n") };
}

// Gemini CLI has no flag or variable for these.
function prepareGemini(home: string): void {
  const file = join(home, ".gemini/settings.json");
  addJsonSetting(file, ["security", "auth", "selectedType"], "gemini-api-key");
  addJsonSetting(file, ["privacy", "usageStatisticsEnabled"], false);
  addJsonSetting(file, ["general", "enableAutoUpdate"], false);
}

function prepareQwen(home: string): void {
  const file = join(home, ".qwen/settings.json");
  addJsonSetting(file, ["security", "auth", "selectedType"], "openai");
  addJsonSetting(file, ["privacy", "usageStatisticsEnabled"], false);
  addJsonSetting(file, ["general", "enableAutoUpdate"], false);
  // Each of these would use up the model's steps.
  for (const key of ["enableManagedAutoMemory", "enableManagedAutoDream", "enableAutoSkill"]) {
    addJsonSetting(file, ["memory", key], false);
  }
  addJsonSetting(file, ["ui", "enableFollowupSuggestions"], false);
}

function strings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(strings) : [];
}
