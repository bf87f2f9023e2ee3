import { jsonl, TRANSCRIPTS } from "../../hooks/world.ts";

const now = () => new Date().toISOString();
/** Longer than a tick of the clock that stamps files. */
export const pause = () => new Promise((resolve) => setTimeout(resolve, 30));

const item = (item, started_at_ms) => ({
  type: "event_msg",
  payload: { type: "item_completed", item, started_at_ms },
});
const wrote = (path, isNew) =>
  `Successfully ${isNew ? "created and wrote to new" : "overwrote"} file: ${path}.`;
const exited = (code) => `Output: (empty)${code ? `\nExit Code: ${code}` : ""}`;

/** For each client, the records before and after a call: `{ command, code }`, or `{ path, isNew }` for a write. */
const RECORDS = {
  claude: ({ id, cwd, command, code, path, isNew }) => [
    {
      type: "assistant",
      cwd,
      message: {
        content: [{
          type: "tool_use",
          id,
          name: command ? "Bash" : "Write",
          input: command ? { command } : { file_path: path, content: "x\n" },
        }],
      },
    },
    {
      type: "user",
      cwd,
      message: {
        content: [{
          type: "tool_result",
          tool_use_id: id,
          is_error: code > 0,
          content: command
            ? (code ? `Exit code ${code}` : "")
            : isNew
            ? `File created successfully at: ${path}`
            : `The file ${path} has been updated successfully.`,
        }],
      },
    },
  ],
  codex: ({ id, cwd, command, code, path }) => [
    {
      type: "response_item",
      payload: { type: "custom_tool_call", name: "exec", call_id: `s${id}`, input: command ?? path },
    },
    item(
      command
        ? {
          type: "CommandExecution",
          id,
          command: ["/bin/bash", "-lc", command],
          cwd: `file://${encodeURI(cwd)}`,
          exit_code: code,
        }
        : {
          type: "FileChange",
          id,
          status: "completed",
          changes: { [path]: { type: "add", content: "x\n" } },
        },
      Date.now(),
    ),
  ],
  gemini: ({ id, command, code, path, isNew }) => [
    {
      type: "gemini",
      content: "",
      toolCalls: [{
        id,
        name: command ? "run_shell_command" : "write_file",
        args: command ? { command } : { file_path: path, content: "x\n" },
      }],
    },
    {
      type: "user",
      content: [{
        functionResponse: { id, response: { output: command ? exited(code) : wrote(path, isNew) } },
      }],
    },
  ],
  qwen: ({ id, cwd, command, code, path, isNew }) => [
    {
      type: "assistant",
      cwd,
      message: {
        parts: [{
          functionCall: {
            id,
            name: command ? "run_shell_command" : "write_file",
            args: command ? { command } : { file_path: path, content: "x\n" },
          },
        }],
      },
    },
    {
      type: "tool_result",
      cwd,
      message: {
        parts: [{
          functionResponse: {
            id,
            response: { [code ? "error" : "output"]: command ? exited(code) : wrote(path, isNew) },
          },
        }],
      },
    },
  ],
  copilot: ({ id, command, code, path }) => [
    {
      type: "tool.execution_start",
      data: {
        toolCallId: id,
        toolName: command ? "bash" : "create",
        arguments: command ? { command } : { path, file_text: "x\n" },
      },
    },
    {
      type: "tool.execution_complete",
      data: { toolCallId: id, success: true, shellExecution: { exitCode: code } },
    },
  ],
};

/** Really makes each change, and records it as that client does. */
export class Agent {
  #calls = 0;

  constructor(home, client, cwd) {
    const start = { type: "session.start", timestamp: now(), data: { context: { cwd } } };
    const file = TRANSCRIPTS[client].replace("chats/s.", client === "gemini" ? "chats/session-1-s." : "$&");
    if (client === "gemini") home.write(".gemini/tmp/p/.project_root", cwd);
    const transcript = home.write(file, jsonl(client === "copilot" ? [start] : []));
    const payload = client === "copilot" ? { session_id: "s" } : { transcript_path: transcript };
    Object.assign(this, { home, client, cwd, transcript, payload });
  }

  async #record(call, work) {
    await pause();
    const start = now();
    const outcome = await work();
    const [before, after] = RECORDS[this.client]({
      id: `call_${++this.#calls}`,
      cwd: this.cwd,
      ...call,
      ...outcome,
    });
    const records = [{ ...before, timestamp: start }, { ...after, timestamp: now() }];
    Deno.writeTextFileSync(this.transcript, jsonl(records), { append: true });
    await pause();
  }

  run(command) {
    return this.#record({ command }, () => this.home.run(["sh", "-c", `cd "$0" && ${command}`, this.cwd]));
  }

  /** The clients that say whether a file is new may put another in its place. */
  write(name) {
    const path = `${this.cwd}/${name}`;
    return this.#record({ path }, async () => {
      const isNew = await Deno.stat(path).then(() => false, () => true);
      if (!isNew && !["codex", "copilot"].includes(this.client)) Deno.removeSync(path);
      Deno.mkdirSync(path.replace(/\/[^/]*$/, ""), { recursive: true });
      Deno.writeTextFileSync(path, "x\n");
      return { isNew };
    });
  }
}
