import { AFTER_FLAG } from "../../core/clients/entry_flags.ts";
import { failure, type Handler, withheld } from "../../core/program/handler.ts";
import { PASS } from "../../core/verdict.ts";
import { decide } from "./decide.ts";

/** Longer than a screening under any config, with its disk and lock. */
export const HOOK_DEADLINE_SECONDS = 140;

export function screeningHandler(): Handler {
  const handler: Handler = {
    deadlineSeconds: HOOK_DEADLINE_SECONDS,
    // Wired by hand, it may be after the tool and not say so.
    wiredFor: ({ flags }) => flags.includes(AFTER_FLAG) ? "post_tool" : undefined,
    async decide(event, caller) {
      return event.call ? await decide(event, caller, () => handler.exitsAtOnce = true) : PASS;
    },
    onError(error, event, { flags }) {
      const isBefore = event?.kind === "pre_tool" && !flags.includes(AFTER_FLAG);
      return (isBefore ? failure : withheld)("screening-hook", error);
    },
  };
  return handler;
}
