/** What a command would send that Gatehouse does not have. A part stands for it, so that `on_unreadable` decides. */
import type { Part } from "./message.ts";

/** The cause that the audit gives for each. */
export const UNSEEN = {
  output: "its text is made as the command runs, so no provider can be shown it",
  file: "it has a file that is missing, out of reach, over 1 MB or not text",
} as const;

export type Unseen = keyof typeof UNSEEN;

export const standIn = (kind: Unseen): Part => ({
  role: `unseen ${kind}`,
  media_type: "application/octet-stream",
});

export const unseenCause = ({ role }: Part): string | undefined =>
  Object.entries(UNSEEN).find(([kind]) => role === `unseen ${kind}`)?.[1];
