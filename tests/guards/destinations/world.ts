import { readToolCall } from "../../../core/clients/decode.ts";
import { DEFAULT_CLIENT } from "../../../core/clients/mod.ts";
import { directGit } from "../../../core/git/direct.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { decideOnHost } from "../../../guards/destinations/handler.ts";

export const DESTINATIONS = ".synthesis/agent-guardrails/destinations.json";

/** A command, or `[tool, input]`, where `server.tool` is short for an MCP tool. */
export function toolOf(call) {
  const [name, input] = typeof call === "string" ? ["Bash", { command: call }] : call;
  return { tool_name: name.replace(/^([\w-]+)\./, "mcp__$1__"), tool_input: input };
}

/** A session of Claude Code's, with its transcript on disk. Nothing that it is told of is ever run. */
export class Conversation {
  id = crypto.randomUUID();
  #calls = 0;

  constructor(home, cwd = home.dir) {
    Object.assign(this, { home, cwd, host: libraryHost(home.env) });
    this.path = `${home.mkdir(".claude/projects/app")}/${this.id}.jsonl`;
  }

  record(type, content, more = {}) {
    return JSON.stringify({ type, cwd: this.cwd, message: { role: type, content }, ...more }) + "\n";
  }

  append(text) {
    Deno.writeTextFileSync(this.path, text, { append: true });
    return this;
  }

  says(text, more) {
    return this.append(this.record("user", text, more));
  }

  exchange(call, result = "ok", is_error = false) {
    const [{ tool_name: name, tool_input: input }, id] = [toolOf(call), `toolu_${this.#calls++}`];
    const content = typeof result === "string" ? result : JSON.stringify(result);
    return this.record("assistant", [{ type: "tool_use", id, name, input }]) +
      this.record("user", [{ type: "tool_result", tool_use_id: id, content, is_error }]);
  }

  ran(...exchange) {
    return this.append(this.exchange(...exchange));
  }

  payload(call) {
    return { ...toolOf(call), cwd: this.cwd, session_id: this.id, transcript_path: this.path };
  }

  judge(call) {
    const payload = this.payload(call);
    return decideOnHost(
      readToolCall(payload),
      { host: this.host, client: DEFAULT_CLIENT },
      payload,
      directGit,
    );
  }
}
