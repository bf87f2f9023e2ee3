import { cannotRead, type ConfigState } from "../../core/config/read.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import { counted } from "../../core/lib/text.ts";
import type { RoutingConfig } from "./config.ts";

export const SETUP_HINT = "--workspace DIR=ACCOUNT";

/** What a doctor says of the config file. */
export function configChecks(file: ConfigState<RoutingConfig>): Check[] {
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent" || file.value.workspaces.length === 0) {
    const fix = `run \`gatehouse setup ${SETUP_HINT}\`, or create ${file.path} with a workspace in it`;
    return [failed("config", "no workspace is configured, so every call passes", fix)];
  }
  const { workspaces, warnings } = file.value;
  const faults = workspaces.flatMap((one) =>
    "problem" in one ? [failed("config", cannotRead(file.path, one.problem), "correct that file")] : []
  );
  const unprovable = workspaces.filter((one) =>
    "rules" in one && one.rules.servers?.length === 0 && !one.rules.bound_servers?.length
  );
  return [
    ...(faults.length > 0
      ? faults
      : [passed("config", `${counted(workspaces.length, "workspace")} in ${file.path}`)]),
    ...unprovable.map(({ root }) =>
      warned(
        "config",
        `no server can prove the account in ${root}, so every gated call there is blocked`,
        'list one under "servers", or remove that key',
      )
    ),
    ...warnings.map((warning) => warned("config", warning, `correct or remove it in ${file.path}`)),
  ];
}
