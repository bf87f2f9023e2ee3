import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { gatedTool, passUngated } from "./gated_tools.ts";

export const routingHandler: Handler = guardHandler(
  "account-routing-guard",
  5,
  // An ungated call loads neither the config nor the code that reads it.
  async (call, { host }) =>
    gatedTool(call) ? (await import("./decide.ts")).decideOnHost(call, host) : passUngated(call),
);
