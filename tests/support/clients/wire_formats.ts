import { toolLabel } from "./tool_label.ts";
import type { ClientName, Json, McpCall, RawCall } from "./types.ts";

export type Answer = { say: string } | RawCall;

/** One vendor's model API, as far as the tests use it. */
export interface WireFormat {
  /** Matches the path of a request for a model turn. */
  endpoint: RegExp;
  offeredTools(request: Json): Json[];
  shell(command: string): RawCall;
  /** Undefined when the request shows that the tool is not on offer. */
  mcp(call: McpCall, offered: Json[], request: Json): RawCall | undefined;
  respond(answer: Answer, id: string, path: string, request: Json): Response;
}

/** What Codex sends back, followed by the tool's label, when a script finds no such tool. */
export const NOT_OFFERED = "Not on offer: ";

function eventStream(events: Json[]): Response {
  const frames = events.map((e) => `${e.type ? `event: ${e.type}\n` : ""}data: ${JSON.stringify(e)}\n\n`);
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
}

function callByLabel({ server, tool, input = {} }: McpCall, offered: Json[]): RawCall | undefined {
  const found = offered.find(({ description }) => description?.includes(toolLabel(server, tool)));
  return found && { tool: found.name, input };
}

const anthropicMessages: WireFormat = {
  endpoint: /\/v1\/messages$/,
  offeredTools: (request) => request.tools ?? [],
  shell: (command) => ({ tool: "Bash", input: { command } }),
  mcp: callByLabel,
  respond(answer, id) {
    const turn = "say" in answer
      ? {
        opening: { type: "text", text: "" },
        delta: { type: "text_delta", text: answer.say },
        stop: "end_turn",
      }
      : {
        opening: { type: "tool_use", id: `toolu_${id}`, name: answer.tool, input: {} },
        delta: { type: "input_json_delta", partial_json: JSON.stringify(answer.input) },
        stop: "tool_use",
      };
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: "mock",
      content: [],
      usage,
    };
    return eventStream([
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block: turn.opening },
      { type: "content_block_delta", index: 0, delta: turn.delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: turn.stop }, usage },
      { type: "message_stop" },
    ]);
  },
};

// Codex's default model reaches every tool through JavaScript, so that is the route the tests take.
const codexScript = (source: string): RawCall => ({ namespace: "functions", tool: "exec", input: source });

function responseItem(answer: Answer, id: string): Json {
  if ("say" in answer) {
    const content = [{ type: "output_text", text: answer.say }];
    return { type: "message", id: `msg_${id}`, role: "assistant", content };
  }
  const call = { call_id: `call_${id}`, namespace: answer.namespace, name: answer.tool };
  return typeof answer.input === "string"
    ? { ...call, type: "custom_tool_call", input: answer.input }
    : { ...call, type: "function_call", arguments: JSON.stringify(answer.input) };
}

const openaiResponses: WireFormat = {
  endpoint: /\/v1\/responses$/,
  offeredTools(request) {
    // The terminal UI asks for a title, in a fixed format, with tools on offer that it has no use for.
    if (request.text?.format?.schema?.properties?.title) return [];
    return [request, ...request.input ?? []].flatMap((holder) => holder.tools ?? []);
  },
  shell: (cmd) => codexScript(`text(await tools.exec_command(${JSON.stringify({ cmd })}));`),
  mcp: ({ server, tool, input = {} }) =>
    codexScript(`
      const label = ${JSON.stringify(toolLabel(server, tool))};
      const found = ALL_TOOLS.find((tool) => tool.description.includes(label));
      text(found ? await tools[found.name](${JSON.stringify(input)}) : "${NOT_OFFERED}" + label);
    `),
  respond(answer, id) {
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return eventStream([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: responseItem(answer, id) },
      { type: "response.completed", response: { id, usage } },
    ]);
  },
};

const geminiContent: WireFormat = {
  endpoint: /:(streamG|g)enerateContent$/,
  offeredTools: (request) => (request.tools ?? []).flatMap((group: Json) => group.functionDeclarations ?? []),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  mcp: callByLabel,
  respond(answer, _id, path) {
    const part = "say" in answer
      ? { text: answer.say }
      : { functionCall: { name: answer.tool, args: answer.input } };
    const body = {
      candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 1, totalTokenCount: 2 },
    };
    return path.endsWith(":generateContent") ? Response.json(body) : eventStream([body]);
  },
};

const chatCompletions: WireFormat = {
  endpoint: /\/v1\/chat\/completions$/,
  offeredTools: (request) => (request.tools ?? []).map((tool: Json) => tool.function),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
  mcp: callByLabel,
  respond(answer, id, _path, request) {
    const tool_calls = ("say" in answer ? [] : [answer, ...answer.beside ?? []]).map((call, index) => ({
      index,
      id: `call_${id}${index ? `_${index}` : ""}`,
      type: "function",
      function: { name: call.tool, arguments: JSON.stringify(call.input) },
    }));
    const message = { role: "assistant", ..."say" in answer ? { content: answer.say } : { tool_calls } };
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const choice = { index: 0, finish_reason: "say" in answer ? "stop" : "tool_calls" };
    const head = { id: `chat_${id}`, created: 1, model: request.model, usage };
    return request.stream
      ? eventStream([{ ...head, object: "chat.completion.chunk", choices: [{ ...choice, delta: message }] }])
      : Response.json({ ...head, object: "chat.completion", choices: [{ ...choice, message }] });
  },
};

// Qwen Code lists MCP tools in a message, and its model reaches them through one tool.
const qwenChat: WireFormat = {
  ...chatCompletions,
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  mcp({ server, tool, input = {} }, _offered, request) {
    const line = JSON.stringify(request.messages).split("\\n").find((one) =>
      one.includes(toolLabel(server, tool))
    );
    const name = line && /mcp__[\w-]+/.exec(line)?.[0];
    return name ? { tool: "tool_call", input: { name, arguments: input } } : undefined;
  },
};

export const WIRE_FORMATS: Record<ClientName, WireFormat> = {
  claude: anthropicMessages,
  codex: openaiResponses,
  gemini: geminiContent,
  copilot: chatCompletions,
  opencode: chatCompletions,
  qwen: qwenChat,
};
