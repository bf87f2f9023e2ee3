import type { ScreeningConfig } from "../../model/config.ts";
import type { Assessment } from "../../model/finding.ts";
import type { Direction, Message } from "../../model/message.ts";
import type { Provider } from "./provider.ts";

/** How one vendor's HTTP API is asked, and how its answer is read. */
export interface Dialect extends Pick<Provider, "windowChars" | "takesSeveral" | "takesFile"> {
  /** The POST for one piece, or an assessment if it cannot be asked. */
  request(piece: Message, url: URL, config: ScreeningConfig): { url: URL; body: unknown } | Assessment;
  /** The parsed body of a reply with status 200, of any shape. */
  read(reply: unknown, direction: Direction, config: ScreeningConfig): Assessment;

  /** What the owner should check after an HTTP status. */
  readonly hints?: Readonly<Record<number, string>>;
}

/** The label of a detector or filter, if it is one; a provider's other text is kept out of our own messages. */
export function labelOf(name: unknown): string {
  return typeof name === "string" && /^[\w/.-]{1,60}$/.test(name) ? name : "unnamed";
}

export const listed = (labels: readonly string[]): string => [...new Set(labels)].slice(0, 5).join(", ");
