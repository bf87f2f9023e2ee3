import { readCall } from "../../core/acts/read.ts";
import { guardHandler, type Handler } from "../../core/program/handler.ts";
import { protectionVerdict } from "../../core/protection/mod.ts";
import { ownPlaces } from "../../core/protection/places.ts";
import { mayReach } from "../../core/protection/reach.ts";
import { allow } from "../../core/verdict.ts";

export const selfHandler: Handler = {
  ...guardHandler("self-guard", 15, async (call, { host, acts: given, past }) => {
    const [acts, places] = [given ?? await readCall(call, host), ownPlaces(host)];
    // What an edit does to a client's settings depends on the text that they had.
    const isEdit = past && acts.some((act) => act.kind === "write" && act.replacements);
    if (isEdit && mayReach(acts, places.filter(({ kind }) => kind === "settings"), host)) {
      past.unchecked.set("self", "turning hooks off");
      return allow([], "The settings are no longer as they were.");
    }
    return protectionVerdict(acts, places, host) ??
      allow([], "It changes nothing of Gatehouse's own.");
  }),
  actsOf: (call, { host }) => readCall(call, host),
};
