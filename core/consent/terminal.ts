/** What waits for the owner, and their answer at their own terminal. */
import { Refusal } from "../lib/errors.ts";
import type { HomeAccess } from "../lib/host.ts";
import { quoted } from "../lib/text.ts";
import { granted, hasYes, isWaiting, type Request, REVIEWED_MINUTES, timestamp } from "./request.ts";
import { readRequests, withStore } from "./store.ts";

/** Oldest first. Sessions that each have a code for the same thing have a request each, and it is listed once. */
export function waitingRequests(host: HomeAccess): Request[] {
  const all = readRequests(host).sort((a, b) => a.asked_at.localeCompare(b.asked_at));
  const isAnswer = (one: Request): boolean =>
    one.state === "denied" || (hasYes(one) && one.channel === "terminal");
  return [...Map.groupBy(all, ({ digest }) => digest).values()]
    .flatMap((same) => same.some(isAnswer) ? [] : same.find(isWaiting) ?? []);
}

/** The owner may take back a no, or a yes that has not been used. */
const isAnswerable = (one: Request): boolean => isWaiting(one) || one.state === "denied" || hasYes(one);

const notWaiting = (id: string): Refusal =>
  new Refusal(
    `No request ${
      quoted(id)
    } is waiting. It may have been used, replaced by a newer one, or left for over a week.`,
  );

export function requestNamed(id: string, host: HomeAccess): Request {
  const request = readRequests(host).find((one) => one.id === id && isAnswerable(one));
  if (request === undefined) throw notWaiting(id);
  return request;
}

/** Records the answer to a request. `shown` is what the owner saw, if that was the same call with newer facts. */
export function answerRequest(
  asked: Request,
  isYes: boolean,
  host: HomeAccess,
  shown = asked,
): Promise<Request> {
  return withStore(host, ({ requests, save, remove }) => {
    const isSame = (one: Request): boolean =>
      (one.digest === asked.digest || one.digest === shown.digest) && isAnswerable(one);
    // While the owner was reading, the call may have run on another yes, or been replaced.
    if (!requests.some(isSame)) throw notWaiting(asked.id);
    const answer: Request = isYes
      ? { ...granted(shown, "terminal"), yes_minutes: REVIEWED_MINUTES, denied_at: undefined }
      : { ...shown, state: "denied", denied_at: timestamp(), granted_at: undefined, code: undefined };
    const others = requests.filter((one) => one.id !== answer.id && isSame(one));
    // In this order, a kill leaves neither two answers nor a request with none.
    others.filter((one) => !isWaiting(one)).forEach(remove);
    save(answer);
    others.forEach(remove);
    return answer;
  });
}
