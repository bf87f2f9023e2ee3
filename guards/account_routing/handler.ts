import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { mayBeGated, passUngated } from "./sift.ts";

export const routingHandler: Handler = guardHandler(
  "account-routing-guard",
  5,
  async (call, { host }) =>
    mayBeGated(call, host) ? await (await import("./decide.ts")).decideOnHost(call, host) : passUngated(call),
);
