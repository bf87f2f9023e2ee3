import { cannotRead, type ConfigState } from "../../core/config/read.ts";
import { seemsReal } from "../../core/config/roots.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { isInside } from "../../core/lib/paths.ts";
import { counted } from "../../core/lib/text.ts";
import type { Control } from "../../core/program/declaration.ts";
import { type RoutingConfig, SETUP_HINT, type Workspace } from "./config.ts";
import { accountIn } from "../../core/acts/lib/addresses.ts";
import { listsServer } from "./lib/servers.ts";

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

const ANY_SERVER = "gatehouse_control";
const OUTSIDE = "/gatehouse-control-outside";

/** Nine calls on the longest root: three that must block and six that must pass. */
export function routingControls(file: ConfigState<RoutingConfig>): Control[] {
  if (file.state !== "loaded") return [];
  const { workspaces } = file.value;
  const [longest] = workspaces;
  if (longest === undefined || "problem" in longest) return [];
  const { root, rules: { account, connectors, servers = [], exempt_servers: exempt = [] } } = longest;
  const listed = connectors.map(({ name }) => name);
  const checked = servers.find((name) => !listsServer([...exempt, ...listed], name)) ?? ANY_SERVER;
  const signedIn = connectors.find((one) => one.account === accountIn(account))?.name;
  const byArgument = connectors.find(({ name, argument }) => argument && listsServer(servers, name));
  const proving = servers.find((name) => !listsServer(listed, name)) ?? signedIn ??
    byArgument?.name ?? ANY_SERVER;
  const naming = (proving === byArgument?.name ? byArgument.argument! : "user_google_email").replaceAll(
    "[]",
    "",
  )
    .split(".").reduceRight<unknown>((value, key) => ({ [key]: value }), account) as JsonObject;
  const control = (
    expect: Control["expect"],
    name: string,
    server: string,
    tool: string,
    input: JsonObject,
  ): Control => ({ name, expect, tool: { server, name: tool }, input, cwd: root });
  const guest = "guest@control.invalid";
  // With / itself a workspace no folder is outside, and the same call must block.
  const outside = workspaces.some(({ root }) => isInside(OUTSIDE, root)) ? "block" : "allow";
  return [
    control("block", "event as the wrong account", checked, "manage_event", { user_google_email: guest }),
    control("block", "event with no account", checked, "create_event", { attendees: [guest] }),
    control("block", "mail by send_message", checked, "send_message", { to: guest }),
    control("allow", "event as the right account", proving, "manage_event", naming),
    control("allow", "calendar read", checked, "list_events", {}),
    { ...control(outside, "event outside the workspace", ANY_SERVER, "create_event", {}), cwd: OUTSIDE },
    control("allow", "message to an agent", "agents", "send_message", { to: "reviewer" }),
    control("allow", "Slack send", "slack", "slack_send_message", { channel_id: "C1" }),
    control("allow", "Slack draft", "slack", "slack_send_message_draft", { channel_id: "C1" }),
  ];
}
