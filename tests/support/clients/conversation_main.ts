// Runs inside the offline namespace, because the client can reach only a model on that same loopback.
// It imports no package: there is no network here to fetch one.
import { StandIn } from "../provider.ts";
import { launch, type LaunchOptions } from "./launch.ts";
import { serveMockModel } from "./mock_model.ts";
import type { ClientName, Step } from "./types.ts";

export interface Job extends LaunchOptions {
  client: ClientName;
  program: string;
  cwd: string;
  env: Record<string, string>;
  steps: readonly Step[];
  providerPort?: number;
}

const [jobFile, logFile] = Deno.args;
const job: Job = JSON.parse(await Deno.readTextFile(jobFile));
const provider = job.providerPort ? new StandIn({ port: job.providerPort }) : undefined;
const model = serveMockModel(job.client, job.steps);
const { args, env } = launch(job.client, model.url, job);
const { code } = await new Deno.Command(job.program, {
  args,
  cwd: job.cwd,
  clearEnv: true,
  env: { ...env, ...job.env },
  stdin: "null",
}).spawn().status;
await Deno.writeTextFile(logFile, JSON.stringify({ ...model.log(), screened: provider?.texts ?? [] }));
Deno.exit(code);
