/** What a hook skipped in order to fail open, kept for doctor. */
import { isObject } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { saveJson } from "./save.ts";

const KEPT = 10;
const SHOWN_MS = 7 * 24 * 3_600_000;

interface Problem {
  readonly at: string;
  readonly problem: string;
}

export function recentProblems(dir: string): Problem[] {
  try {
    const { problems } = JSON.parse(Deno.readTextFileSync(`${dir}/problems.json`));
    return problems.filter(isObject).filter(({ at }: Problem) => Date.now() - Date.parse(at) < SHOWN_MS);
  } catch {
    return [];
  }
}

export function recordProblems(dir: string, problems: readonly string[]): void {
  const fresh = [...new Set(problems)].slice(0, KEPT).map((problem) => ({
    at: new Date().toISOString(),
    problem: printable(problem, 500),
  }));
  const older = recentProblems(dir).filter(({ problem }) => !fresh.some((one) => one.problem === problem));
  try {
    saveJson(`${dir}/problems.json`, { version: 1, problems: [...fresh, ...older].slice(0, KEPT) });
  } catch {
    // There is nowhere left to say it; doctor tries the folder itself.
  }
}
