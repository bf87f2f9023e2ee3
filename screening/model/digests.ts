import { sha256 } from "../../core/lib/digest.ts";
import { type Message, namesOf } from "./message.ts";

export const digestOf = (content: string | Uint8Array): string => `sha256:${sha256(content)}`;

export const isTextual = (mediaType: string): boolean =>
  /^(text\/|message\/|application\/([\w.-]+\+)?(json|xml|x-ndjson|(x-)?yaml|toml|javascript)\b)/i.test(
    mediaType,
  );

export interface Fingerprint {
  /** Of a lone part's content, or else of the list of the parts' digests. */
  readonly digest: string;
  /** Equal only for the same content from the same sender, for the same reader, or sent the same way. */
  readonly key: string;
}

export function fingerprintOf({ content, counterparty, call_site, subject }: Message): Fingerprint {
  const parts = content.map(({ bytes, text }) =>
    [bytes, text].filter((one) => one !== undefined).map(digestOf)
  );
  const digests = parts.flat();
  const names = content.map(({ name }) => name);
  const reader = call_site === "send" ? [subject.tool, subject.room] : call_site === "person";
  return {
    digest: digests.length === 1 ? digests[0] : digestOf(digests.join("\n")),
    key: sha256(JSON.stringify([parts, names, namesOf(counterparty)[0], reader])),
  };
}

/** Whether a fetched file is not the one that was recorded. Text extracted from a binary file cannot show that. */
export function hasWrongDigest({ content }: Message): boolean {
  return content.some((part) => {
    const stored = part.bytes ?? (isTextual(part.media_type) ? part.text : undefined);
    if (part.digest === undefined || stored === undefined) return false;
    return part.digest.trim().toLowerCase() !== digestOf(stored);
  });
}
