import type { ClientName } from "./types.ts";

export const DUMMY_KEY = "not-a-real-key";

/** Stops Codex from checking for updates, sending analytics and fetching plugins. */
export const CODEX_QUIET_FLAGS: string[] = [
  "check_for_update_on_startup=false",
  "analytics.enabled=false",
  "features.plugins=false",
].flatMap((setting) => ["-c", setting]);

/** How to start a client against the model at `url`, with approvals skipped. */
export interface Launch {
  env(url: string): Record<string, string>;
  /** The arguments that open the terminal UI. */
  args(url: string): string[];
  /** Makes those into the arguments of a headless run. */
  headless(args: string[], prompt: string, trustHooks: boolean): string[];
}

export const LAUNCHES: Record<ClientName, Launch> = {
  claude: {
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      // Otherwise MCP tools are left out of the request until the model searches for them.
      ENABLE_TOOL_SEARCH: "false",
      // Otherwise, on a busy machine, the turn starts before the MCP servers are up.
      CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "60000",
    }),
    args: () => ["--permission-mode", "bypassPermissions"],
    headless: (args, prompt) => ["-p", prompt, ...args],
  },
  codex: {
    env: () => ({ MOCK_API_KEY: DUMMY_KEY }),
    args(url) {
      const provider = `{name="mock",base_url="${url}/v1",env_key="MOCK_API_KEY",wire_api="responses"}`;
      return [
        "--dangerously-bypass-approvals-and-sandbox",
        ...["-c", 'model_provider="mock"', "-c", `model_providers.mock=${provider}`],
        ...CODEX_QUIET_FLAGS,
      ];
    },
    headless: (args, prompt, trustHooks) => [
      "exec",
      "--skip-git-repo-check",
      ...trustHooks ? ["--dangerously-bypass-hook-trust"] : [],
      ...args,
      prompt,
    ],
  },
  gemini: {
    env: (url) => ({
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: DUMMY_KEY,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      // Otherwise it loads itself twice, the second time with a larger heap.
      GEMINI_CLI_NO_RELAUNCH: "true",
    }),
    args: () => ["--approval-mode", "yolo", "-m", "gemini-2.5-pro"],
    headless: (args, prompt) => ["-p", prompt, ...args],
  },
  copilot: {
    env: (url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_MODEL: "mock-model",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    }),
    args: () => ["--allow-all"],
    headless: (args, prompt) => ["-p", prompt, ...args],
  },
  opencode: {
    env(url) {
      const options = { baseURL: `${url}/v1`, apiKey: DUMMY_KEY };
      const mock = { npm: "@ai-sdk/openai-compatible", options, models: { model: {} } };
      const off = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"];
      return {
        ...Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          model: "mock/model",
          share: "disabled",
          provider: { mock },
        }),
        // Otherwise, with any plugin present, it spends 70 s trying to install a package.
        npm_config_offline: "true",
      };
    },
    args: () => ["--auto"],
    headless: (args, prompt) => ["run", ...args, prompt],
  },
  qwen: {
    env: (url) => ({
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: DUMMY_KEY,
      OPENAI_MODEL: "mock-model",
      QWEN_CODE_SUPPRESS_YOLO_WARNING: "1",
      QWEN_CODE_NO_RELAUNCH: "true",
    }),
    args: () => ["--approval-mode", "yolo"],
    headless: (args, prompt) => ["-p", prompt, ...args],
  },
};
