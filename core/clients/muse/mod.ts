import { locate, type Place } from "../../lib/host.ts";
import { claude } from "../claude/mod.ts";
import { COMMON_ANSWERS } from "../lib/answers.ts";
import type { Client } from "../lib/client.ts";

const configHome: Place = { standard: "~/.config", variable: "XDG_CONFIG_HOME" };

export const muse: Client = {
  name: "muse",
  title: "Muse Code",
  failsOpen: ["The payload is over 256 KiB"],
  parts: [],
  home: { standard: "~/.local/share/muse" },
  files: {},
  // No `failClosed`: Muse Code drops a handler that has a key it does not know, and its `onFailure` is undocumented.
  settings: {
    path: (host) => `${locate(configHome, host)}/muse/settings.json`,
    tolerates: [],
    required: { schema_version: 1 },
    timeoutUnit: 1,
    shell: "sh",
  },
  events: claude.events,
  contextEvent: "pre_tool",
  shellVariables: [],
  replyIn: claude.replyIn,
  builtinTools: { ...claude.builtinTools, shell: ["bash", "Bash"] },
  mcp: { ...claude.mcp, prefersStructured: false, servers: undefined, hostedConnectors: undefined },
  answers: COMMON_ANSWERS,
};
