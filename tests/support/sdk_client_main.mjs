// Run by Node. Takes the official MCP client through a server's features, and prints every answer.
import process from "node:process";

const [sdk, entry] = process.argv.slice(2);
const { Client } = await import(`${sdk}/dist/esm/client/index.js`);
const { StdioClientTransport } = await import(`${sdk}/dist/esm/client/stdio.js`);
const { CreateMessageRequestSchema } = await import(`${sdk}/dist/esm/types.js`);

const client = new Client({ name: "tests", version: "0" }, { capabilities: { sampling: {} } });
client.setRequestHandler(
  CreateMessageRequestSchema,
  ({ params }) => ({ model: "mock", role: "assistant", content: params.messages[0].content }),
);
await client.connect(new StdioClientTransport({ ...JSON.parse(entry), stderr: "ignore" }));

const call = (name, args = {}, options) => client.callTool({ name, arguments: args }, undefined, options);
const progress = [];
await client.listTools();
// It takes some seconds, so it runs beside the rest.
const task = (async () => {
  const request = { name: "simulate-research-query", arguments: { topic: "Tides" } };
  for await (const { type, result, error } of client.experimental.tasks.callToolStream(request)) {
    if (type === "error") return { failed: error.code, message: error.message };
    if (type === "result") return { content: result.content, isError: result.isError };
  }
})();
const steps = {
  server: () => [client.getServerVersion(), client.getServerCapabilities(), client.getInstructions()],
  tools: () => client.listTools(),
  echo: () => call("echo", { message: 'Né "à" 😀' }),
  sum: () => call("get-sum", { a: 1.5, b: 2 }),
  invalid: () => call("get-sum", { a: "x" }),
  structured: () => call("get-structured-content", { location: "Chicago" }),
  annotated: () => call("get-annotated-message", { messageType: "error" }),
  links: () => call("get-resource-links", { count: 2 }),
  sampling: () => call("trigger-sampling-request", { prompt: "Hi" }),
  slow: () =>
    call("trigger-long-running-operation", { duration: 0.6, steps: 3 }, {
      onprogress: (step) => progress.push(step),
    }),
  progress: () => progress.slice(0, 2),
  cancelled: () =>
    call("trigger-long-running-operation", { duration: 1, steps: 1 }, { signal: AbortSignal.timeout(100) }),
  resources: () => client.listResources(),
  templates: () => client.listResourceTemplates(),
  resource: () => client.readResource({ uri: "demo://resource/static/document/architecture.md" }),
  missing: () => client.readResource({ uri: "demo://nothing" }),
  prompts: () => client.listPrompts(),
  prompt: () => client.getPrompt({ name: "args-prompt", arguments: { city: "Oslo" } }),
  completion: () =>
    client.complete({
      ref: { type: "ref/prompt", name: "completable-prompt" },
      argument: { name: "department", value: "E" },
    }),
  ping: () => client.ping(),
  task: () => task,
};
const answers = {};
for (const [name, step] of Object.entries(steps)) {
  answers[name] = await Promise.resolve(step()).catch(({ code, message }) => ({ failed: code, message }));
}
await client.close();
process.stdout.write(JSON.stringify(answers));
