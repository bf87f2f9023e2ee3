import type { Host } from "../lib/host.ts";
import type { LogEntry } from "../log/record.ts";
import type { FollowUp, Handler } from "../program/handler.ts";
import { type Question, strictest, type Topic, type Verdict } from "../verdict.ts";

/** A guard that is started with this alone reads one follow-up, and prints its verdict. Both are JSON. */
export const FOLLOW_UP_FLAG = "--follow-up";

/** Tells the guards that keep records of their own what has become of their questions, until one blocks. */
export type NotifyGuards = (
  questions: readonly Pick<Question, "followUp">[],
  news: Omit<FollowUp, "guard" | "details">,
) => Promise<Verdict>;

export const guardNotifier =
  (handler: Pick<Handler, "followUp">, host: Host): NotifyGuards => async (questions, news) => {
    const answers: Verdict[] = [];
    let { command } = news;
    for (const followUp of questions.flatMap(({ followUp }) => followUp ?? [])) {
      if (!handler.followUp) throw new Error(`it cannot reach ${followUp.guard}`);
      const answer = await handler.followUp({ ...news, ...followUp, command }, host);
      answers.push(answer);
      if (answer.action !== "allow") break;
      command &&= answer.command ?? command;
    }
    return { ...strictest(answers), command };
  };

/** The log entries for a call that has used these yeses. */
export const recordsOf = (approved: readonly Topic[] = []): LogEntry[] =>
  approved.flatMap(({ record }) => record ?? []);
