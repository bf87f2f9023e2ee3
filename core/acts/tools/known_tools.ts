/** The exceptions: what is known of particular tools, beyond what their names say. */
import { listOf, setOf, wordsIn } from "../lib/words.ts";
import type { Medium } from "../lib/act.ts";

const combine = (heads: string, tails: string): string[] =>
  listOf(heads).flatMap((head) => listOf(tails).map((tail) => `${head}_${tail}`));
const withAndWithout = (product: string, tools: string): string[] =>
  combine(product, tools).concat(listOf(tools));
const through = (medium: Medium, ...names: string[][]): [string, Medium][] =>
  names.flat().map((name) => [name, medium]);

/** These are gated on any server, even one whose name suggests something other than mail. */
export const ALWAYS_GATED: ReadonlyMap<string, Medium> = new Map([
  ...through(
    "calendar",
    combine("create update delete manage modify respond_to", "event"),
    listOf("create_events manage_focus_time manage_out_of_office"),
    combine("gcal_create gcal_update gcal_delete gcal_respond_to", "event"),
    withAndWithout("google_calendar", "create_event update_event delete_event respond_event"),
  ),
  ...through(
    "mail",
    listOf("send_gmail_message draft_gmail_message forward reply reply_all"),
    withAndWithout("gmail", "create_draft update_draft send_draft send_email forward_emails"),
  ),
  ...through(
    "mailbox",
    listOf("trash_message trash_thread manage_gmail_filter"),
    withAndWithout("gmail", "delete_emails"),
  ),
  ...through(
    "sharing",
    withAndWithout("google_drive", "share_file"),
    listOf("share_drive_file batch_share_drive_file set_drive_file_permissions manage_drive_access"),
    listOf("update_drive_permission remove_drive_permission transfer_drive_ownership set_publish_settings"),
    combine("manage create reply_to", "document_comment spreadsheet_comment presentation_comment"),
  ),
]);

/** One spelling for a name in any case, and however a client has rewritten its punctuation. */
export const snakeCase = (name: string): string => wordsIn(name).join("_");

/** Tools whose connector selects the account with `email`, which to others is a recipient. */
export const SELECTED_BY_EMAIL = setOf("manage_email manage_calendar manage_drive manage_scratchpad");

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
