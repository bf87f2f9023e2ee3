import { isKind } from "../../core/clients/tools.ts";
import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { mayBeGated, passUngated } from "./sift.ts";

export const routingHandler: Handler = guardHandler("account-routing-guard", 5, async (call, { host }) => {
  if (!mayBeGated(call, host)) return passUngated(call);
  const { decideOnHost, decideShellOnHost } = await import("./decide.ts");
  return isKind(call, "shell") ? await decideShellOnHost(call, host) : decideOnHost(call, host);
});
