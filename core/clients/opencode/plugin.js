// Gatehouse's plugin for OpenCode. `gatehouse setup` writes this file whole, so an edit does not last.
// This plugin starts the programs below and does what they answer. It decides nothing itself.
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import process from "node:process";

const WIRING = {};

/** A guard's answer when it needs the session's history, which no everyday call does. */
const HISTORY_WANTED = "Gatehouse needs this session's history.";
/** Well within what a program reads. Past it, the oldest calls and results are left out. */
const MAX_HISTORY_BYTES = 12 * 1024 * 1024;
/** Marks the text that this plugin adds in the user's role, which the owner did not type. */
const OURS = { gatehouse: true };

/** Runs one entry's command. It never rejects: with no `code`, the command did not start or did not end. */
function run({ command, timeout }, payload) {
  return new Promise((resolve) => {
    const child = spawn("/bin/sh", ["-c", command], { cwd: "/", detached: true });
    const said = { stdout: "", stderr: "" };
    const timer = setTimeout(() => {
      resolve({ stderr: `It gave no answer in ${timeout} seconds.` });
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {
        // The process has just ended.
      }
    }, timeout * 1000);
    const end = (result) => {
      clearTimeout(timer);
      resolve(result);
    };
    child.on("error", (error) => end({ stderr: error.message }));
    child.on("close", (code) => end({ ...said, code }));
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => said[name] += text);
    }
    // A program may answer before it has read everything.
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
}

/** Whether a program of ours could have printed this. */
function isAnswer(value) {
  const { decision, reason, systemMessage: _notice, hookSpecificOutput: _context, ...others } = value;
  if (value.constructor !== Object) return false;
  return decision === undefined ? Object.keys(others).length === 0 : decision === "block" && !!reason;
}

async function answerOf(entry, payload) {
  const { code, stdout, stderr } = await run(entry, payload);
  // The shell's own complaint comes first if the program is missing.
  const own = code === 2 && /^Gatehouse[^]*/m.exec(stderr);
  if (own) return { decision: "block", reason: own[0].trim() };
  try {
    const answer = code === 0 && JSON.parse(stdout.trim() || "{}");
    if (isAnswer(answer)) return answer;
  } catch {
    // An answer that cannot be read is a failure like any other.
  }
  if (entry.onFailure !== "block" && code !== 2) return {};
  const reason = `Gatehouse blocked this, because one of its programs failed to run.
Why: ${stderr.trim().slice(0, 500) || "It ended without an answer."}
Next: ask the owner to run gatehouse doctor.`;
  return { decision: "block", reason };
}

/** What one part of a message holds of prompts, calls and results. */
function entriesOf({ role, time }, { type, text, synthetic, metadata, tool, callID: id, state }) {
  const at = (ms) => new Date(ms ?? time.created).toISOString();
  if (type === "text" && role === "user") {
    // OpenCode adds an attached file's text, or a sub-agent's report, as a synthetic part.
    return [{ kind: metadata?.gatehouse ? "aside" : synthetic ? "result" : "prompt", text, timestamp: at() }];
  }
  if (type !== "tool" || state.status === "pending") return [];
  const call = { kind: "call", id, tool, input: state.input, timestamp: at(state.time?.start) };
  if (state.status === "running") return [call];
  return [call, {
    kind: "result",
    id,
    text: String(state.output ?? state.error ?? ""),
    isError: state.status === "error",
    exitCode: state.metadata?.exit,
    isNewFile: tool === "write" ? state.metadata?.exists === false : undefined,
    timestamp: at(state.time?.end),
  }];
}

