import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { codexHooks, trustCodexHooks } from "./codex_trust.ts";
import { DUMMY_KEY } from "./launch.ts";
import { addJsonSetting, addTomlTables } from "./settings.ts";
import type { ClientName, Json } from "./types.ts";

/** How to read and work one client's terminal UI. */
export interface TerminalUi {
  /** Answers the first run's questions beforehand. */
  prepare(home: string, cwd: string): void | Promise<void>;
  /** On the screen once the client has loaded, whenever its input box is empty. */
  emptyInput: RegExp;
  /** On the screen during a turn. */
  busy: RegExp;
  /** The dialog for a hook that asks, and the key for each answer. */
  dialog?: { shown: RegExp; yes: string; no: string; goesOnAfterNo?: boolean };
}

export const TERMINAL_UIS: Record<ClientName, TerminalUi> = {
  claude: {
    prepare(home, cwd) {
      const state = join(home, ".claude.json");
      addJsonSetting(state, ["hasCompletedOnboarding"], true);
      addJsonSetting(state, ["customApiKeyResponses", "approved"], [DUMMY_KEY]);
      addJsonSetting(state, ["projects", cwd, "hasTrustDialogAccepted"], true);
      addJsonSetting(join(home, ".claude/settings.json"), ["skipDangerousModePermissionPrompt"], true);
    },
    emptyInput: /^❯\s*(Try ".*)?\n─+\n.*shift\+tab/m,
    busy: /esc to interrupt/,
    dialog: { shown: /❯ 1\. Yes/, yes: "1", no: "Escape" },
  },
  codex: {
    async prepare(home, cwd) {
      const file = join(home, ".codex/config.toml");
      const config: Json = existsSync(file) ? parse(readFileSync(file, "utf8")) : {};
      if (!config.projects?.[cwd]) addTomlTables(file, { projects: { [cwd]: { trust_level: "trusted" } } });
      if ((await codexHooks(home)).length > 0) await trustCodexHooks(home);
    },
    // The line below the box names the model and the folder once the session has begun.
    emptyInput: /^› Ask Codex to do anything\n─+\n.* default · /m,
    busy: /esc to interrupt/,
  },
  gemini: {
    prepare() {},
    emptyInput: /Type your message or @path/,
    // A long status line is cut short, and may be overwritten from the left.
    busy: /\(esc to|^ ?[⠁-⣿] |Executing Hook|^\? for shortcuts/m,
    dialog: { shown: /● 1\. Allow once/, yes: "1", no: "Escape" },
  },
  copilot: {
    prepare: (home, cwd) => addJsonSetting(join(home, ".copilot/config.json"), ["trustedFolders"], [cwd]),
    emptyInput: /^❯\s*\n─+\n.*(\/ commands|Working)/m,
    busy: /Working|Loading/,
    dialog: { shown: /❯ 1\. Yes/, yes: "1", no: "Escape", goesOnAfterNo: true },
  },
  opencode: {
    prepare() {},
    emptyInput: /^ *┃ *(Ask anything.*)?\n *┃ *\n *┃ +Build /m,
    busy: /esc interrupt/,
  },
  qwen: {
    prepare() {},
    emptyInput: /Type your message or @path/,
    busy: /esc to cancel|^ *[⠁-⣿] /m,
    dialog: { shown: /› 1\. Yes, allow once/, yes: "1", no: "Escape" },
  },
};
