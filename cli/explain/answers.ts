/** What the owner has already said to a question, looked up without using it. */
import type { Act } from "../../core/acts/lib/act.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { textOfCall } from "../../core/consent/calls.ts";
import { withoutSecrets } from "../../core/consent/queue.ts";
import { hasYes, newRequest } from "../../core/consent/request.ts";
import { withStandingYes } from "../../core/consent/standing.ts";
import { readRequests } from "../../core/consent/store.ts";
import type { Host } from "../../core/lib/host.ts";
import { allow, type Verdict } from "../../core/verdict.ts";

/** As for a real call, an answer to this very one comes before a standing yes. */
export async function withAnswers(
  verdict: Verdict,
  call: ToolCall,
  acts: readonly Act[],
  host: Host,
): Promise<Verdict> {
  if (verdict.action !== "ask") return verdict;
  const whole = withoutSecrets(verdict);
  const { digest } = await newRequest(whole.questions!, "terminal", "", textOfCall(call, host.home));
  const same = readRequests(host).filter((one) => one.digest === digest && one.channel === "terminal");
  if (same.some(({ state }) => state === "denied")) {
    return { ...whole, notice: "You said no to this call. Only a client with a dialog asks you again." };
  }
  return same.some(hasYes)
    ? allow([], "You said yes to this call, so it can run once.")
    : withStandingYes(whole, acts, host);
}
