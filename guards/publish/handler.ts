import { LISTEN_FLAG } from "../../core/clients/entry_flags.ts";
import { sessionOf } from "../../core/consent/session.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { printable } from "../../core/lib/text.ts";
import { failure, type Handler } from "../../core/program/handler.ts";
import { PASS } from "../../core/verdict.ts";
import { followUp } from "./approval/follow_up.ts";
import { actsOf, decideCall } from "./decision/mod.ts";
import type { Facts } from "./lib/facts.ts";

/** `withFacts` runs its work on the machine's facts, from inside the sandbox or outside it. */
export function publishHandler(
  withFacts: <T>(host: Host, work: (facts: Facts) => Promise<T>) => Promise<T>,
): Handler {
  const wiredFor: Handler["wiredFor"] = ({ flags }) => flags.includes(LISTEN_FLAG) ? "post_tool" : "pre_tool";
  return {
    deadlineSeconds: 45,
    wiredFor,
    hearsAnswers: true,
    actsOf: (call, { host }) => withFacts(host, (facts) => actsOf(call, facts)),
    async decide({ kind, call, payload }, caller) {
      if (kind !== "pre_tool") return PASS;
      const known = { acts: caller.acts, session: sessionOf(payload, caller) };
      return await withFacts(
        caller.host,
        (facts) => decideCall(call!, { ...facts, past: caller.past }, known),
      );
    },
    followUp: (news, host) => withFacts(host, (facts) => followUp(news, facts)),
    onError(error, event, caller) {
      if ((event?.kind ?? wiredFor(caller)) === "pre_tool") return failure("publish-guard", error);
      return {
        ...PASS,
        fault: `publish-guard could not record an answer: ${printable(messageOf(error), 1000)}`,
      };
    },
  };
}
