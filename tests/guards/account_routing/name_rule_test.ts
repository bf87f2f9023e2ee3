import assert from "node:assert/strict";
import { actsInText } from "../../../core/acts/in_text.ts";
import { isConcerned } from "../../../core/runner/concerns.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { accountRoutingGuard } from "../../../guards/account_routing/program.ts";
import { readToolCall } from "../../../mod.ts";
import { cases, WORKSPACES } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { callsOf, GUEST, PERSONAL, UNNAMED, WORK, world } from "./world.ts";

const ROWS = cases("connector-tools");
const OUTWARD = ROWS.filter(({ effect }) => !["reads", "other-write"].includes(effect));
const SAMPLE = cases("more-tools");
const sampled = (label) => SAMPLE.flatMap((row) => row[label].map((name) => `mcp__${row.server}__${name}`));

/** Whether the dispatcher would start the guard for a call of this tool. */
function isStarted(tool_name, tool_input = {}) {
  const [host, call] = [libraryHost(world().home.env), readToolCall({ tool_name, tool_input, cwd: "/" })];
  return isConcerned(accountRoutingGuard.subscriptions(host)[0].concerns, call, actsInText(call, host), host);
}

Deno.test("each labelled tool that acts outwardly is gated, whatever its server is called, and no read is", async () => {
  const { configure, call } = world();
  configure();
  assert.ok(OUTWARD.length > 150);
  for (const row of OUTWARD) {
    for (const name of [row.hook_name, row.hook_name.replace(/__.*__/, "__x__")]) {
      for (const input of callsOf(row)) assertBlocked(await call(name, input), name, UNNAMED);
    }
  }
  for (const { hook_name, effect, reading_input } of ROWS) {
    if (effect === "reads" || reading_input) assertAllowed(await call(hook_name, reading_input), hook_name);
  }
});

Deno.test("the rule holds on other connectors' names", async () => {
  const { configure, call } = world();
  configure();
  const wrong = [];
  for (const name of sampled("gated")) {
    if (!(await call(name)).stderr.includes(UNNAMED)) wrong.push(`free: ${name}`);
  }
  for (const name of sampled("free")) if ((await call(name)).code !== 0) wrong.push(`gated: ${name}`);
  assert.deepEqual(wrong, []);
  assert.ok(sampled("gated").length > 100 && sampled("free").length > 200);
});

Deno.test("a tool that does several things is judged by its action", async () => {
  const { configure, call } = world();
  configure();
  const gated = [
    ["manage_email", {}],
    ["manage_email", { action: "search", operation: "send" }],
    ["manage_out_of_office", { action: "something_new" }],
    ["send_email", { action: "list" }],
    ["gmail_messages", { action: "SEND" }],
    ["google_calendar", { method: "events.insert" }],
    ["manage_scratchpad", { operation: "send", target: "calendar_event" }],
  ];
  for (const [name, input] of gated) assertBlocked(await call(`mcp__x__${name}`, input), name, UNNAMED);
  const free = [
    ["manage_out_of_office", { action: "list" }],
    ["manage_email", { operation: "triage" }],
    ["manage_email", { operation: "archive" }],
    ["manage_drive", { operation: "upload" }],
    ["manage_scratchpad", { operation: "send", target: "doc_write" }],
    ["manage_issue", { action: "create" }],
  ];
  for (const [name, input] of free) {
    assertAllowed(await call(`mcp__x__${name}`, input), JSON.stringify(input));
  }
});

Deno.test("each tool that an executor runs is judged, with its own arguments", async () => {
  const { configure, call } = world();
  configure();
  const run = (parameters, rest) =>
    call("mcp__ms__execute-tool", { tool_name: "send-mail", parameters, ...rest });
  assertAllowed(await run({ account: WORK }));
  assertAllowed(await run(JSON.stringify({ account: WORK })));
  assertBlocked(await run({ account: PERSONAL }, { account: WORK }), '"send-mail" through', PERSONAL);
  assertBlocked(await run({}, { account: WORK }), "not known to heed account");
  const many = (...slugs) =>
    call("mcp__c__COMPOSIO_MULTI_EXECUTE_TOOL", { tools: slugs.map((tool_slug) => ({ tool_slug })) });
  assertBlocked(await many("GMAIL_FETCH_EMAILS", "GMAIL_SEND_EMAIL"), '"GMAIL_SEND_EMAIL" through');
  assertAllowed(await many("GMAIL_FETCH_EMAILS", "SLACK_SEND_MESSAGE"));
  const zap = (selected_api, action) => call("mcp__z__execute_zapier_write_action", { selected_api, action });
  assertBlocked(await zap("GoogleMailV2CLIAPI", "message"), UNNAMED);
  assertBlocked(await zap("GoogleCalendarCLIAPI", "detailed_event"), UNNAMED);
  assertAllowed(await zap("SlackCLIAPI", "channel_message"));
  assertAllowed(await zap("GoogleMailV2CLIAPI", "add_label"));
  const nested = Array(6).fill().reduce((args) => ({ tool: "call_tool", args }), {});
  assertBlocked(await call("mcp__x__call_tool", nested), "more than 4 others");
});

