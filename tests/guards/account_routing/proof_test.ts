import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { PERSONAL, SEND, WORK, world } from "./world.ts";

Deno.test("only the bracketed address of a sender counts, whole", async () => {
  const { configure, call } = world();
  configure({ servers: ["mail"] });
  for (const from of [`<${WORK}>`, `"Example, Dana" < ${WORK.toUpperCase()} >`, `Example, Dana <${WORK}>`]) {
    assertAllowed(await call(SEND, { from_email: from }), from);
  }
  const wrong = [
    `${WORK} <${PERSONAL}>`,
    `"<${WORK}>" <${PERSONAL}>`,
    `A <${PERSONAL}>, B <${WORK}>`,
    `${PERSONAL}, B <${WORK}>`,
    `${WORK}, ${PERSONAL}`,
    `Dana <x${WORK}>`,
  ];
  for (const from of wrong) assertBlocked(await call(SEND, { from_email: from }), "but its from_email is");
});

Deno.test("a sender must be the account or a listed alias, even at the account's own domain", async () => {
  const { configure, call } = world();
  const alias = "billing@client.example.com";
  configure();
  assertBlocked(await call(SEND, { user_google_email: WORK, from_email: alias }), alias, "aliases");
  assertBlocked(await call(SEND, { user_google_email: WORK, from_email: PERSONAL }), PERSONAL, "aliases");
  configure({ aliases: [alias.toUpperCase()] });
  assertAllowed(
    await call(SEND, { user_google_email: WORK, from_email: `Billing <${alias}>`, sender: "Dana" }),
  );
  assertBlocked(await call(SEND, { user_google_email: WORK, from_email: PERSONAL }), PERSONAL, alias);
  assertBlocked(
    await call(SEND, { user_google_email: WORK, sender: [alias, PERSONAL] }),
    "but its sender is",
  );
  assertBlocked(await call(SEND, { user_google_email: alias }), "but its user_google_email is");
  configure({ aliases: [] });
  assertBlocked(await call(SEND, { user_google_email: WORK, from_email: alias }), "aliases");
});

Deno.test("servers, bound_servers and exempt_servers", async () => {
  const { configure, call } = world();
  configure({
    servers: ["work-mail"],
    bound_servers: ["claude.ai Gmail", "codex_apps"],
    exempt_servers: ["chat"],
  });
  assertAllowed(await call("mcp__work-mail__send_email", { from_email: WORK }));
  assertAllowed(await call("mcp__work_mail__send_email", { from_email: WORK }));
  assertBlocked(await call("mcp__work-mail__send_email"), "names no account");
  assertBlocked(await call(SEND, { from_email: WORK }), 'server "mail"', '"work-mail"');
  assertBlocked(await call("send_email", { from_email: WORK }), "this tool");
  assertBlocked(
    await call("mcp__work-mail__other__send_email", { from_email: WORK }),
    "not one that can prove",
  );
  assertAllowed(await call("mcp__claude_ai_Gmail__reply"));
  assertAllowed(await call("mcp__codex_apps__gmail__send_draft"));
  assertBlocked(await call("mcp__claude_ai_Gmail__reply", { from_email: PERSONAL }), PERSONAL);
  assertAllowed(await call("mcp__chat__reply"));
  assertAllowed(
    await call("mcp_chat_reply", {}, { mcp_context: { server_name: "chat", tool_name: "reply" } }),
  );
});
