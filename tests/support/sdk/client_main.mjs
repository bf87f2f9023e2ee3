// Run by Node. Takes the official SDK's client through the marked server, and prints its answers and all that it read.
import process from "node:process";
import { load } from "./load.mjs";

const { Client } = await load("client");
const { StdioClientTransport } = await load("client", "stdio");
const { TasksClientExtension } = await load("client", "ext/tasks/index");

const [entry, revision] = process.argv.slice(3);
const isModern = revision >= "2026";
const tasks = new TasksClientExtension();
const client = new Client({ name: "tests", version: "0" }, {
  capabilities: { sampling: {}, elicitation: { form: {} } },
  ...isModern && { versionNegotiation: { mode: "auto" }, extensions: [tasks] },
});
const answerTo = (params) => /Secret/.test(JSON.stringify(params)) ? "LEAK" : "Ana";
const filled = (params) => ({ action: "accept", content: { name: answerTo(params) } });
client.setRequestHandler("elicitation/create", ({ params }) => filled(params));
client.setRequestHandler("sampling/createMessage", ({ params }) => ({
  model: "mock",
  role: "assistant",
  content: { type: "text", text: answerTo(params) },
}));

// Every byte counts, that of the process which the client starts only to learn the revision too.
const wire = [];
const { start } = StdioClientTransport.prototype;
StdioClientTransport.prototype.start = async function () {
  await start.call(this);
  this._process.stdout.on("data", (chunk) => wire.push(chunk));
};
await client.connect(new StdioClientTransport({ ...JSON.parse(entry), stderr: "ignore" }));

async function follow(name) {
  const { task: { taskId } } = await tasks.callTool({ name, arguments: {} });
  const onUpdate = ({ inputRequests }) =>
    inputRequests && tasks.update(taskId, { one: filled(inputRequests.one.params) });
  const { status, statusMessage, result, error } =
    await (name === "task_status" ? tasks.get(taskId) : tasks.waitFor(taskId, { onUpdate }));
  return { status, statusMessage, error, ...result };
}

const answers = {};
async function step(name, run) {
  answers[name] = await run().catch(({ code, message }) => ({ failed: code ?? true, message }));
}
await step("tools", () => client.listTools());
const names = answers.tools.tools.map(({ name }) => name).filter((name) =>
  !/described|typed|MARK|heard/.test(name)
);
for (const name of [...names, "heard"]) {
  if (!name.startsWith("task_")) {
    await step(name, () => client.callTool({ name, arguments: {} }, { onprogress() {} }));
  } else if (isModern) await step(name, () => follow(name));
}
await step("prompts", () => client.listPrompts());
await step("prompt", () => client.getPrompt({ name: "p" }));
await step("resources", () => client.listResources());
await step("templates", () => client.listResourceTemplates());
await step("resource", () => client.readResource({ uri: "a:b" }));
await step("resource_input", () => client.readResource({ uri: "a:ask" }));
await step(
  "completion",
  () => client.complete({ ref: { type: "ref/prompt", name: "p" }, argument: { name: "a", value: "" } }),
);
const spoken = client.getNegotiatedProtocolVersion();
await client.close();
process.stdout.write(JSON.stringify({ revision: spoken, answers, wire: wire.join("") }));
