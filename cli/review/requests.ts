/** Shows the owner a request, and records their answer. */
import { approvalsOf } from "../../core/consent/hear.ts";
import { endOfYes, type Request, summaryOf, wholeText } from "../../core/consent/request.ts";
import { answerRequest } from "../../core/consent/terminal.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import type { HomeAccess, Host } from "../../core/lib/host.ts";
import type { LogEntry } from "../../core/log/record.ts";
import { attemptsIn } from "../../guards/publish/approval/attempt.ts";
import { unsandboxedFacts } from "../../guards/publish/library.ts";
import { heading, say, withTilde } from "../lib/terminal.ts";
import { localTime } from "../lib/time.ts";
import { logCommand } from "../log/command_log.ts";
import { keyFrom, show } from "./owner.ts";
import { type Recheck, recheck } from "./recheck.ts";

export const rulesOf = ({ questions }: Request): string[] => [...new Set(questions.map(({ rule }) => rule))];

function remarkOn({ state, why }: Recheck): string | undefined {
  return {
    same: undefined,
    changed: "The facts have changed since the agent asked. This is how they stand now.",
    passes: "Nothing is at stake any more: as things stand, this call needs no yes. This is what was asked.",
    blocked: `No yes can let this call through as things stand. ${why}`,
    unchecked:
      `This could not be checked again. ${why} If the facts have changed, a yes lets nothing through.`,
  }[state];
}

/** A publish has a longer text for a terminal than for a dialog. */
function textOf(request: Request, { home }: Pick<Host, "home">): string {
  const questions = request.questions.map((one) => {
    const [attempt] = attemptsIn({ ...request, questions: [one] });
    return { ...one, text: attempt?.shown?.text ?? one.text };
  });
  return wholeText({ ...request, questions }, home).split("\n").map((line) => withTilde(line, home)).join(
    "\n",
  );
}

async function record(asked: Request, isYes: boolean, host: HomeAccess, shown?: Request): Promise<void> {
  const answer = await answerRequest(asked, isYes, host, shown);
  const entries = approvalsOf(answer, "terminal")
    .map((entry): LogEntry => isYes ? entry : { ...entry, event: "denial", cause: "denied" });
  logCommand(entries, host, { session: answer.session, tool: answer.retry?.call.tool });
  show(
    isYes
      ? `Approved ${summaryOf(answer)}. Nothing has run: tell the agent to make that call again, ` +
        `before ${localTime(endOfYes(answer)).slice(0, 16)}.`
      : `Denied ${summaryOf(answer)}. The agent is told so if it tries again.`,
  );
}

/** For a script, which has seen the request only as it was asked. */
export async function answerUnseen(request: Request, isYes: boolean, host: Host): Promise<void> {
  const current = isYes ? await recheck(request, host) : undefined;
  if (current?.state === "blocked") throw new Refusal(`Nothing was approved. ${remarkOn(current)}`);
  if (current?.state === "changed") {
    throw new Refusal(
      "Nothing was approved, because the facts have changed since the agent asked.\n" +
        "Review it at a terminal, or have the agent try again for a new request.",
    );
  }
  await record(request, isYes, host);
}

/** Returns the key that ended the question: y, n, s or q. */
export async function reviewRequest(asked: Request, host: Host, place: string = ""): Promise<string> {
  const current = await recheck(asked, host);
  const [{ state, request }, remark] = [current, remarkOn(current)];
  const when = localTime(asked.asked_at).slice(0, 16);
  heading(`${place}Request ${asked.id} (${rulesOf(request).join(", ")}), asked ${when}`);
  show([remark ?? [], textOf(request, host)].flat().join("\n"));
  const diff = attemptsIn(request)[0]?.shown?.diff;
  const choices = [state === "blocked" ? [] : "[y]es, once", "[n]o", diff ? "[d]iff" : [], "[s]kip"].flat();
  while (true) {
    const key = await keyFrom(`${choices.join(", ")} or [q]uit?`, choices.map((one) => one[1]).join(""));
    if (key === "y" || key === "n") await record(asked, key === "y", host, request);
    if (key !== "d") return key;
    say(await unsandboxedFacts(host).ask("diff", diff!).catch(messageOf) || "No file differs.");
  }
}
