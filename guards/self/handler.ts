import { readCall } from "../../core/acts/read.ts";
import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { protectionVerdict } from "../../core/protection/mod.ts";
import { ownPlaces } from "../../core/protection/places.ts";
import { allow } from "../../core/verdict.ts";

export const selfHandler: Handler = {
  ...guardHandler("self-guard", 15, async (call, { host, acts: given }) => {
    const acts = given ?? await readCall(call, host);
    return protectionVerdict(acts, ownPlaces(host), host) ??
      allow([], "It changes nothing of Gatehouse's own.");
  }),
  actsOf: (call, { host }) => readCall(call, host),
};
