import { locate } from "../host.ts";
import { claude } from "./claude.ts";
import { answerByExitCode, type Client } from "./client.ts";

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
