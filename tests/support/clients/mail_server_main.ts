// A stdio MCP server that sends no mail, and logs each call it receives before answering it.
import { jsonLine, jsonLines } from "./json_lines.ts";
import { toolLabel } from "./tool_label.ts";
import type { Json } from "./types.ts";

export interface MailServerOptions {
  name: string;
  extraTools: readonly string[];
  logFile: string;
}

const options: MailServerOptions = JSON.parse(decodeURIComponent(Deno.args[0]));

function describe(name: string, fields: string[]): Json {
  const properties = Object.fromEntries(fields.map((field) => [field, { type: "string" }]));
  const inputSchema = { type: "object", properties, additionalProperties: true };
  return { name, description: toolLabel(options.name, name), inputSchema };
}

const tools = [
  describe("read_message", ["id", "mode"]),
  ...["send_email", ...options.extraTools].map((name) => describe(name, ["to", "body", "user_google_email"])),
];

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const textResult = (text: string, extra = {}) => ({
  result: { content: [{ type: "text", text }], ...extra },
});

function readMessage({ id, mode = "plain" }: Json): Json {
  // Never equal to the call's input, so finding it in a request proves that the result reached the model.
  const body = `body-of-message-${id}`;
  switch (mode) {
    case "plain":
      return textResult(body);
    case "error":
      return textResult(body, { isError: true });
    case "rpc-error":
      return { error: { code: -32603, message: body } };
    case "structured":
      return textResult("The message is in the structured content.", { structuredContent: { body } });
    case "image":
      return { result: { content: [{ type: "image", mimeType: "image/png", data: PIXEL }] } };
    case "big":
      return textResult(`${body}\n${"A line that only takes up room.\n".repeat(12_000)}end-of-message-${id}`);
    default:
      return { error: { code: -32602, message: `No such mode: ${mode}` } };
  }
}

function handle(method: string, params: Json): Json {
  switch (method) {
    case "initialize": {
      const serverInfo = { name: "test-mail", version: "0.0.0" };
      return { result: { protocolVersion: params.protocolVersion, serverInfo, capabilities: { tools: {} } } };
    }
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools } };
    case "tools/call": {
      const call = { tool: params.name, input: params.arguments ?? {} };
      Deno.writeFileSync(options.logFile, jsonLine(call), { append: true });
      return call.tool === "read_message" ? readMessage(call.input) : textResult(`${call.tool} succeeded`);
    }
    default:
      return { error: { code: -32601, message: `No such method: ${method}` } };
  }
}

const output = Deno.stdout.writable.getWriter();
for await (const { id, method, params } of jsonLines(Deno.stdin.readable)) {
  if (id !== undefined) await output.write(jsonLine({ jsonrpc: "2.0", id, ...handle(method, params) }));
}
