import { locate } from "../../lib/host.ts";
import { claude } from "../claude/mod.ts";
import { answerByExitCode, type Client } from "../lib/client.ts";

export const muse: Client = {
  ...claude,
  name: "muse",
  title: "Muse Code",
  tested: false,
  settingsPath: (host) => locate({ standard: "~/.config/muse/settings.json" }, host),
  tolerates: [],
  canWithhold: false,
  requiredSettings: { schema_version: 1 },
  // Muse drops a handler that has a key it does not know, and the values of its `onFailure` are undocumented.
  failClosed: undefined,
  answer: answerByExitCode,
};
