import assert from "node:assert/strict";
import { cases, fixture, WORKSPACES } from "../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { PERSONAL, WORK, world } from "./world.ts";

const SEND = "mcp__mail__send_email";

Deno.test("every labelled routing case gets its verdict", async () => {
  const { home, ws, call } = await world();
  home.write(WORKSPACES, {
    workspaces: { [ws]: { account: WORK }, [`${ws}/sub`]: { account: "sub@other.example.com" } },
  });
  const rows = cases("routing");
  assert.ok(rows.length > 40);
  for (const { id, tool_name, tool_input, cwd, expect } of rows) {
    const result = await call(tool_name, tool_input, {
      cwd: cwd.replace("{WS}", ws).replace("{OUT}", home.path("out")),
    });
    if (expect === "allow") assertAllowed(result, id);
    else assertBlocked(result, tool_name, "must act as");
  }
});

Deno.test("each gated name blocks, and names that only resemble one pass", async () => {
  const { configure, call } = await world();
  configure();
  const comments = ["manage", "create", "reply_to"].flatMap((verb) =>
    ["document", "spreadsheet", "presentation"].map((kind) => `${verb}_${kind}_comment`)
  );
  const gated = `create_event update_event delete_event manage_event respond_to_event manage_focus_time
    manage_out_of_office send_gmail_message draft_gmail_message create_draft update_draft send_email forward reply
    trash_message trash_thread share_file set_drive_file_permissions manage_drive_access modify_event share_drive_file
    batch_share_drive_file update_drive_permission remove_drive_permission transfer_drive_ownership manage_gmail_filter
    set_publish_settings gcal_create_event gcal_update_event gcal_delete_event gcal_respond_to_event gmail_create_draft
    gmail_send_email gmail_send_draft gmail_update_draft gmail_forward_emails gmail_delete_emails send_draft
    forward_emails delete_emails google_calendar_create_event google_calendar_update_event google_calendar_delete_event
    google_calendar_respond_event respond_event google_drive_share_file create-event update-event delete-event
    respond-to-event create-events`.split(/\s+/);
  for (const name of [...gated, ...comments]) assertBlocked(await call(`mcp__x__${name}`), name);
  for (
    const name of ["auto_reply", "reply_all_later", "modify_gmail_message_labels", "modify_doc_text", "Reply"]
  ) {
    assertAllowed(await call(`mcp__x__${name}`), name);
  }
});

Deno.test("a block names the workspace, the right account and the hint", async () => {
  const { configure, call } = await world();
  configure({ label: "Acme", tool_hint: "calendar-mcp: manage_event" });
  assertBlocked(
    await call(SEND, { from_email: PERSONAL }),
    '"Acme"',
    WORK,
    PERSONAL,
    "calendar-mcp: manage_event",
  );
});

Deno.test("send_message is gated by what it addresses", async () => {
  const { configure, call } = await world();
  configure();
  const mail = [
    { bcc: "Sam <sam@partner.example.com>" },
    { recipients: [{ email: "sam@partner.example.com" }] },
    { to: "reviewer", cc: "lead, sam@partner.example.com" },
    { to: '"sam lee"@partner.example.com' },
    { draft_id: "d" },
    { replyThreadId: "t" },
    { replyToMessageId: "m" },
    { space_name: "s" },
    "unreadable",
  ];
  for (const input of mail) assertBlocked(await call("mcp__x__send_message", input));
  const chat = [{ to: "@reviewer" }, { to: "tester@team" }, { to: "lead", message: `ask ${WORK}` }, {
    draftId: null,
  }];
  for (const input of chat) assertAllowed(await call("mcp__x__send_message", input), JSON.stringify(input));
});

Deno.test("only the bracketed address of a sender counts, whole", async () => {
  const { configure, call } = await world();
  configure();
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
  for (const from of wrong) assertBlocked(await call(SEND, { from_email: from }), "from_email");
});

Deno.test("aliases limit send-as addresses, and only when listed", async () => {
  const { configure, call } = await world();
  const alias = "billing@client.example.com";
  configure();
  assertAllowed(await call(SEND, { user_google_email: WORK, from_email: PERSONAL }));
  configure({ aliases: [alias.toUpperCase()] });
  assertAllowed(
    await call(SEND, { user_google_email: WORK, from_email: `Billing <${alias}>`, sender: "Dana" }),
  );
  assertBlocked(await call(SEND, { user_google_email: WORK, from_email: PERSONAL }), PERSONAL, alias);
  assertBlocked(await call(SEND, { user_google_email: WORK, sender: [alias, PERSONAL] }), "sender");
  assertBlocked(await call(SEND, { user_google_email: alias }), "user_google_email");
  configure({ aliases: [] });
  assertBlocked(await call(SEND, { user_google_email: WORK, from_email: alias }), "aliases");
});

Deno.test("servers, bound_servers and exempt_servers", async () => {
  const { configure, call } = await world();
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

Deno.test("every spelling of a root and a directory matches", async () => {
  const { home, ws, call } = await world();
  for (const root of ["~/ws", "~/ws/", `${ws}//`, `${ws}/../ws/.`, "~", "/"]) {
    home.write(WORKSPACES, { workspaces: { [root]: { account: WORK } } });
    assertBlocked(await call(SEND), WORK);
  }
  home.write(WORKSPACES, { workspaces: { [ws]: { account: WORK }, "/caf\u00e9": { account: WORK } } });
  for (
    const cwd of ["~/ws/a", `/${ws}/a/..`, `${home.dir}/out/../ws`, "ws", `${ws}/a\\..\\..\\b`, "/cafe\u0301"]
  ) {
    assertBlocked(await call(SEND, {}, { cwd }), WORK);
  }
  assertAllowed(await call(SEND, {}, { cwd: `${ws}/..` }));
});

Deno.test("without a cwd the process's directory counts", async () => {
  const { home, guard, ws, configure } = await world();
  configure();
  const input = { tool_name: SEND, tool_input: {} };
  assertBlocked(await home.run([guard], { input, cwd: ws }), WORK);
  assertAllowed(await home.run([guard], { input }));
});

Deno.test("recorded payloads of each client: the send is judged and all else passes", async () => {
  const { home, guard } = await world();
  for (const client of ["claude", "codex", "gemini"]) {
    const run = (name, args = ["--client", client]) =>
      home.run([guard, ...args], { input: fixture(`payloads/${client}/${name}.json`) });
    home.write(WORKSPACES, { workspaces: { "/home/dana/site": { account: "dana@example.com" } } });
    assertAllowed(await run("pre-mcp"));
    home.write(WORKSPACES, { workspaces: { "/home/dana/site": { account: WORK } } });
    assertBlocked(await run("pre-mcp"), "dana@example.com");
    assertBlocked(await run("pre-mcp", []), "dana@example.com");
    for (const name of ["pre-shell", "pre-edit", "post-mcp", "stop", "prompt", "session-end"]) {
      assertAllowed(await run(name), `${client} ${name}`);
    }
  }
});

Deno.test("Gemini's names are split by mcp_context, or every way without it", async () => {
  const { configure, call } = await world();
  configure();
  const context = (server_name, tool_name) => ({ mcp_context: { server_name, tool_name } });
  assertBlocked(await call("mcp_my_work_mail_send_email"));
  assertBlocked(await call("mcp_long...ation_comment", {}, context("long", "reply_to_presentation_comment")));
  assertAllowed(await call("mcp_desk_auto_reply", {}, context("desk", "auto_reply")));
  assertBlocked(await call("mcp_desk_auto_reply", {}, context("desk_auto", "reply")));
});
