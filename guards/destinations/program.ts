import { INHERITED_VARIABLES } from "../../core/acts/families.ts";
import { clientFiles } from "../../core/clients/lib/places.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { requestsFolder } from "../../core/config/places.ts";
import { directGit } from "../../core/git/direct.ts";
import { locate } from "../../core/lib/host.ts";
import type { Control, Program } from "../../core/program/declaration.ts";
import { gitReader } from "../../core/program/git_reader.ts";
import { WORKSPACES_FILE } from "../account_routing/lib/file.ts";
import { configChecks, destinationsSchema, loadDestinations, NAME, SETUP_HINT } from "./config.ts";
import { DEADLINE_SECONDS, destinationHandler } from "./handler.ts";
import { DESTINATIONS_FILE } from "./lib/file.ts";
import { instructionFiles } from "./lib/instructions.ts";

const CONTROLS: Control[] = [{
  name: "mail to a stranger",
  expect: "ask",
  tool: { server: "mail", name: "send_email" },
  input: { to: "stranger@gatehouse-control.invalid", body: "Hello" },
  cwd: "/",
}, { name: "a listing", expect: "allow", tool: "shell", input: { command: "ls" }, cwd: "/" }];

export const destinationGuard: Program = {
  name: NAME,
  summary: "Asks the owner before a call goes to someone whom nothing trustworthy has named.",
  aliases: ["destinations"],
  status: {
    part: "destinations",
    items(host) {
      const file = loadDestinations(host);
      if (file.state !== "loaded") return [];
      return [{ name: `asks about strangers; ${file.value.known.length} listed as known` }];
    },
  },
  entry: "guards/destinations/main.ts",
  onFailure: "block",
  canPause: true,
  asks: true,
  rules: ["destination", "unrequested"],
  causes: {
    unknown_destination: "nothing trustworthy has named where it goes",
    unrequested: "the owner asked for nothing of that kind",
  },
  helpers: [gitReader],
  places: [
    WORKSPACES_FILE,
    ...CLIENTS.filter(({ files }) => files.transcripts || files.instructions).map(({ home }) => home),
  ],
  config: {
    ...DESTINATIONS_FILE,
    schemaName: "destinations",
    schema: destinationsSchema,
    example: { known: ["@acme.example", "hooks.acme.example"] },
    setupHint: SETUP_HINT,
    inspect: configChecks,
  },
  subscriptions: () => [{
    event: "pre_tool",
    concerns: { isOutward: true },
    timeoutSeconds: DEADLINE_SECONDS + 10,
  }],
  isConfigured: (host) => loadDestinations(host).state !== "absent",
  grants: (host) => ({
    read: [
      ...clientFiles(CLIENTS, "transcripts", host),
      ...instructionFiles(host),
      locate(WORKSPACES_FILE, host),
      requestsFolder(host),
    ],
    write: [requestsFolder(host)],
    env: INHERITED_VARIABLES,
  }),
  controls: () => CONTROLS,
  handler: () => destinationHandler(directGit),
};
