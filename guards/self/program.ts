import { requestsFolder } from "../../core/config/places.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Control, Program } from "../../core/program/declaration.ts";
import { doorControls, doorLinks } from "../../core/protection/door.ts";
import { ownPlaces } from "../../core/protection/places.ts";
import { selfHandler } from "./handler.ts";

function controls(host: Pick<Host, "ownFiles">): Control[] {
  const control = (expect: Control["expect"], name: string, command: string): Control => ({
    name,
    expect,
    tool: "shell",
    input: { command },
    cwd: "/",
  });
  return [
    control("ask", "uninstall by the agent", "gatehouse uninstall"),
    control("allow", "status", "gatehouse status"),
    ...doorControls(host),
  ];
}

/** The files whose text decides whether a change does harm. */
const filesToRead = (host: Pick<Host, "home" | "ownFiles">): string[] =>
  ownPlaces(host).filter(({ kind }) => kind === "settings" || kind === "git hook").map(({ path }) => path);

export const selfGuard: Program = {
  name: "self-guard",
  summary: "Asks the owner about any call that would change, pause or remove Gatehouse itself.",
  status: { part: "self", items: () => [] },
  entry: "guards/self/main.ts",
  onFailure: "block",
  asks: true,
  protects: () => true,
  subscriptions: (
    host,
  ) => [{ event: "pre_tool", concerns: { places: ownPlaces(host) }, timeoutSeconds: 20 }],
  // This guard has no config. Setup installs it beside any other.
  isConfigured: () => false,
  grants: (host) => ({
    read: [...filesToRead(host), requestsFolder(host)],
    write: [requestsFolder(host)],
  }),
  linkedPaths: doorLinks,
  controls,
  handler: () => selfHandler,
};
