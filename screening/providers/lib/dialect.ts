import type * as z from "../../../core/deps/zod.ts";
import type { JsonObject } from "../../../core/lib/json.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { type Assessment, unscreened } from "../../model/finding.ts";
import type { Direction, Message } from "../../model/message.ts";
import type { Auth } from "./auth.ts";
import type { Reply } from "./http.ts";
import type { Provider } from "./provider.ts";

/** An option of setup that fills a key of `screening.json`, and is named after it. */
export interface SetupOption {
  /** The field of the key's object that it fills and is named after. */
  readonly field?: string;
  /** The value, as the help shows it. `N` is a number. */
  readonly takes: "N" | "NAME" | "ID" | "URL" | "FILE" | "WHAT";
  readonly help: string;
}

/** A key of `screening.json` that only some dialects read. */
export interface Setting {
  readonly key: string;
  readonly description: string;
  readonly schema: z.ZodMiniType;
  readonly options?: readonly SetupOption[];
  /** Refuses what the schema cannot. It runs if the key is given, or if its dialect is chosen. */
  check?(config: ScreeningConfig): void;
}

export interface Post {
  readonly url: URL;
  readonly body: unknown;
}

/** Asks the provider about itself, by GET or with a body by POST. Each URL is asked once for a message. */
export type LookUp = (url: URL, body?: JsonObject) => Promise<Reply>;

/** All that is known of one vendor's HTTP API. */
export interface Dialect extends Pick<Provider, "takesSeveral" | "takesFile"> {
  /** The vendor's own host names, for which setup chooses this dialect. */
  readonly hosts?: RegExp;
  readonly auth: readonly Auth[];
  readonly settings?: readonly Setting[];
  /** What setup writes into a config that takes up this dialect, unless the owner has set it. */
  readonly startsWith?: JsonObject;
  /** Refuses a config that cannot work in this dialect. */
  check?(config: ScreeningConfig): void;
  windowChars(config: ScreeningConfig): number;
  /** The POST for one piece, or an assessment if it cannot be asked. */
  request(
    piece: Message,
    url: URL,
    config: ScreeningConfig,
    lookUp: LookUp,
  ): Post | Assessment | Promise<Post>;
  /** The parsed body of a reply with status 200, of any shape. */
  read(
    body: unknown,
    direction: Direction,
    config: ScreeningConfig,
    lookUp: LookUp,
  ): Assessment | Promise<Assessment>;
  /** A reply with any other status. The piece is unscreened, whatever this says. Default: `httpError`. */
  readError?(reply: Reply, config: ScreeningConfig): Pick<Assessment, "reason" | "fault">;
  /** All that the audit keeps of a reply with status 200, as its `detail`. Of an error it keeps the codes. */
  recorded(body: unknown, config: ScreeningConfig): unknown;
}

/** The window is halved and tried again. */
export const TOO_LONG: Assessment = unscreened("it is too long for the provider", "too_long");

/** Whether a provider's message, which may be of any type, has these words. */
export const says = (message: unknown, words: RegExp): boolean =>
  typeof message === "string" && words.test(message);

/** What a status means at most providers. `hints` says what the owner should check at this one. */
export function httpError({ status }: Reply, hints: Readonly<Record<number, string>> = {}): Assessment {
  const badKey = "check the key that credential_env names";
  const hint = status >= 300 && status < 400
    ? "redirects are not followed"
    : { 401: badKey, 403: badKey, ...hints }[status];
  const reason = `the provider answered HTTP ${status}${hint ? `; ${hint}` : ""}`;
  return unscreened(reason, status === 413 ? "too_long" : undefined);
}

/** The label of a detector or filter, if it is one; a provider's other text is kept out of our own messages. */
export function labelOf(name: unknown): string {
  return typeof name === "string" && /^[\w/.-]{1,60}$/.test(name) ? name : "unnamed";
}

export const listed = (labels: readonly string[]): string => [...new Set(labels)].slice(0, 5).join(", ");
