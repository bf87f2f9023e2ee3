import { isKind } from "../../core/clients/tools.ts";
import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { mayBeGated, passUngated } from "./sift.ts";

export const routingHandler: Handler = guardHandler("account-routing-guard", 5, async (call, { host }) => {
  if (!mayBeGated(call, host)) return passUngated(call);
  return isKind(call, "shell")
    ? await (await import("./decide_shell.ts")).decideShellOnHost(call, host)
    : (await import("./decide.ts")).decideOnHost(call, host);
});
