import { INHERITED_VARIABLES } from "../../core/acts/families.ts";
import { GROUP_NAMES, GROUPS } from "../../core/acts/lib/groups.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { requestsFolder, screeningState } from "../../core/config/places.ts";
import { directGit } from "../../core/git/direct.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { gitReader } from "../../core/program/git_reader.ts";
import { wideRead } from "../../core/program/wide_read.ts";
import { ACTIONS_FILE } from "./config/file.ts";
import { loadActions, NAME, SETUP_HINT } from "./config/load.ts";
import { actionsSchema } from "./config/published_schema.ts";
import { controls } from "./controls.ts";
import { actionHandler, DEADLINE_SECONDS } from "./handler.ts";
import { configChecks, summaryOf } from "./inspect.ts";
import { isEmpty } from "./lib/policy.ts";

/** The owner's rules as the build remembers them, for the dispatcher and for a day when the file is broken. */
function rememberedRules(host: Host): string[] {
  const file = loadActions(host);
  const rules = file.state === "loaded" ? file.value.rules : [];
  return rules.map(({ id, command, tool, folder }) => JSON.stringify({ id, command, tool, folder }));
}

export const actionGuard: Program = {
  name: NAME,
  summary: "Asks the owner before a call does something that cannot be taken back.",
  aliases: ["actions"],
  status: {
    part: "actions",
    items(host) {
      const file = loadActions(host);
      return (file.state === "loaded" ? summaryOf(file.value) : []).map((name) => ({ name }));
    },
  },
  entry: "guards/actions/main.ts",
  onFailure: "block",
  canPause: true,
  asks: true,
  rules: [...GROUP_NAMES, "unreadable"],
  causes: {
    irreversible: "it cannot be taken back",
  },
  helpers: [gitReader],
  // A payload may give only a session's id, whose transcript is then found in its client's folder.
  places: CLIENTS.filter(({ parts }) => parts.includes("transcript")).map(({ home }) => home),
  config: {
    ...ACTIONS_FILE,
    schemaName: "actions",
    schema: actionsSchema,
    example: { groups: { work: "ask", cloud: "block" } },
    setupHint: SETUP_HINT,
    inspect: configChecks,
  },
  subscriptions: (host) => [{
    event: "pre_tool",
    // A project may turn on a group that the owner has not.
    concerns: { kinds: Object.values(GROUPS).map(({ kind }) => kind), rules: rememberedRules(host) },
    timeoutSeconds: DEADLINE_SECONDS + 10,
  }],
  notes: (host) => ({ rules: rememberedRules(host) }),
  isConfigured(host) {
    const file = loadActions(host);
    return file.state === "broken" || (file.state === "loaded" && !isEmpty(file.value));
  },
  grants: (host) => ({
    readAllBut: [...wideRead(host).readAllBut!, screeningState(host)],
    write: [requestsFolder(host)],
    env: ["XDG_CONFIG_HOME", "TMPDIR", ...INHERITED_VARIABLES],
  }),
  controls,
  handler: () => actionHandler(directGit),
};
