import $ from "dax";
import { type Check, failed } from "../../core/lib/check.ts";

/** What a built program finds from inside its own sandbox. Its config has been reported already. */
export async function runSelfChecks(path: string, fix: string): Promise<Check[]> {
  const { stdout, stderr, code } = await $`${path} --doctor --json`.stdin("null").timeout("3m").quiet()
    .noThrow();
  try {
    return (JSON.parse(stdout).checks as Check[]).filter(({ name }) => name !== "config");
  } catch {
    return [failed("self-check", `it exited ${code}: ${stderr.trim().slice(0, 300)}`, fix)];
  }
}
