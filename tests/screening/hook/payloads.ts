export const after = (tool_response, tool_name = "mcp__mail__read_message") => ({
  hook_event_name: "PostToolUse",
  tool_name,
  tool_input: {},
  tool_response,
});
export const before = (tool_name, tool_input, cwd = "/") => ({
  hook_event_name: "PreToolUse",
  tool_name,
  tool_input,
  cwd,
});
export const replacement = ({ stdout }) => JSON.parse(stdout || "{}").hookSpecificOutput?.updatedToolOutput;
