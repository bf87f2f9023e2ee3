import { shellCall } from "../../../core/acts/read.ts";
import { messageOf, Refusal } from "../../../core/lib/errors.ts";
import { writeFault } from "../../../core/lib/writable.ts";
import { anyFailed, type Check, failed, passed } from "../../../core/lib/check.ts";
import type { Facts } from "../lib/facts.ts";
import { ledgerPaths } from "../config/places.ts";
import { configChecks, LEDGER_FIX } from "./config_checks.ts";
import { decideCall } from "../decision/mod.ts";
import { readOnly } from "../lib/ledger.ts";
import { selfTest } from "./self_test.ts";
import { livePush, sitesIn } from "../lib/sites.ts";

async function control(command: string, cwd: string, expect: string, facts: Facts): Promise<Check> {
  // Whatever is approved now is hidden, so the control can neither pass by it nor spend it.
  const ledger = { ...readOnly(facts.ledger), approvalsFor: () => [] };
  const host = { ...facts.host, ignoresPauses: true };
  const { action, steps } = await decideCall(shellCall(command, cwd), { ...facts, host, ledger });
  const name = `${command} in ${cwd}`;
  if (action === expect) {
    return passed(name, action === "allow" ? "passes" : "is blocked without an approval");
  }
  return failed(name, `expected ${expect}, got ${action}. ${steps.at(-1)}`, "run `gatehouse doctor`");
}

/** `publish-guard --doctor`. */
export async function selfChecks(facts: Facts): Promise<Check[]> {
  const checks = await configChecks(facts);
  if (anyFailed(checks)) return checks;
  try {
    await facts.ledger.exclusively(() => Promise.resolve());
    const { approvals, records, passes, requests } = ledgerPaths(facts.host);
    for (const folder of [approvals, records, passes, requests]) {
      Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
      const fault = writeFault(folder);
      if (fault) throw new Refusal(fault);
    }
    checks.push(passed("ledger", "can be written and locked"));
  } catch (error) {
    return [...checks, failed("ledger", messageOf(error), LEDGER_FIX)];
  }
  for (const site of sitesIn(facts.config()).filter(({ deploysOnPush }) => deploysOnPush)) {
    checks.push(await control(`git ${livePush(site)}`, site.path, "block", facts));
    checks.push(await control("git status", site.path, "allow", facts));
  }
  const tests = await selfTest();
  const failures = tests.filter(({ status }) => status !== "ok");
  if (failures.length > 0) return [...checks, ...failures];
  return [...checks, passed("--test", `${tests.length}/${tests.length} passed`)];
}
