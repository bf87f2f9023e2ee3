import { locate } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { accountRoutingGuard as guard } from "../../guards/account_routing/program.ts";
import type { Stage } from "./demo_home.ts";

export async function routingScene(stage: Stage): Promise<void> {
  stage.tell("Dana works for Acme in ~/clients/acme, where mail must go out as dana@acme.example.");
  await stage.install(guard, {
    workspaces: { "~/clients/acme": { account: "dana@acme.example", label: "Acme" } },
  });
  const call = (tool: string, input: JsonObject): JsonObject => (
    { tool_name: `mcp__mail__${tool}`, tool_input: input, cwd: `${stage.home}/clients/acme` }
  );
  const sendAs = (from: string): JsonObject =>
    call("send_email", { from_email: from, to: "sam@acme.example" });

  await stage.attempt(
    "The agent writes to Sam from Dana's personal account.",
    guard,
    sendAs("dana@home.example"),
    "blocked",
  );
  await stage.attempt("It reads the reason and tries again.", guard, sendAs("dana@acme.example"), "allowed");
  stage.write(
    locate(guard.config!, stage.host),
    '{"workspace": {"~/clients/acme": {"account": "dana@acme.example"}}}',
  );
  await stage.attempt(
    "A slip in the config does not switch the guard off.",
    guard,
    sendAs("dana@home.example"),
    "blocked",
  );
  await stage.attempt(
    "Reading mail goes on meanwhile.",
    guard,
    call("search_emails", { query: "invoice" }),
    "allowed",
  );
}
