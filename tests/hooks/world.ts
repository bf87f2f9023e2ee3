import assert from "node:assert/strict";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { fixture, FORM, shared } from "../support/home.ts";

export const HOOKS = ".synthesis/agent-guardrails/hooks.json";
export const CATALOG = ".synthesis/anti-shortcut-catalog.yaml";
export const STATE = ".synthesis/agent-guardrails/state";
export const TRANSCRIPTS = {
  claude: ".claude/projects/p/s.jsonl",
  codex: ".codex/sessions/2030/01/02/rollout-2030-s.jsonl",
  gemini: ".gemini/tmp/p/chats/s.jsonl",
  copilot: ".copilot/session-state/s/events.jsonl",
  qwen: ".qwen/projects/p/chats/s.jsonl",
};

export const programName = (key) => key.replaceAll("_", "-");
export const stop = (last_assistant_message, extra) => ({
  hook_event_name: "Stop",
  session_id: "s",
  cwd: "/",
  last_assistant_message,
  ...extra,
});
export const before = (tool_name, tool_input, extra) => ({
  hook_event_name: "PreToolUse",
  session_id: "s",
  cwd: "/",
  tool_name,
  tool_input,
  ...extra,
});
export const jsonl = (records) =>
  records.map((record) => `${typeof record === "string" ? record : JSON.stringify(record)}\n`).join("");

/** Records as Claude Code writes them. */
export const claude = {
  user: (content, extra) => ({ type: "user", message: { role: "user", content }, ...extra }),
  says: (text) => ({ type: "assistant", message: { content: [{ type: "text", text }] } }),
  calls: (name, input, id = "t") => ({
    type: "assistant",
    message: { content: [{ type: "tool_use", id, name, input }] },
  }),
  gets: (content, tool_use_id = "t") => claude.user([{ type: "tool_result", tool_use_id, content }]),
};

export class World {
  constructor(home, keys) {
    Object.assign(this, { home, keys });
  }

  async build(...flags) {
    await this.home.succeed(["build", "--form", FORM, ...flags, ...this.keys.map(programName)]);
    return this.reset();
  }

  reset() {
    for (const { name } of Deno.readDirSync(this.home.dir)) {
      if (name !== "dist") Deno.removeSync(this.home.path(name), { recursive: true });
    }
    this.home.write(CATALOG, fixture("cases/catalog.yaml"));
    return this.configure();
  }

  /** Enables every hook; `options` is by key. */
  configure(options = {}) {
    this.home.write(HOOKS, {
      hooks: Object.fromEntries(this.keys.map((key) => [key, { enabled: true, ...options[key] }])),
    });
    return this;
  }

  run(key, args, options) {
    return this.home.run([this.home.path(`dist/${programName(key)}`), ...args], options);
  }

  /** A hook's answer, with the text that it has for whoever hears it. */
  async ask(key, input, client = "claude", options) {
    const { code, stdout, stderr } = await this.run(key, ["--client", client], { input, ...options });
    assert.deepEqual([code, stderr], [0, ""]);
    const answer = JSON.parse(stdout || "{}");
    const { additionalContext, permissionDecisionReason } = answer.hookSpecificOutput ?? {};
    return {
      ...answer,
      text: answer.reason ?? answer.systemMessage ?? additionalContext ?? permissionDecisionReason ?? "",
    };
  }

  async says(...args) {
    return (await this.ask(...args)).text;
  }

  /** Those of the replies that a hook does not judge as expected. */
  async misjudged(key, isFinding, replies) {
    const wrong = [];
    for (const reply of replies) {
      if ((await this.says(key, stop(reply)) !== "") !== isFinding) wrong.push(reply);
    }
    return wrong;
  }

  stateFiles(key) {
    const folder = this.home.path(`${STATE}/${key}`);
    return [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`);
  }

  async doctor(key, options) {
    const { code, stdout } = await this.run(key, ["--doctor"], options);
    assert.equal(code, stdout.includes("UNHEALTHY") ? 1 : 0, stdout);
    return stdout;
  }

  log(path) {
    return (unlessAbsent(() => this.home.read(path)) ?? "").split("\n").filter(Boolean).map((line) =>
      JSON.parse(line)
    );
  }
}

export function freshWorlds(...keys) {
  const built = shared((home) => new World(home, keys).build());
  return async () => (await built()).reset();
}
