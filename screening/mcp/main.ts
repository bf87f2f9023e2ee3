import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson, runCommandLine } from "../../core/program/command_line.ts";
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
const options = {
  server: text,
  client: { ...text, default: DEFAULT_CLIENT.name },
  id: text,
  doctor: { type: "boolean" },
} as const;

await runCommandLine(
  name,
  (args, host) =>
    answerPerson(
      { name, help, options },
      args,
      async ({ values: { server, client, id, doctor }, positionals }) => {
        refuseExtra(positionals);
        if (doctor) return await (await import("../command/self_checks.ts")).doctorOf(name, host);
        if (server === undefined) throw new UsageError("Name a server with --server.");
        return { code: await serve(id ?? `${client}-${server}`, server, client, host), isAbrupt: true };
      },
    ),
);
