import type { ClientName } from "./types.ts";

const DUMMY_KEY = "not-a-real-key";

/** Stops Codex from checking for updates, sending analytics and fetching plugins. */
export const CODEX_QUIET_FLAGS: string[] = [
  "check_for_update_on_startup=false",
  "analytics.enabled=false",
  "features.plugins=false",
].flatMap((setting) => ["-c", setting]);

export interface LaunchOptions {
  prompt: string;
  trustHooks: boolean;
  args: string[];
}

/** The arguments and variables for one headless run against the model at `url`, with approvals skipped. */
export function launch(
  client: ClientName,
  url: string,
  { prompt, trustHooks, args }: LaunchOptions,
): { args: string[]; env: Record<string, string> } {
  switch (client) {
    case "claude":
      return {
        args: ["-p", prompt, "--permission-mode", "bypassPermissions", ...args],
        env: {
          ANTHROPIC_BASE_URL: url,
          ANTHROPIC_API_KEY: DUMMY_KEY,
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
          DISABLE_AUTOUPDATER: "1",
          DISABLE_TELEMETRY: "1",
          // Otherwise MCP tools are left out of the request until the model searches for them.
          ENABLE_TOOL_SEARCH: "false",
          // Otherwise, on a busy machine, the turn starts before the MCP servers are up.
          CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "60000",
        },
      };
    case "codex": {
      const provider = `{name="mock",base_url="${url}/v1",env_key="MOCK_API_KEY",wire_api="responses"}`;
      return {
        args: [
          "exec",
          "--skip-git-repo-check",
          "--dangerously-bypass-approvals-and-sandbox",
          ...trustHooks ? ["--dangerously-bypass-hook-trust"] : [],
          ...["-c", 'model_provider="mock"', "-c", `model_providers.mock=${provider}`],
          ...CODEX_QUIET_FLAGS,
          ...args,
          prompt,
        ],
        env: { MOCK_API_KEY: DUMMY_KEY },
      };
    }
    case "gemini":
      return {
        args: ["-p", prompt, "--approval-mode", "yolo", "-m", "gemini-2.5-pro", ...args],
        env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: DUMMY_KEY, GEMINI_CLI_TRUST_WORKSPACE: "true" },
      };
  }
}
