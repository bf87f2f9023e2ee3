export const DAY = "2026-03-04T12:00:00.000Z";

let ids = 0;

/** Claude Code's lines for some steps: a command, `[tool, input, result]`, or `{ prompt }`. */
export function claudeLines(steps, cwd, timestamp = DAY) {
  const line = (type, content) => JSON.stringify({ type, cwd, timestamp, message: { content } }) + "\n";
  return steps.map((step) => {
    if (step.prompt) return line("user", step.prompt);
    const [name, input, content = ""] = typeof step === "string" ? ["Bash", { command: step }] : step;
    const id = `toolu_${++ids}`;
    return line("assistant", [{ type: "tool_use", id, name, input }]) +
      line("user", [{ type: "tool_result", tool_use_id: id, content }]);
  }).join("");
}

export const addSession = (home, steps, cwd, timestamp) =>
  home.write(`.claude/projects/p/${++ids}.jsonl`, claudeLines(steps, cwd, timestamp));
