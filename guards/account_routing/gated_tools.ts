import type { ToolCall, ToolName } from "../../core/clients/lib/event.ts";
import { isObject, stringsIn } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import { allow, type Verdict } from "../../core/verdict.ts";
import { addressesIn } from "./addresses.ts";

const words = (text: string): string[] => text.split(" ");
const combine = (heads: string, tails: string): string[] =>
  words(heads).flatMap((head) => words(tails).map((tail) => `${head}_${tail}`));
const withAndWithout = (product: string, tools: string): string[] =>
  combine(product, tools).concat(words(tools));

const ALWAYS_GATED = new Set([
  // Calendars
  ...combine("create update delete manage modify respond_to", "event"),
  ...words("create_events manage_focus_time manage_out_of_office"),
  ...combine("gcal_create gcal_update gcal_delete gcal_respond_to", "event"),
  ...withAndWithout("google_calendar", "create_event update_event delete_event respond_event"),
  // Mail
  ...words(
    "send_gmail_message draft_gmail_message forward reply trash_message trash_thread manage_gmail_filter",
  ),
  ...withAndWithout("gmail", "create_draft update_draft send_draft send_email forward_emails delete_emails"),
  // Sharing and comments
  ...withAndWithout("google_drive", "share_file"),
  ...words("share_drive_file batch_share_drive_file set_drive_file_permissions manage_drive_access"),
  ...words("update_drive_permission remove_drive_permission transfer_drive_ownership set_publish_settings"),
  ...combine("manage create reply_to", "document_comment spreadsheet_comment presentation_comment"),
]);

/** Mail, Chat and agent-to-agent messaging all use this name, so its input decides. */
const SHARED_NAME = "send_message";
const RECIPIENT_KEYS = words("to recipient recipients cc bcc");
const MAILBOX_KEYS = words(
  "space_name space_id user_google_email draftId draft_id replyThreadId replyToMessageId",
);

/** Every tool name that can be gated. */
export const GATED_NAMES: readonly string[] = [...ALWAYS_GATED, SHARED_NAME];

function addressesMailbox(input: unknown): boolean {
  // Arguments that cannot be read might address anything.
  if (!isObject(input)) return true;
  return MAILBOX_KEYS.some((key) => input[key] !== undefined && input[key] !== null) ||
    RECIPIENT_KEYS.some((key) => stringsIn(input[key]).some((text) => addressesIn(text).length > 0));
}

/** The reading of the call's name under which it acts outwardly through an account, if there is one. */
export function gatedTool({ readings, input }: ToolCall): ToolName | undefined {
  return readings.find((reading) => {
    // Clients rewrite these two characters to underscores, each in its own way.
    const name = reading.name.replace(/[-.]/g, "_");
    return ALWAYS_GATED.has(name) || (name === SHARED_NAME && addressesMailbox(input));
  });
}

export function passUngated({ tool }: ToolCall): Verdict {
  const known = "the calls that are known to send, share or invite";
  return allow([], `${quoted(tool)} is not among ${known}, so no account is checked.`);
}
