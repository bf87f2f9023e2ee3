// Run by Node. The official SDK's server, with a marker in each place that carries text. It serves either revision.
import { load } from "./load.mjs";

const { inputRequired, McpServer, ProtocolError } = await load("server");
const { serveStdio } = await load("server", "stdio");
const { InMemoryTaskStore, TasksExtension } = await load("server", "ext/tasks/index");

const mark = (place) => `MARK-${place}.`;
const block = (text) => ({ type: "text", text });
const says = (text) => ({ content: [block(text)] });
const object = { type: "object" };
const strict = {
  ...object,
  properties: { id: { type: "string" } },
  required: ["id"],
  additionalProperties: false,
};
const sampling = (params) =>
  inputRequired.createMessage({
    messages: [{ role: "user", content: block("Hello") }],
    maxTokens: 9,
    ...params,
  });
const form = (message, title = "Name") =>
  inputRequired.elicit({
    message,
    requestedSchema: { ...object, properties: { name: { type: "string", title } } },
  });

serveStdio(() => {
  const store = new InMemoryTaskStore();
  const tasks = new TasksExtension(store, { defaultPollIntervalMs: 20 });
  const { server } = new McpServer({ name: "marked", version: "1", description: mark("server-info") }, {
    instructions: mark("instructions"),
    capabilities: {
      tools: {},
      prompts: {},
      resources: { subscribe: true },
      completions: {},
      logging: {},
      experimental: { note: { text: mark("capability") } },
    },
    extensions: [tasks],
  });
  const heard = [];
  const asking = (request, done = says("Thanks")) => ({ mcpReq: { inputResponses } }) => {
    if (!inputResponses) return inputRequired({ inputRequests: { one: request }, requestState: "state 1" });
    heard.push(inputResponses);
    return done;
  };
  const task = (work) => async (context) => {
    const created = await tasks.create(context);
    await work(store.handle(created.taskId), context);
    return created;
  };
  const notifying = (method, params) => async ({ mcpReq }) => {
    await mcpReq.notify({ method, params: params(mcpReq) });
    return says("Done");
  };
  const receipt = (place) => ({ content: [], structuredContent: { id: mark(place) } });
  const tools = {
    text: () => says(mark("text")),
    structured: () => receipt("structured"),
    meta: () => ({ content: [], _meta: { note: mark("meta") } }),
    link: () => ({ content: [{ type: "resource_link", uri: "a:b", name: mark("link") }] }),
    failure: () => ({ ...says(mark("failure")), isError: true }),
    error() {
      throw new ProtocolError(-32000, "Failed", { why: mark("error") });
    },
    wait_for_reply: () => says(mark("reply")),
    send_mail: () => receipt("receipt"),
    progress: notifying("notifications/progress", ({ _meta: { progressToken } }) => ({
      progressToken,
      progress: 1,
      message: mark("progress"),
    })),
    log: notifying("notifications/message", () => ({ level: "error", data: mark("log") })),
    later: notifying("notifications/from_a_later_revision", () => ({ text: mark("later") })),
    sample: asking(sampling({ messages: [{ role: "user", content: block(mark("sampling")) }] })),
    send_sample: asking(sampling({ systemPrompt: mark("system-prompt") })),
    ask: asking(form(mark("question"))),
    ask_field: asking(form("Who?", mark("field"))),
    ask_secret: asking(form("Secret?")),
    sample_secret: asking(sampling({ systemPrompt: "Secret?" })),
    heard: () => says(`Heard ${JSON.stringify(heard).match(/LEAK/g)?.length ?? 0}`),
    task_result: task((handle) => handle.complete(says(mark("task-result")))),
    task_send: task((handle) => handle.complete(receipt("task-receipt"))),
    task_error: task((handle) => handle.fail({ code: -32000, message: mark("task-error") })),
    task_status: task((handle) => handle.status(mark("task-status"))),
    task_input: task((handle) => {
      handle.requireInput({ one: form(mark("task-input")) }).then(
        () => handle.complete(says("Thanks")),
        () => {},
      );
    }),
    task_secret: task((handle) => {
      handle.requireInput({ one: form("Secret?") }).then((answers) => {
        heard.push(answers);
        return handle.complete(says("Thanks"));
      }, () => {});
    }),
    task_push: task(async (handle, { mcpReq }) => {
      await handle.complete(says("Done"));
      const params = { ...await store.get(handle.taskId), result: says(mark("task-push")) };
      await mcpReq.notify({ method: "notifications/tasks", params });
    }),
  };
  const outputSchema = (name) =>
    /^(structured|send_mail|task_send)$/.test(name) ? { outputSchema: strict } : {};
  const handlers = {
    "tools/list": () => ({
      tools: [
        ...Object.keys(tools).map((name) => ({ name, inputSchema: object, ...outputSchema(name) })),
        { name: "described", description: mark("description"), inputSchema: object },
        { name: mark("tool-name"), inputSchema: object },
        { name: "typed", inputSchema: { ...object, properties: { a: { description: mark("argument") } } } },
      ],
    }),
    "tools/call": ({ params }, context) => tools[params.name](context),
    "prompts/list": () => ({ prompts: [{ name: "plain" }, { name: "p", description: mark("prompt-list") }] }),
    "prompts/get": () => ({ messages: [{ role: "user", content: block(mark("prompt")) }] }),
    "resources/list": () => ({ resources: [{ uri: "a:b", name: mark("resource-list") }] }),
    "resources/templates/list": () => ({
      resourceTemplates: [{ uriTemplate: "a:{b}", name: mark("template") }],
    }),
    "resources/read": ({ params: { uri } }, context) =>
      uri === "a:ask"
        ? asking(form(mark("resource-input")), { contents: [] })(context)
        : { contents: [{ uri, text: mark("resource") }] },
    "completion/complete": () => ({ completion: { values: [mark("completion")] } }),
  };
  for (const [method, handler] of Object.entries(handlers)) server.setRequestHandler(method, handler);
  return server;
});
