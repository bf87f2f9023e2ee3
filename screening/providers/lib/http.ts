/** One HTTP exchange with a server that may be slow, overloaded or hostile. */
import { Refusal } from "../../../core/lib/errors.ts";
import { tryParseJson } from "../../../core/lib/json.ts";
import { httpClient } from "./client.ts";
import type { Deadline } from "./deadline.ts";

const MAX_REPLY_BYTES = 1024 * 1024;
const FIRST_PAUSE_MS = 100;
/** A busy server is waited for. One that is broken would make every call last until its deadline. */
const MOST_TRIES: Readonly<Record<number, number>> = { 429: Infinity, 503: Infinity, 500: 3, 502: 3, 504: 3 };

export interface Reply {
  readonly status: number;
  /** Undefined if it is not JSON. */
  readonly body: unknown;
}

async function boundedText(response: Response): Promise<string> {
  const { headers, body } = response;
  // A stream costs more than all the rest of a short exchange. The length bounds only a body that is sent as it is.
  const isShort = Number(headers.get("content-length") ?? Infinity) <= MAX_REPLY_BYTES &&
    !headers.has("transfer-encoding") && !headers.has("content-encoding");
  if (isShort) return await response.text();
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for await (const chunk of body ?? []) {
    if ((size += chunk.length) > MAX_REPLY_BYTES) {
      throw new Refusal("the answer is larger than the limit of 1 MiB");
    }
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}

function askedPause({ headers }: Response): number {
  const value = headers.get("retry-after") ?? "";
  return (/^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

/** Follows no redirect. A failure that may pass is tried again within the deadline, unless it `isFinal`. */
export async function exchange(
  url: URL,
  init: RequestInit & { client: Deno.HttpClient },
  { signal, at }: Deadline,
  isFinal?: (reply: Reply) => boolean,
): Promise<Reply> {
  for (let tries = 1;; tries++) {
    const response = await fetch(url, { ...init, redirect: "manual", signal });
    const reply = { status: response.status, body: tryParseJson(await boundedText(response)) };
    if (tries >= (MOST_TRIES[reply.status] ?? 1) || isFinal?.(reply)) return reply;
    const backoff = FIRST_PAUSE_MS * 2 ** (tries - 1) * (1 + Math.random() / 2);
    const pause = Math.max(askedPause(response), backoff);
    if (Date.now() + pause >= at) return reply;
    await (await import("node:timers/promises")).setTimeout(pause, undefined, { signal });
  }
}

/** An {@link exchange} with a server that is asked too seldom to keep a connection to. */
export function exchangeOnce(
  url: URL,
  init: RequestInit,
  deadline: Deadline,
  caFile?: string,
): Promise<Reply> {
  const client = httpClient(url, caFile);
  return exchange(url, { ...init, client }, deadline).finally(() => client.close());
}
