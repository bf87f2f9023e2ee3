import { locate } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { accountRoutingGuard as guard } from "../../guards/account_routing/program.ts";
import type { DemoHome } from "./demo_home.ts";

export async function routingScene(demo: DemoHome): Promise<void> {
  demo.tell("Dana works for Acme in ~/clients/acme, where mail must go out as dana@acme.example.");
  await demo.install(guard, {
    workspaces: { "~/clients/acme": { account: "dana@acme.example", label: "Acme" } },
  });
  const call = (tool: string, input: JsonObject): JsonObject => (
    { tool_name: `mcp__mail__${tool}`, tool_input: input, cwd: `${demo.home}/clients/acme` }
  );
  const sendAs = (from: string): JsonObject =>
    call("send_email", { from_email: from, to: "sam@acme.example" });

  await demo.attempt(
    "The agent writes to Sam from Dana's personal account.",
    guard,
    sendAs("dana@home.example"),
    "blocked",
  );
  await demo.attempt("It reads the reason and tries again.", guard, sendAs("dana@acme.example"), "allowed");
  demo.write(
    locate(guard.config!, demo.host),
    '{"workspace": {"~/clients/acme": {"account": "dana@acme.example"}}}',
  );
  await demo.attempt(
    "A slip in the config does not switch the guard off.",
    guard,
    sendAs("dana@home.example"),
    "blocked",
  );
  await demo.attempt(
    "Reading mail goes on meanwhile.",
    guard,
    call("search_emails", { query: "invoice" }),
    "allowed",
  );
}
