import assert from "node:assert/strict";
import { listOf } from "../../../core/acts/lib/words.ts";
import { actsInText } from "../../../core/acts/in_text.ts";
import { RULES } from "../../../core/acts/tools/vocabulary.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { isConcerned } from "../../../core/runner/concerns.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { gatedSends } from "../../../guards/account_routing/sends.ts";
import { parseRoutingConfig, readToolCall } from "../../../mod.ts";
import { WORKSPACES } from "../../support/home.ts";
import { seeded } from "../../support/random.ts";
import { GUEST, WORK } from "./world.ts";

Deno.test("whatever is gated on any server, bound or not, starts the guard", () => {
  const { pick, below } = seeded(21);
  const servers = ["x", "my-mail", "Calendar", "gdrive", "slack", "agent-hub", "team-mail"];
  const configs = [[], servers].map((bound_servers) => {
    const text = JSON.stringify({ workspaces: { "/": { account: WORK, bound_servers } } });
    const host = { ...bareHost("/h"), drafts: new Map([[`/h/${WORKSPACES}`, text]]) };
    return [parseRoutingConfig(text, "/h"), accountRoutingGuard.subscriptions(host)[0].concerns];
  });
  const [verbs, nouns] = ["verbs", "nouns"].map((key) => RULES.flatMap((rule) => listOf(rule[key])));
  const others = listOf("manage execute tool get to and gmail calendar chat");
  const inputs = [{}, { to: GUEST }, { action: "send" }, { tool: "compose" }, { tool: "send_email" }];
  const spellings = [
    (s, t) => `mcp__${s}__${t}`,
    (s, t) => `mcp_${s}_${t}`,
    (s, t) => `${s}-${t}`,
    (_, t) => t,
  ];
  let gated = 0;
  for (let round = 0; round < 3000; round++) {
    const name = Array.from({ length: 1 + below(3) }, () => pick(pick([verbs, nouns, others]))).join("_");
    const call = readToolCall({ tool_name: pick(spellings)(pick(servers), name), tool_input: pick(inputs) });
    const acts = actsInText(call, bareHost("/h"));
    for (const [config, concerns] of configs) {
      if (gatedSends(acts, config).length === 0) continue;
      gated++;
      assert.ok(
        isConcerned(concerns, call, acts, bareHost("/h")),
        `${call.tool} ${JSON.stringify(call.input)}`,
      );
    }
  }
  assert.ok(gated > 300, `${gated}`);
});
