/** Shows the owner a question with its code. A refusal has no room for either, since the model reads all of it. */
import { PASS, type Verdict } from "../../../core/verdict.ts";
import type { Facts, Session } from "../lib/facts.ts";
import type { Ledger, Question } from "../lib/ledger.ts";
import { hasQuestions } from "./answers.ts";
import { canGetCode, CODE_MINUTES, newCode } from "./code.ts";

/** The prompt that shows the question when the notice at the end of the turn was lost. */
export const SHOW_PROMPT = "approve";

export function asksToBeShown(prompt: unknown): boolean {
  return typeof prompt === "string" && prompt.trim().toLowerCase() === SHOW_PROMPT;
}

/** The owner may have approved it at a terminal, and the publish gone ahead. */
function isOvertaken({ site, asked_at }: Question, ledger: Ledger, now: number): boolean {
  const published = Date.parse(ledger.lastPublish(site)?.consumed_at ?? "");
  return published > Date.parse(asked_at) && published <= now;
}

/** The session's questions that have had no code yet, or `again` all of them, each with a new code. */
export async function showCodes(
  session: Session,
  facts: Facts,
  { again }: { again: boolean },
): Promise<Verdict> {
  if (session.asksBy() !== "code" || !hasQuestions(facts)) return PASS;
  const ledger = await facts.ledger();
  return await ledger.exclusively(async () => {
    const now = facts.now();
    const waiting = ledger.questions().filter((one) =>
      one.session === session.id && (again || !one.code) && canGetCode(one, now) &&
      !isOvertaken(one, ledger, now)
    );
    const texts: string[] = [];
    for (const question of waiting) {
      const [code, stored] = await newCode(now);
      ledger.ask({ ...question, code: stored });
      texts.push(`${question.text}\nFor yes, send this within ${CODE_MINUTES} minutes: approve ${code}`);
    }
    return texts.length > 0 ? { ...PASS, secret: texts.join("\n\n") } : PASS;
  });
}
