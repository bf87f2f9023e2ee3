/** Each way to have a command run, as a tool's name and input. `home` gets the scripts in its folder `dir`. */
export function waysToRun(command, home, dir) {
  home.write(`${dir}/package.json`, { scripts: { notify: command } });
  home.write(`${dir}/notify.sh`, `#!/bin/sh\n${command}\n`, 0o755);
  const shell = (command) => ["Bash", { command }];
  return {
    plain: shell(command),
    op: shell(`op run -- ${command}`),
    doppler: shell(`doppler run -- ${command}`),
    uv: shell(`uv run ${command}`),
    "package script": shell("npm run notify"),
    script: shell("./notify.sh"),
    serena: ["mcp__serena__execute_shell_command", { command }],
    "Desktop Commander": ["mcp__desktop-commander__start_process", { command }],
    "context-mode": ["mcp__context-mode__execute", { language: "shell", code: command }],
    "script through MCP": ["mcp__serena__execute_shell_command", { command: "npm run notify" }],
  };
}

/** As Qwen Code 0.24.4 names a tool that is too long. */
export const cutByQwen = (server, tool) => `${`mcp__${server}__${tool}`.slice(0, 55)}_0a1b2c3`;
