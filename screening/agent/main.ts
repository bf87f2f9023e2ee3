import { passed, warned } from "../../core/lib/check.ts";
import { counted } from "../../core/lib/text.ts";
import { refuseExtra } from "../../core/program/arguments.ts";
import { doctorAnswer } from "../../core/program/command_line.ts";
import { runProgram } from "../lib/command_line.ts";
import { ownIdentity } from "../mesh/identity.ts";
import { brokerCheck } from "../mesh/service.ts";
import { servedConfig, serveScreener } from "./screener.ts";

const name = "screening-agent";
const help =
  `Serves your HTTPS provider as a screener on the mesh, to the agents under "callers" in screening.json.

Usage:
  ${name} [serve]            serve until SIGTERM; copies that have one key share the load
  ${name} --id               the id that callers put after mesh:
  ${name} --doctor [--json]

The broker is $MESH_URL, and $MESH_CREDS_FILE names its credential file.

Example:
  MESH_URL=nats://127.0.0.1:4222 gatehouse run ${name}`;
const flag = { type: "boolean" } as const;
const options = { id: flag, doctor: flag, json: flag };

await runProgram({ name, help, options }, async ({ values, positionals }, host) => {
  refuseExtra(positionals.filter((word) => word !== "serve"));
  if (values.id) return { code: 0, stdout: (await ownIdentity(host)).id };
  if (!values.doctor) return await serveScreener(host).then(() => ({ code: 0 }));
  const { length } = servedConfig(host).callers;
  const callers = length > 0
    ? passed("callers", `${counted(length, "agent")} listed`)
    : warned("callers", "it serves nobody", 'list their ids under "callers"');
  return doctorAnswer(name, [await brokerCheck(host), callers], values.json);
});
