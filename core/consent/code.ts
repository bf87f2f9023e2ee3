/** The code that the owner types to approve, in a client that has no dialog. */
import { isWaiting, isWithin, type Request, type StoredCode, timestamp } from "./request.ts";

export const CODE_MINUTES = 10;
/** A code is made for a question this long after the block. The facts in an older one may be out of date. */
const QUESTION_MINUTES = 60;
export const MAX_WRONG_TRIES = 3;
/** The prompt that shows the question when the notice at the end of the turn was lost. */
export const SHOW_PROMPT = "approve";

/** 32 characters, none of which looks like another. */
const ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const LENGTH = 6;
/** The agent may read the store. At this cost, trying every code takes a processor more than a year. */
const ITERATIONS = 300_000;

async function hashOf(code: string, salt: string): Promise<string> {
  const bytes = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(code), "PBKDF2", false, ["deriveBits"]);
  const method = { name: "PBKDF2", hash: "SHA-256", salt: bytes(salt), iterations: ITERATIONS };
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.deriveBits(method, key, 256))));
}

export async function newCode(): Promise<[code: string, stored: StoredCode]> {
  const code = [...crypto.getRandomValues(new Uint8Array(LENGTH))].map((byte) => ALPHABET[byte % 32]).join(
    "",
  );
  const salt = crypto.randomUUID();
  return [code, { salt, hash: await hashOf(code, salt), wrong_tries: 0, shown_at: timestamp() }];
}

/** A prompt without the quotation marks or full stop that come with typing or pasting. A question is not a yes. */
const bare = (prompt: unknown): string =>
  typeof prompt === "string" && prompt.length < 200
    ? prompt.replace(/[`"'“”‘’*]/g, "").trim().replace(/[.!。]$/, "").trim()
    : "";

/** What a prompt offers as a code, if the whole of it does. One of the wrong length is a wrong try. */
export const codeIn = (prompt: unknown): string | undefined =>
  /^approve:?[ \u00a0]+(\w{4,8})$/i.exec(bare(prompt))?.[1].toUpperCase();

export async function isCode(typed: string, { salt, hash }: StoredCode): Promise<boolean> {
  return await hashOf(typed, salt) === hash;
}

export const asksToBeShown = (prompt: unknown): boolean => bare(prompt).toLowerCase() === SHOW_PROMPT;

export const hasLiveCode = ({ code }: Request): boolean => isWithin(CODE_MINUTES, code?.shown_at);

export const canGetCode = (request: Request): boolean =>
  isWaiting(request) && request.channel === "code" && isWithin(QUESTION_MINUTES, request.asked_at);
