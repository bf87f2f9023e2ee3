/** The test calls that doctor sends the guard. */
import { accountIn } from "../../core/acts/lib/addresses.ts";
import type { ConfigState } from "../../core/config/read.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { isInside } from "../../core/lib/paths.ts";
import type { Control } from "../../core/program/declaration.ts";
import type { RoutingConfig } from "./config.ts";
import { listsServer } from "./lib/servers.ts";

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
