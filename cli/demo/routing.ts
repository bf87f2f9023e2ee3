import type { JsonObject } from "../../core/lib/json.ts";
import { accountRoutingGuard as guard } from "../../guards/account_routing/program.ts";
import { selfGuard } from "../../guards/self/program.ts";
import { dispatcher } from "../lib/programs.ts";
import type { DemoHome, Outcome } from "./demo_home.ts";

export async function routingScene(demo: DemoHome): Promise<void> {
  demo.tell("Dana works for Acme in ~/clients/acme, where mail must go out as dana@acme.example.");
  await demo.install(guard, {
    workspaces: { "~/clients/acme": { account: "dana@acme.example", label: "Acme" } },
    connectors: { "work-mail": { account: "dana@acme.example" } },
  });
  demo.tell("A client starts only the dispatcher, which hands that guard the calls that concern it.");
  await demo.build(selfGuard, dispatcher);
  const cwd = `${demo.home}/clients/acme`;
  const call = (story: string, tool: string, input: JsonObject, expect: Outcome): Promise<void> =>
    demo.attempt(story, dispatcher, { tool_name: tool, tool_input: input, cwd }, expect);
  const send = (story: string, from: string, expect: Outcome): Promise<void> =>
    call(story, "mcp__mail__send_email", { from_email: from, to: "sam@acme.example" }, expect);

  await send("The agent writes to Sam from Dana's personal account.", "dana@home.example", "blocked");
  await call(
    "It reads the reason and tries again.",
    "mcp__work-mail__send_email",
    { to: "sam@acme.example" },
    "allowed",
  );
  demo.configure(guard, { workspace: { "~/clients/acme": { account: "dana@acme.example" } } });
  await send("A slip in the config does not switch the guard off.", "dana@home.example", "blocked");
  await call("Reading mail goes on meanwhile.", "mcp__mail__search_emails", { query: "invoice" }, "allowed");
}
