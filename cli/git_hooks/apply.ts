import { messageOf } from "../../core/lib/errors.ts";
import { notice } from "../lib/terminal.ts";
import type { HookStep } from "./plan.ts";

export const summariesOf = (steps: readonly HookStep[]): string[] => [
  ...new Set(steps.map(({ summary }) => summary)),
];

/** A repository that cannot be changed keeps what it has, and stops nothing else. Doctor then says what it lacks. */
export async function applyHookSteps(steps: readonly HookStep[]): Promise<void> {
  const stuck = new Set<string | undefined>();
  for (const step of steps) {
    if (stuck.has(step.repository)) continue;
    try {
      await step.apply();
    } catch (error) {
      if (step.repository === undefined) throw error;
      stuck.add(step.repository);
      notice(`Warning: this could not be done: ${step.summary}\n  ${messageOf(error)}`);
    }
  }
}
