import { toolLabel } from "./tool_label.ts";
import type { ClientName, Json, McpCall, ModelLog, Step } from "./types.ts";
import { type Answer, NOT_OFFERED, WIRE_FORMATS } from "./wire_formats.ts";

/** Serves `steps` in order, in the client's wire format, until the process ends. */
export function serveMockModel(
  client: ClientName,
  steps: readonly Step[],
  onStep: (step: Step) => void,
): { url: string; log(): ModelLog } {
  const format = WIRE_FORMATS[client];
  const requests: Json[] = [];
  const unusedSteps = [...steps];
  const notOffered: McpCall[] = [];

  function answer(request: Json): Answer {
    const offered = format.offeredTools(request);
    // A request without tools is the client's own business, such as naming the conversation.
    if (offered.length === 0) return { say: "Noted." };
    const step = unusedSteps.shift() ?? { say: "The script has ended." };
    onStep(step);
    if ("shell" in step) return format.shell(step.shell);
    if (!("mcp" in step)) return step;
    const call = format.mcp(step.mcp, offered, request);
    if (!call) notOffered.push(step.mcp);
    return call ?? { say: "That tool is not on offer." };
  }

  function reportedNotOffered({ server, tool }: McpCall): boolean {
    return JSON.stringify(requests).includes(JSON.stringify(NOT_OFFERED + toolLabel(server, tool)));
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (http) => {
    if (http.method !== "POST") return new Response(null, { status: 404 });
    const path = new URL(http.url).pathname;
    const request = await http.json();
    // A resumed session drops a call whose id it has seen before.
    const id = `${requests.push(request)}x${crypto.randomUUID().slice(0, 8)}`;
    if (format.endpoint.test(path)) return format.respond(answer(request), id, path, request);
    if (/count_tokens$|:countTokens$/.test(path)) return Response.json({ input_tokens: 1, totalTokens: 1 });
    return new Response(null, { status: 404 });
  });

  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    log() {
      const reported = steps.flatMap((step) =>
        "mcp" in step && reportedNotOffered(step.mcp) ? [step.mcp] : []
      );
      return { requests, unusedSteps, notOffered: [...notOffered, ...reported] };
    },
  };
}
