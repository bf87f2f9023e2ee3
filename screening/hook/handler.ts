import { messageOf } from "../../core/lib/errors.ts";
import { printable } from "../../core/lib/text.ts";
import { failure, type Handler } from "../../core/program/handler.ts";
import { PASS } from "../../core/verdict.ts";
import { decide } from "./decide.ts";

/** Longer than a screening under any config, with its disk and lock. */
export const HOOK_DEADLINE_SECONDS = 140;

export function screeningHandler(): Handler {
  const handler: Handler = {
    deadlineSeconds: HOOK_DEADLINE_SECONDS,
    // Wired by hand, it may be after the tool and not say so.
    wiredFor: ({ flags }) => flags.includes("--after") ? "post_tool" : undefined,
    async decide(event, caller) {
      return event.call ? await decide(event, caller, () => handler.exitsAtOnce = true) : PASS;
    },
    onError(error, event, { flags }) {
      if (event?.kind === "pre_tool" && !flags.includes("--after")) return failure("screening-hook", error);
      const reason = `Gatehouse withheld this result, and has not stored it; the call itself has run.
Why: screening-hook could not check it: ${printable(messageOf(error), 300)}.
Next: tell the owner, who can run \`gatehouse doctor\`. If the call was a send, do not send it again.`;
      return { ...failure("screening-hook", error), reason, steps: [] };
    },
  };
  return handler;
}
