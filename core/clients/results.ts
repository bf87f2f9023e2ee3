import { Refusal } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import type { JsonObject } from "../lib/json.ts";
import type { Client } from "./lib/client.ts";
import { partsOf, type ResultPart, type ResultReader } from "./lib/parts.ts";

/** All of a tool's result that the model would read. A client with no reader of its own hands over MCP's shapes. */
export async function resultParts(client: Client, payload: JsonObject, host: Host): Promise<ResultPart[]> {
  if (payload.tool_response === undefined) throw new Refusal("the payload has no tool_response");
  const read: ResultReader = client.parts.includes("results")
    ? (await import(`./${client.name}/results.ts`)).readResult
    : partsOf;
  return read(payload.tool_response, payload, host);
}
