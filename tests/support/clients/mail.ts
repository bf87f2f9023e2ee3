import { join } from "node:path";
import { denoScript } from "./deno_script.ts";
import type { MailServerOptions } from "./mail_server_main.ts";
import { addJsonSetting, addTomlTables } from "./settings.ts";
import type { ClientName } from "./types.ts";

const SERVER_FILES = {
  claude: ".claude.json",
  gemini: ".gemini/settings.json",
  copilot: ".copilot/mcp-config.json",
  qwen: ".qwen/settings.json",
};

export interface MailServer {
  /** Every call that has reached the server, oldest first. */
  calls(): { tool: string; input: Record<string, unknown> }[];
}

/**
 * Registers a mail server in the client's own configuration under `home`. Its tools:
 * - `read_message {id, mode}` answers `body-of-message-<id>`, in the way `mode` says: plain, error, rpc-error,
 *   structured, image or big.
 * - `send_email {to, body, user_google_email}` and each of `extraTools` answer `<tool> succeeded`.
 */
export async function addMailServer(
  client: ClientName,
  home: string,
  name: string,
  extraTools: readonly string[] = [],
): Promise<MailServer> {
  const folder = join(home, ".test-mail");
  await Deno.mkdir(folder, { recursive: true });
  const logFile = await Deno.makeTempFile({ dir: folder, suffix: ".jsonl" });
  const options: MailServerOptions = { name, extraTools, logFile };
  // Encoded, or a client would expand a $ in the home's path.
  const [command, ...args] = [
    ...denoScript("mail_server_main.ts"),
    encodeURIComponent(JSON.stringify(options)),
  ];
  const server = { command, args, env: { DENO_NO_UPDATE_CHECK: "1" } };

  if (client === "codex") {
    // Without `required`, Codex may start the turn before the server is up.
    const entry = { ...server, required: true, startup_timeout_sec: 60 };
    addTomlTables(join(home, ".codex/config.toml"), { mcp_servers: { [name]: entry } });
  } else if (client === "opencode") {
    const entry = { type: "local", command: [command, ...args], environment: server.env, timeout: 60_000 };
    addJsonSetting(join(home, ".config/opencode/opencode.json"), ["mcp", name], entry);
  } else {
    addJsonSetting(join(home, SERVER_FILES[client]), ["mcpServers", name], server);
  }
  return {
    calls: () => Deno.readTextFileSync(logFile).split("\n").filter(Boolean).map((line) => JSON.parse(line)),
  };
}
