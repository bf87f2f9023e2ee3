import type { Screening } from "./message.ts";

/** Who gave a verdict, and under which policy. */
export interface Source {
  readonly id?: string;
  readonly policy?: string;
  readonly version?: string;
}

/** A provider's answer about one piece of a message. */
export interface Assessment {
  readonly outcome: "pass" | "flag" | "hold" | "unscreened";
  /** For `unscreened`, the cause in our own words. Otherwise it may be the provider's. */
  readonly reason: string;
  /**
   * Why it is unscreened, unless the provider is simply not answering: the piece is `too_long` and may be tried in
   * halves, the part is `unreadable`, or the program `needs_rebuild` for this config, which no stance lets through.
   */
  readonly fault?: "too_long" | "unreadable" | "needs_rebuild";
  readonly source?: Source;
  /** Recorded, and never acted on. */
  readonly detail?: unknown;
  /** Whether `reason` or `detail` is as the provider wrote it, and so may quote the content. */
  readonly mayQuote?: boolean;
}

/** What is known of a message, before anything is stored. */
export interface Finding extends Omit<Screening, "action" | "id">, Omit<Assessment, "outcome"> {
  readonly isLetThrough: boolean;
  /** The item by which the owner released or blocked this content. */
  readonly decidedAs?: string;
}

export type NotesOnFile = Pick<Screening, "notes" | "notes_missing">;

export const NOTHING_FOUND = { outcome: "pass", reason: "Nothing found." } as const;

export function unscreened(reason: string, fault?: Assessment["fault"]): Assessment {
  return { outcome: "unscreened", reason, fault };
}
