/** A call that needs a yes is shown to a provider as late as can be, so that one which is refused never is. */
import { PASS, strictest, type Verdict } from "../verdict.ts";
import type { NotifyGuards } from "./follow_up.ts";

/** Asks the owner, and makes the verdict's last check before the call can run. */
export async function withLastCheck(
  { lastCheck, ...verdict }: Verdict,
  isDialog: boolean,
  notify: NotifyGuards,
  ask: (verdict: Verdict, notify: NotifyGuards) => Promise<Verdict>,
): Promise<Verdict> {
  if (lastCheck === undefined) return await ask(verdict, notify);
  // Nothing runs between a yes in a dialog and the call.
  if (isDialog) {
    const all = strictest([verdict, await lastCheck()]);
    return all.action === "block" ? all : await ask(all, notify);
  }
  let checked: Promise<Verdict> | undefined;
  const check = (): Promise<Verdict> =>
    checked ??= lastCheck().then((last) => {
      if (last.action !== "ask") return last;
      const isCovered = strictest([verdict, last]).questions?.length === verdict.questions!.length;
      return isCovered ? PASS : { ...last, action: "block" };
    });
  // A yes that this check stops is not used up.
  const answer = await ask(verdict, async (questions, news) => {
    const last = news.stage === "spent" ? await check() : PASS;
    return last.action === "allow" ? await notify(questions, news) : last;
  });
  return answer.action === "block" ? answer : strictest([await check(), answer]);
}
