import type { Host } from "../../core/lib/host.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import { isMesh } from "../model/config.ts";
import { loadScreeningConfig } from "./mod.ts";

export const SETUP_HINT = "--provider URL";

/** What a doctor says of the config file. It asks the provider nothing. */
export function configChecks(host: Host): Check[] {
  const file = loadScreeningConfig(host);
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent" || file.value.provider === undefined) {
    return [
      failed(
        "config",
        "no provider is configured, so everything is unscreened",
        `run \`gatehouse setup ${SETUP_HINT}\``,
      ),
    ];
  }
  const { provider, dialect, directions, screensSealed, onUnreachable, warnings } = file.value;
  const edit = (how: string): string => `${how} in ${file.path}`;
  return [
    passed(
      "config",
      `${provider} (${isMesh(provider) ? "mesh" : dialect}, ${onUnreachable}) in ${file.path}`,
    ),
    ...warnings.map((warning) => warned("config", warning, edit("correct or remove it"))),
    ...directions.length === 0
      ? [warned("config", "directions is empty, so nothing is screened", edit("remove it"))]
      : [],
    ...screensSealed ? [] : [
      warned(
        "config",
        "any sender can avoid screening by sealing",
        edit('use "exempt" instead of "sealed"'),
      ),
    ],
  ];
}
