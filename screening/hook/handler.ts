import type { ToolCall } from "../../core/clients/lib/event.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { readConfig } from "../../core/config/read.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { failure, type Handler } from "../../core/program/handler.ts";
import { mayReachScreening } from "../../core/protection/areas.ts";
import { PASS } from "../../core/verdict.ts";

/** Longer than a screening under any config, with its disk and lock. Importing those limits would load zod. */
export const HOOK_DEADLINE_SECONDS = 140;

/** Whether a rule in the config screens some tool's input. One that cannot be read may. */
function mayHaveSendRule(host: Host): boolean {
  const file = readConfig(SCREENING_FILE, host, (text) => [fieldsOf(parseJsonc(text)).tools].flat());
  return file.state === "loaded"
    ? file.value.some((rule) => fieldsOf(rule).call_site === "send")
    : file.state === "broken";
}

/** A client's own tool that is about to run needs neither the config's validator nor the socket, as a rule. */
function isPlainlyFine(call: ToolCall, host: Host): boolean {
  return call.readings.every(({ server }) => server === undefined) && !mayReachScreening(call, host) &&
    !mayHaveSendRule(host);
}

export function screeningHandler(): Handler {
  const handler: Handler = {
    deadlineSeconds: HOOK_DEADLINE_SECONDS,
    // Wired by hand, it may be after the tool and not say so.
    wiredFor: ({ flags }) => flags.includes("--after") ? "post_tool" : undefined,
    async decide(event, caller) {
      if (!event.call || (event.kind === "pre_tool" && isPlainlyFine(event.call, caller.host))) return PASS;
      return await (await import("./decide.ts")).decide(event, caller, () => handler.exitsAtOnce = true);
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
