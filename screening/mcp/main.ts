import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { doctorOf } from "../command/self_checks.ts";
import { runProgram } from "../lib/command_line.ts";
import { serve } from "./session.ts";

const name = "screening-mcp";
const help =
  `Stands between a client and an MCP server, and screens results on the way in and sends on the way out.

Usage:
  ${name} --server NAME [--client CLIENT] [--id ID]
  ${name} --doctor

It runs only the start scripts that setup wrote. ID names one, and is CLIENT-NAME by default.

Example:
  gatehouse setup --screen-mcp mail`;
const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const options = { server: text, client: text, id: text, doctor: flag };

await runProgram({ name, help, options }, async ({ values, positionals }, host) => {
  const { server, client = DEFAULT_CLIENT.name, id, doctor } = values;
  refuseExtra(positionals);
  if (doctor) return await doctorOf(name, host);
  if (server === undefined) throw new UsageError("Name a server with --server.");
  return { code: await serve(id ?? `${client}-${server}`, server, client, host) };
});
