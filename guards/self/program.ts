import { requestsFolder } from "../../core/config/places.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Control, Program } from "../../core/program/declaration.ts";
import { doorControls, doorLinks } from "../../core/protection/door.ts";
import { selfHandler } from "./handler.ts";

function controls(host: Host): Control[] {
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

export const selfGuard: Program = {
  name: "self-guard",
  summary: "Asks the owner about any call that would change, pause or remove Gatehouse itself.",
  entry: "guards/self/main.ts",
  onFailure: "block",
  asks: true,
  protects: () => true,
  subscriptions: () => [{ event: "pre_tool", timeoutSeconds: 20 }],
  // It comes with the others.
  isConfigured: () => false,
  grants: (host) => ({
    read: Object.keys(host.ownFiles?.settings ?? {}).concat(requestsFolder(host)),
    write: [requestsFolder(host)],
  }),
  linkedPaths: doorLinks,
  controls,
  handler: () => selfHandler,
};
