import { existsSync } from "node:fs";
import { join } from "node:path";
import { NPM_BIN } from "../needs.ts";
import type { Job } from "./conversation_main.ts";
import { denoScript } from "./deno_script.ts";
import { clientEnv } from "./environment.ts";
import { offline } from "./offline.ts";
import { addJsonSetting } from "./settings.ts";
import type { ClientName, Json, ModelLog, Step } from "./types.ts";

export interface Conversation {
  /** A throwaway folder. */
  home: string;
  cwd: string;
  steps: readonly Step[];
  prompt?: string;
  /** Added to the client's otherwise empty environment, which hooks inherit. */
  env?: Record<string, string>;
  /** More arguments for the client. */
  args?: string[];
  /** True, the default, has Codex run hooks that nobody has trusted. False leaves its trust check on. */
  trustHooks?: boolean;
  timeoutMs?: number;
  /** Starts the stand-in screening provider on this port of the conversation's own loopback. */
  providerPort?: number;
}

export interface Run {
  code: number;
  stdout: string;
  stderr: string;
  /** The parsed body of every request to the model. */
  requests: Json[];
  /** Every string in those requests, unescaped. Inputs of the scripted calls come back in them too. */
  modelSaw: string;
  unusedSteps: Step[];
  /** The texts that the stand-in provider was shown. */
  screened: string[];
}

/**
 * Runs one headless conversation between a real client and a scripted model, offline.
 * Throws if an `mcp` step names a tool the client did not offer, which would otherwise pass for a blocked call.
 */
export async function converse(client: ClientName, conversation: Conversation): Promise<Run> {
  const { home, cwd, steps, env = {}, timeoutMs = 180_000 } = conversation;
  const { prompt = "Carry on.", args = [], trustHooks = true } = conversation;
  for (const dir of [home, cwd]) await Deno.mkdir(dir, { recursive: true });
  if (client === "gemini") prepareGemini(env.GEMINI_CLI_HOME ?? home);

  const scratch = await Deno.makeTempDir({ prefix: "gatehouse-client-" });
  try {
    const [jobFile, logFile, tmp] = ["job.json", "log.json", "tmp"].map((name) => join(scratch, name));
    const job: Job = {
      client,
      program: join(NPM_BIN, client),
      env: { ...clientEnv(home), TMPDIR: tmp, ...env },
      cwd,
      steps,
      prompt,
      args,
      trustHooks,
      providerPort: conversation.providerPort,
    };
    await Deno.mkdir(tmp);
    await Deno.writeTextFile(jobFile, JSON.stringify(job));

    const [command, ...rest] = offline([...denoScript("conversation_main.ts"), jobFile, logFile]);
    const child = new Deno.Command(command, {
      args: rest,
      clearEnv: true,
      env: { HOME: home, DENO_DIR: join(scratch, "deno"), DENO_NO_UPDATE_CHECK: "1" },
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const timer = setTimeout(() => child.kill("SIGKILL"), timeoutMs);
    const output = await child.output().finally(() => clearTimeout(timer));
    const [stdout, stderr] = [output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes));

    if (!existsSync(logFile)) {
      throw new Error(`${client} ${output.signal ? "timed out" : "could not be run"}\n${stdout}${stderr}`);
    }
    const { requests, unusedSteps, notOffered, screened }: ModelLog & Pick<Run, "screened"> = JSON.parse(
      await Deno.readTextFile(logFile),
    );
    if (notOffered.length > 0) {
      throw new Error(`${client} did not offer ${JSON.stringify(notOffered)}\n${stdout}${stderr}`);
    }
    return {
      code: output.code,
      stdout,
      stderr,
      requests,
      modelSaw: strings(requests).join("\n"),
      unusedSteps,
      screened,
    };
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}

// Gemini CLI has no flag or variable for these.
function prepareGemini(home: string): void {
  const file = join(home, ".gemini/settings.json");
  addJsonSetting(file, ["security", "auth", "selectedType"], "gemini-api-key");
  addJsonSetting(file, ["privacy", "usageStatisticsEnabled"], false);
  addJsonSetting(file, ["general", "enableAutoUpdate"], false);
}

function strings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(strings) : [];
}
