import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import { dialectName } from "../model/config.ts";
import { loadScreeningConfig } from "./mod.ts";

export const SETUP_HINT = "--provider URL";

/** What a doctor says of the config file. It asks the provider nothing. */
export function configChecks(host: Host): Check[] {
  const file = loadScreeningConfig(host);
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent" || file.value.provider === undefined) {
    const fix = `run \`gatehouse setup ${SETUP_HINT}\``;
    return [failed("config", "no provider is configured, so everything is unscreened", fix)];
  }
  const { provider, directions, screensSealed, onUnreachable, warnings } = file.value;
  const toEdit = (what: string, how: string): Check => warned("config", what, `${how} in ${file.path}`);
  return [
    passed("config", `${provider} (${dialectName(file.value)}, ${onUnreachable}) in ${file.path}`),
    ...warnings.map((warning) => toEdit(warning, "correct or remove it")),
    ...directions.length === 0 ? [toEdit("directions is empty, so nothing is screened", "remove it")] : [],
    ...screensSealed
      ? []
      : [toEdit("any sender can avoid screening by sealing", 'use "exempt" instead of "sealed"')],
  ];
}