/** The entries of the main agent, and then of each sub-agent. */
async function historyOf({ session }, id) {
  const about = async (method, id) => (await session[method]({ path: { id }, throwOnError: true })).data;
  let root = await about("get", id);
  while (root.parentID) root = await about("get", root.parentID);
  const [all, agents] = [[root], []];
  for (const { id, directory } of all) {
    all.push(...await about("children", id));
    const messages = await about("messages", id);
    const entries = messages.flatMap(({ info, parts }) => parts.flatMap((part) => entriesOf(info, part)));
    agents.push({ id, cwd: directory, entries });
  }
  const isPrompt = ({ kind }) => Number(kind === "prompt");
  const byWorth = agents.flatMap(({ entries }) => entries)
    .sort((a, b) => isPrompt(b) - isPrompt(a) || Date.parse(b.timestamp) - Date.parse(a.timestamp));
  let room = MAX_HISTORY_BYTES;
  const kept = new Set(byWorth.filter((entry) => (room -= Buffer.byteLength(JSON.stringify(entry))) >= 0));
  return agents.map(({ entries, ...agent }) => (
    {
      ...agent,
      entries: entries.filter((one) => kept.has(one)),
      isCut: entries.some((one) => !kept.has(one)),
    }
  ));
}

export const Gatehouse = ({ client, directory }) => {
  /** By session: the latest reply, those that are answering a reply sent back, and those of sub-agents. */
  const [replies, retrying, children] = [new Map(), new Set(), new Set()];

  async function hear(event, sessionID, fields) {
    const payload = { hook_event_name: event, session_id: sessionID, cwd: directory, ...fields };
    const entries = (WIRING.hooks?.[event] ?? [])
      .filter(({ matcher = "" }) => new RegExp(matcher).test(fields.tool_name ?? ""))
      .flatMap(({ hooks }) => hooks);
    const answers = await Promise.all(entries.map(async (entry) => {
      const answer = await answerOf(entry, { ...payload, history: "on request" });
      if (!answer.reason?.startsWith(HISTORY_WANTED)) return answer;
      // With no history, a guard takes every destination for unknown.
      return await answerOf(entry, {
        ...payload,
        history: await historyOf(client, sessionID).catch(() => []),
      });
    }));
    const all = (pick) => answers.map(pick).filter(Boolean).join("\n\n");
    const message = all(({ systemMessage }) => systemMessage);
    if (message) client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
    return {
      refusal: all(({ decision, reason }) => decision === "block" && reason),
      context: all(({ hookSpecificOutput }) => hookSpecificOutput?.additionalContext),
    };
  }

  async function hearTool(event, { tool, sessionID, callID }, fields) {
    const { refusal, context } = await hear(event, sessionID, {
      tool_name: tool,
      tool_use_id: callID,
      ...fields,
    });
    if (refusal) throw new Error(refusal);
    return context;
  }

  async function hearStop(id) {
    const [reply, isRetry] = [replies.get(id), retrying.delete(id)];
    replies.delete(id);
    if (children.has(id)) return;
    const { refusal } = await hear("session.idle", id, {
      last_assistant_message: reply,
      stop_hook_active: isRetry,
    });
    if (!refusal) return;
    retrying.add(id);
    await client.session.prompt({
      path: { id },
      body: { parts: [{ type: "text", text: refusal, metadata: OURS }] },
    });
  }

  return Promise.resolve({
    "tool.execute.before": async (call, { args }) => {
      await hearTool("tool.execute.before", call, { tool_input: args });
    },
    "tool.execute.after": async (call, result) => {
      const text = await hearTool("tool.execute.after", call, {
        tool_input: call.args,
        tool_response: result,
      });
      if (text && Array.isArray(result.content)) result.content.push({ type: "text", text });
      else if (text) result.output += `\n\n${text}`;
    },
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.findLast(({ type }) => type === "text");
      if (!typed || children.has(sessionID)) return;
      const { context } = await hear("chat.message", sessionID, { prompt: typed.text });
      if (context) {
        parts.push({ ...typed, id: `${typed.id}g`, text: context, synthetic: true, metadata: OURS });
      }
    },
    "experimental.text.complete": ({ sessionID }, { text }) =>
      Promise.resolve(void replies.set(sessionID, text)),
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" && properties.info?.parentID) children.add(properties.info.id);
      if (type === "session.idle") await hearStop(properties.sessionID).catch(() => {});
    },
  });
};
