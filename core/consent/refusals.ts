/** What the agent is told about a call that has no yes. */
import { gatehouseCommand, type Host } from "../lib/host.ts";
import { block, type Verdict } from "../verdict.ts";
import { SHOW_PROMPT } from "./code.ts";
import type { Request } from "./request.ts";

/** A refusal in the words of the first rule that asks, with this next step. */
function refusal(verdict: Verdict, next: string): Verdict {
  const { reason } = block([], { ...verdict.questions![0], next });
  return { ...verdict, action: "block", reason };
}

const ownerOf = ({ questions }: Verdict): string => questions![0].owner ?? "the owner";
const review = (host: Pick<Host, "isInstalled" | "self">): string => `${gatehouseCommand(host)} review`;

export const leftToMainAgent = (verdict: Verdict): Verdict =>
  refusal(
    verdict,
    `leave this to the main agent, since ${ownerOf(verdict)} cannot be asked from a sub-agent.`,
  );

/** For a request that now waits for a code or a terminal. */
export function leftWaiting(
  { id, channel }: Request,
  verdict: Verdict,
  host: Pick<Host, "isInstalled" | "self">,
): Verdict {
  const [[{ next, approveWith }, another], owner] = [verdict.questions!, ownerOf(verdict)];
  if (channel === "code") {
    const command = (another ? undefined : approveWith) ?? review(host);
    const byCode =
      `end your turn, and ${owner} will be shown the change and a code to type. After that, run this again. ` +
      `If they see no code, they can send "${SHOW_PROMPT}" as their whole prompt, or run this in their own terminal:\n  ${command}`;
    return { ...refusal(verdict, approveWith ? byCode : `${byCode}\nOr ${next}`), awaitsCode: true };
  }
  const waits = `waits for ${owner} as request ${id}, so carry on with other work. ` +
    `They can answer it later with \`${review(host)}\` in their own terminal. ` +
    "After a yes there, make the same call again, unchanged.";
  // A guard's own command would answer only one of the questions.
  return refusal(verdict, another && approveWith ? `this call ${waits}` : `${next}\nThis call ${waits}`);
}

export function refusedByOwner({ id }: Request, verdict: Verdict): Verdict {
  const { reason } = block([], {
    what: verdict.questions![0].what,
    why: `This call was put to ${ownerOf(verdict)} as request ${id}, and they said no.`,
    next: "carry on with other work. Do not repeat the call, or try another way to the same end.",
  });
  return { ...verdict, action: "block", reason, cause: "denied" };
}
