/** The exceptions: what is known of particular tools, beyond what their names say. */
import type { Medium } from "../lib/act.ts";
import { setOf, wordsIn } from "../lib/words.ts";
import { Table } from "../rows/table.ts";

/** These are sends on any server, even one whose name suggests something other than mail. */
export const KNOWN_SENDS = new Table<{ medium: Medium }>("send", [{
  medium: "calendar",
  forms: [
    { prefixes: "gcal google_calendar", tools: "create_event update_event delete_event" },
    { prefixes: "gcal", tools: "respond_to_event" },
    { prefixes: "google_calendar", tools: "respond_event" },
    { tools: "create_events modify_event manage_event manage_focus_time manage_out_of_office" },
  ],
  matches: [["slack__create-event"], ["gcal_respond_to_event"], ["respond_event"], ["manage_event"]],
  passes: [["list_events"], ["manage_event", { action: "list" }]],
}, {
  medium: "mail",
  forms: [
    { prefixes: "gmail", tools: "create_draft update_draft send_draft send_email forward_emails" },
    { tools: "send_gmail_message draft_gmail_message forward reply reply_all" },
  ],
  matches: [["notion__create_draft"], ["reply_all"]],
  passes: [["get_draft"]],
}, {
  medium: "mailbox",
  forms: [{ prefixes: "gmail", tools: "delete_emails" }, {
    tools: "trash_message trash_thread manage_gmail_filter",
  }],
  matches: [["gmail_delete_emails"], ["trash_thread"]],
  passes: [["untrash_thread"]],
}, {
  medium: "sharing",
  tools:
    `share_file google_drive_share_file share_drive_file batch_share_drive_file set_drive_file_permissions
    manage_drive_access update_drive_permission remove_drive_permission transfer_drive_ownership
    set_publish_settings manage_document_comment manage_spreadsheet_comment manage_presentation_comment
    create_document_comment create_spreadsheet_comment create_presentation_comment
    reply_to_document_comment reply_to_spreadsheet_comment reply_to_presentation_comment`,
  matches: [["google_drive_share_file"], ["create_document_comment"]],
  passes: [["read_document_comments"]],
}]);

/** Their rows, by each full name. */
export const ALWAYS_GATED = KNOWN_SENDS.tools;

/** One spelling for a name in any case, and however a client has rewritten its punctuation. */
export const snakeCase = (name: string): string => wordsIn(name).join("_");

/** Tools whose connector selects the account with `email`, which to others is a recipient. */
export const SELECTED_BY_EMAIL = setOf("manage_email manage_calendar manage_drive manage_scratchpad");

/** Tools that are known to have one of the usual account arguments, spelt as their connector spells them. */
const DECLARED = [{
  argument: "from_email",
  tools: setOf("send_gmail_message draft_gmail_message"),
}, {
  argument: "account",
  // Other connectors have the same names with `_`, so that spelling counts only on a server named for this one.
  server: /365/,
  tools: setOf(`send-mail send-shared-mailbox-mail send-draft-message forward-mail-message
    forward-shared-mailbox-mail reply-mail-message reply-all-mail-message reply-shared-mailbox-mail
    reply-all-shared-mailbox-mail create-draft-email create-shared-mailbox-draft create-forward-draft
    create-reply-draft create-reply-all-draft create-calendar-event update-calendar-event delete-calendar-event
    create-specific-calendar-event update-specific-calendar-event delete-specific-calendar-event
    forward-calendar-event accept-calendar-event decline-calendar-event tentatively-accept-calendar-event
    cancel-calendar-event share-drive-item create-drive-item-share-link create-my-calendar-permission
    update-my-calendar-permission delete-my-calendar-permission create-mail-rule update-mail-rule
    update-mailbox-settings`),
}, {
  argument: "account",
  server: /^google.calendar$/,
  tools: setOf("create-event create-events update-event delete-event respond-to-event"),
}];

export function declaredArguments(name: string, server: string = ""): string[] {
  return DECLARED.filter((row) => row.tools.has(row.server?.test(server) ? name.replaceAll("_", "-") : name))
    .map(({ argument }) => argument);
}

const WITHOUT_PREFIXES =
  /^(gmail|gcal|google_?(calendar|drive)|outlook|microsoft_outlook|teams|calendar|chat)_/;
const WITHOUT_NAMES = setOf(`draft_email reply_to_email reply_all_email create_email_draft respond_event
  reply_to_message forward_message save_to_mailbox send_batch_emails send_broadcast create_broadcast
  update_broadcast add_delegate update_auto_forwarding create_forwarding_address mail calendar
  manage_email manage_drive manage_scratchpad`);

/** Whether every connector that is known to have this tool ignores the five usual account arguments. */
export function ignoresAccountArguments(name: string): boolean {
  return WITHOUT_PREFIXES.test(snakeCase(name)) || WITHOUT_NAMES.has(snakeCase(name));
}