Deno.test("an address does not make Slack mail, and a listed server's plain verbs are mail", async () => {
  const { configure, call } = world();
  configure({}, { connectors: { home: { account: PERSONAL } } });
  assertAllowed(await call("mcp__slack__slack_send_message", { to: GUEST }));
  assertAllowed(await call("mcp__slack__send_invite", { to: GUEST }));
  assertBlocked(await call("mcp__x__send_invite", { to: GUEST }), UNNAMED);
  assertAllowed(await call("mcp__slack__send_dm", { email: GUEST }));
  assertAllowed(await call("mcp__other__send"));
  assertAllowed(await call("mcp__posthog__createEvent"));
  assertBlocked(await call("mcp__team-mail__reply_to_message"), UNNAMED);
  assertAllowed(await call("SendMessage", { to: "reviewer" }));
  assertAllowed(await call("mcp__home__twilio_send_sms"));
  assertBlocked(await call("mcp__other__send", { to: GUEST }), UNNAMED);
  assertBlocked(await call("mcp__home__send"), `signed in as ${PERSONAL}`);
});

Deno.test("the owner adds and exempts names, and the dispatcher follows", async () => {
  const { home, configure, call } = world();
  const added = {
    gated_tools: ["dispatch-quote", "mcp__crm__nudge"],
    exempt_tools: ["metrics__create_event", "forward"],
  };
  configure({}, added);
  for (const name of ["mcp__x__dispatchQuote", "mcp__crm__nudge", "mcp__x__create_event"]) {
    assertBlocked(await call(name), name, UNNAMED);
    assert.ok(isStarted(name), name);
  }
  for (const name of ["mcp__x__nudge", "mcp__metrics__create_event", "mcp__x__forward"]) {
    assertAllowed(await call(name), name);
  }

  const host = libraryHost(home.env);
  const notes = accountRoutingGuard.notes(host);
  home.write(WORKSPACES, "{");
  const event = { kind: "pre_tool", call: readToolCall({ tool_name: "mcp__crm__nudge" }) };
  assert.match(
    (await accountRoutingGuard.handler().decide(event, { host: { ...host, notes } })).reason,
    /Cannot read config/,
  );
  configure({}, { gated_tools: ["send_*"] });
  assertBlocked(await call("mcp__x__send_email"), "gated_tools must list whole names");
});

Deno.test("the guard is started for all that it gates, and for no read and none of a client's own tools", () => {
  world().configure();
  for (const row of OUTWARD) {
    assert.ok(callsOf(row).every((input) => isStarted(row.hook_name, input)), row.hook_name);
  }
  // A name with "send" in it counts as a message, which screening needs and this guard lets through.
  const reads = ROWS.filter(({ effect }) => effect === "reads").map(({ hook_name }) => hook_name)
    .filter((name) => !name.includes("send"));
  const own = CLIENTS.flatMap(({ builtinTools }) => Object.values(builtinTools).flat());
  assert.deepEqual(reads.filter((name) => isStarted(name)), []);
  assert.deepEqual([...own, "TodoWrite"].filter((name) => isStarted(name, { command: "ls" })), []);
});

Deno.test("an executor may be named by its verb alone, or for functions", async () => {
  const { configure, call } = world();
  configure();
  const inputs = {
    "mcp-exec": (name) => ({ name, arguments: {} }),
    execute: (tool) => ({ tool }),
    batch_execute: (tool) => ({ operations: [{ tool }] }),
    ACI_EXECUTE_FUNCTION: (function_name) => ({ function_name, function_arguments: {} }),
  };
  for (const [executor, naming] of Object.entries(inputs)) {
    assertBlocked(await call(`mcp__x__${executor}`, naming("send_email")), '"send_email" through', UNNAMED);
    assertAllowed(await call(`mcp__x__${executor}`, naming("list_emails")));
  }
});
