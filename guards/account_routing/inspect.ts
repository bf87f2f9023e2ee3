import { cannotRead, type ConfigState } from "../../core/config/read.ts";
import { seemsReal } from "../../core/config/roots.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import { counted } from "../../core/lib/text.ts";
import { type RoutingConfig, SETUP_HINT, type Workspace } from "./config.ts";
import { accountIn } from "../../core/acts/lib/addresses.ts";

function problemOf(workspace: Workspace): string | undefined {
  if ("problem" in workspace) return workspace.problem;
  const { root, oddity } = workspace;
  return oddity && !seemsReal(root) ? oddity.problem : undefined;
}

/** What a doctor says of the config file. */
export function configChecks(file: ConfigState<RoutingConfig>): Check[] {
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent" || file.value.workspaces.length === 0) {
    const fix = `run \`gatehouse setup ${SETUP_HINT}\`, or create ${file.path} with a workspace in it`;
    return [failed("config", "no workspace is configured, so every call passes", fix)];
  }
  const { workspaces, connectors, warnings } = file.value;
  const faults = [...workspaces.map(problemOf), ...connectors.map(({ problem }) => problem)].filter((one) =>
    one !== undefined
  )
    .map((problem) => failed("config", cannotRead(file.path, problem), "correct that file"));
  const unprovable = workspaces.filter((one) =>
    "rules" in one && one.rules.servers?.length === 0 &&
    !one.rules.connectors.some(({ account }) => account === accountIn(one.rules.account))
  ).map(({ root }) => `no server can prove the account in ${root}, so every gated call there is blocked`);
  const summary = `${counted(workspaces.length, "workspace")} in ${file.path}`;
  return [
    ...faults.length > 0 ? faults : [passed("config", summary)],
    ...unprovable.map((warning) => warned("config", warning, 'list one under "servers", or remove that key')),
    ...warnings.map((warning) => warned("config", warning, `correct or remove it in ${file.path}`)),
  ];
}
