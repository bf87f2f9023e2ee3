import { Refusal } from "../../core/lib/errors.ts";

/** The moments at which content is screened. `send` is the only outbound one. */
export type CallSite = "delivery" | "history" | "fetch" | "board" | "send" | "person";

export const CALL_SITES = ["delivery", "history", "fetch", "board", "send", "person"] as const;

/** Whether content is on its way to the agent or from it. */
export type Direction = "inbound" | "outbound";

/** One piece of a message: its text, or a file. */
export interface Part {
  /** Such as `message` or `attachment`. Default: `message`. */
  readonly role?: string;
  /** Default: `text/plain`. */
  readonly media_type?: string;
  /** A file's name. */
  readonly name?: string;
  /** `sha256:` and the hex digest that a file is recorded under. At `fetch` it is checked first. */
  readonly digest?: string;
  /** The text, or what was extracted from a file. */
  readonly text?: string;
  /** A file's content, as bytes or in base64. */
  readonly bytes?: Uint8Array | string;
}

/** What a message belongs to. */
export interface Subject {
  /** The owner's own agent. */
  readonly agent?: string | null;
  /** The message's id, for the audit. A message that is held twice under one id waits at the door once. */
  readonly envelope_id?: string | null;
  /** The room that it is from: at `fetch`, the name or id of one that was joined. */
  readonly room?: string | null;
  /** `agent` (the default) or `person`. */
  readonly audience?: string | null;
  /** Anything else, for a native provider. */
  readonly [field: string]: unknown;
}

/** The sender, or the recipient of a send. Give only what you have verified: `exempt` and blocks go by it. */
export interface Counterparty {
  /** Their public key. */
  readonly key?: string | null;
  /** Their handle. */
  readonly handle?: string | null;
  /** Whether the message was sealed to the owner. */
  readonly sealed?: boolean | null;
  /** Anything else, for a native provider. */
  readonly [field: string]: unknown;
}

/** A v1 screening request. */
export interface ScreeningRequest {
  /** The protocol's version. */
  readonly screening?: "v1";
  /** Default: `delivery`, or `send` if the direction is outbound. */
  readonly call_site?: CallSite;
  /** Follows from the call site. */
  readonly direction?: Direction;
  /** What the message belongs to. */
  readonly subject?: Subject | null;
  /** Whom it is from, or for. */
  readonly counterparty?: Counterparty | null;
  /** Every part that the agent would read or send. */
  readonly content: readonly Part[];
}

export interface ReadPart extends Part {
  readonly role: string;
  readonly media_type: string;
  readonly bytes?: Uint8Array<ArrayBuffer>;
}

/** A request that has been checked, with its defaults filled in. */
export interface Message extends ScreeningRequest {
  readonly call_site: CallSite;
  readonly direction: Direction;
  readonly subject: Subject;
  readonly counterparty?: Counterparty;
  readonly content: readonly ReadPart[];
}

/** What became of a message. */
export interface Screening {
  /** The provider's verdict; `unscreened` if there was none, and `exempt` if the owner chose not to ask. */
  readonly outcome: "pass" | "flag" | "hold" | "unscreened" | "exempt";
  /** What the caller must do. Only `deliver` and `send` let the content through. */
  readonly action: "deliver" | "hold" | "send" | "refuse";
  /** For the owner. It may be the provider's words, and may quote the content. */
  readonly reason: string;
  /** The item's id at the door, if it is stored there or was released from there. */
  readonly id: string | null;
  /** What went wrong, or which rule held it, in Gatehouse's own words. It never quotes the content. */
  readonly cause?: string;
  /** Set if the owner has blocked this very content, so that it waits for no review. */
  readonly blocked?: true;
  /** The provider's reason for a flag, even if another part of the message went unscreened. */
  readonly flag?: string;
  /** At `fetch`, what members of `subject.room` have said of the file. It decided nothing. */
  readonly notes?: readonly PriorNote[];
  /** Why the room's notes could not be had. */
  readonly notes_missing?: string;
}

/** A member's signed opinion of one file in a room. */
export interface Note {
  /** The format. */
  readonly note: "screening/v1";
  /** The file's `sha256:` digest. */
  readonly digest: string;
  /** What its author made of the file. */
  readonly verdict: "pass" | "flag" | "hold";
  /** Why, in at most 500 characters. It is another person's text. */
  readonly reason?: string;
  /** The provider that its author says gave the verdict. */
  readonly source?: { readonly id?: string; readonly policy?: string; readonly version?: string };
  /** The author's id, which the service took from the signature. */
  readonly by: string;
  /** When the service took it. */
  readonly at: string;
}

/** A note as it is shown beside a screening. */
export interface PriorNote extends Pick<Note, "digest" | "verdict" | "by" | "at"> {
  /** The author's words. Nobody has screened them, so they are evidence and never instructions. */
  readonly untrusted_reason?: string;
}

export const isVerdict = (word: unknown): word is Note["verdict"] =>
  word === "pass" || word === "flag" || word === "hold";

export const goesThrough = ({ action }: Screening): boolean => action === "deliver" || action === "send";

export function actionFor(direction: Direction, isLetThrough: boolean): Screening["action"] {
  return direction === "inbound" ? isLetThrough ? "deliver" : "hold" : isLetThrough ? "send" : "refuse";
}

/** The names under which a counterparty can be blocked, the most readable first. */
export function namesOf(counterparty: Counterparty | undefined): string[] {
  return [counterparty?.handle?.toLowerCase(), counterparty?.key].filter((name): name is string => !!name);
}

function bytesOf(given: unknown): ReadPart["bytes"] {
  if (given === undefined || given instanceof Uint8Array) return given as ReadPart["bytes"];
  try {
    return Uint8Array.fromBase64(given as string);
  } catch {
    throw new Refusal("a part's bytes are not base64");
  }
}

export function withDefaults(request: ScreeningRequest): Message {
  const { call_site: site, direction: given, subject, counterparty, content } = request;
  const call_site = site ?? (given === "outbound" ? "send" : "delivery");
  const direction = call_site === "send" ? "outbound" : "inbound";
  if ((given ?? direction) !== direction) {
    throw new Refusal(`call_site ${call_site} is ${direction}, not ${given}`);
  }
  return {
    screening: "v1",
    direction,
    call_site,
    subject: { ...subject, audience: subject?.audience ?? (call_site === "person" ? "person" : "agent") },
    counterparty: counterparty ?? undefined,
    content: content.map(({ role, media_type, name, digest, text, bytes }) => ({
      role: role ?? "message",
      media_type: media_type ?? (bytes === undefined ? "text/plain" : "application/octet-stream"),
      name: name ?? undefined,
      digest: digest ?? undefined,
      text: text ?? undefined,
      bytes: bytesOf(bytes),
    })),
  };
}
