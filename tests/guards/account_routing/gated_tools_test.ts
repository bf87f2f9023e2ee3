import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { UNNAMED, WORK, world } from "./world.ts";

Deno.test("each gated name blocks, and names that only resemble one pass", async () => {
  const { configure, call } = world();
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
  for (const name of [...gated, ...comments]) assertBlocked(await call(`mcp__x__${name}`), name, UNNAMED);
  for (
    const name of ["auto_reply", "reply_all_later", "modify_gmail_message_labels", "modify_doc_text"]
  ) {
    assertAllowed(await call(`mcp__x__${name}`), name);
  }
});

Deno.test("send_message is gated by what it addresses", async () => {
  const { configure, call } = world();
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
  for (const input of mail) assertBlocked(await call("mcp__x__send_message", input), UNNAMED);
  const chat = [{ to: "@reviewer" }, { to: "tester@team" }, { to: "lead", message: `ask ${WORK}` }, {
    draftId: null,
  }];
  for (const input of chat) assertAllowed(await call("mcp__x__send_message", input), JSON.stringify(input));
});

Deno.test("Gemini's names are split by mcp_context, or every way without it", async () => {
  const { configure, call } = world();
  configure();
  const context = (server_name, tool_name) => ({ mcp_context: { server_name, tool_name } });
  assertBlocked(await call("mcp_my_work_mail_send_email"), UNNAMED);
  assertBlocked(
    await call("mcp_long...ation_comment", {}, context("long", "reply_to_presentation_comment")),
    UNNAMED,
  );
  assertAllowed(await call("mcp_desk_auto_reply", {}, context("desk", "auto_reply")));
  assertBlocked(await call("mcp_desk_auto_reply", {}, context("desk_auto", "reply")), UNNAMED);
});
