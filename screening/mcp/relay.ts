/** Carries frames between a client and a server. No frame waits for another's verdict, and every request gets an answer. */
import { messageOf } from "../../core/lib/errors.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { errorFrame, failureFor, framesIn, isCall, keyOf, paramsOf, PARSE_ERROR } from "./frames.ts";
import type { Inspector } from "./inspector.ts";

export interface Ends {
  toClient(frame: JsonObject): void;
  toServer(frame: JsonObject): void;
  warn(line: string): void;
}

const MALFORMED = "The MCP server's answer was malformed, so Gatehouse withheld it.";

function uncheckedNotice(error: unknown): string {
  const why = printable(messageOf(error), 200);
  return `Gatehouse stopped this, because screening-mcp could not check it: ${why}. Ask the owner to run \`gatehouse doctor\`.`;
}

export class Relay {
  /** The client's requests that have no answer yet. `isForwarded` is false while a send is being screened. */
  readonly #pending = new Map<string, { readonly request: JsonObject; isForwarded: boolean }>();
  readonly #working = new Set<Promise<void>>();

  constructor(
    private readonly inspector: Pick<Inspector, "refusalOf" | "replyTo" | "sampling">,
    private readonly ends: Ends,
  ) {}

  /** Runs `step`, at once if it needs no waiting. A failure in it answers the request instead. */
  #attempt(request: JsonObject, answer: (frame: JsonObject) => void, step: () => void | Promise<void>): void {
    const work = (async () => await step())()
      .catch((error) => answer(failureFor(request, uncheckedNotice(error))))
      .finally(() => this.#working.delete(work));
    this.#working.add(work);
  }

  fromClient(line: string): void {
    const frames = framesIn(line);
    if (frames === undefined) return this.ends.toClient(errorFrame(null, "Parse error", PARSE_ERROR));
    for (const frame of frames) {
      if (frame.method === "notifications/cancelled") this.#pending.delete(keyOf(paramsOf(frame).requestId));
      if (typeof frame.method === "string" && ("id" in frame || frame.method === "tools/call")) {
        this.#request(frame);
      } else this.ends.toServer(frame);
    }
  }

  #request(request: JsonObject): void {
    const key = keyOf(request.id ?? null);
    // A second request under one id could have the first one's reply taken for its own.
    if (this.#pending.has(key)) {
      return this.ends.toClient(errorFrame(request.id, "That id is already in use.", -32600));
    }
    const entry = { request, isForwarded: false };
    this.#pending.set(key, entry);
    const isWanted = (): boolean => this.#pending.get(key) === entry;
    const answer = (frame: JsonObject): void => {
      if (isWanted() && this.#pending.delete(key)) this.ends.toClient(frame);
    };
    const forward = (refusal?: JsonObject): void => {
      if (refusal) return answer(refusal);
      entry.isForwarded = true;
      if (isWanted()) this.ends.toServer(request);
    };
    this.#attempt(request, answer, () => this.inspector.refusalOf(request)?.then(forward) ?? forward());
  }

  fromServer(line: string): void {
    const frames = framesIn(line);
    if (frames === undefined) return this.#dropMalformed(line);
    for (const frame of frames) {
      if (!isCall(frame)) this.#reply(frame);
      else if (frame.method !== "sampling/createMessage") this.ends.toClient(frame);
      else {
        this.#attempt(frame, this.ends.toServer, async () => {
          const request = await this.inspector.sampling(frame);
          if (request) this.ends.toClient(request);
          // A sender is not told that it was screening.
          else this.ends.toServer(errorFrame(frame.id, "The request was declined.", -1));
        });
      }
    }
  }

  #reply({ id, result, error }: JsonObject): void {
    const entry = this.#pending.get(keyOf(id));
    if (!entry?.isForwarded) {
      // Some clients take "1" for 1, so a server that answers so is waited for in vain.
      const meant = typeof id === "string" && this.#pending.get(id)?.isForwarded ? id : undefined;
      if (meant !== undefined) {
        return this.#reply({ id: this.#pending.get(meant)!.request.id, result, error });
      }
      if (id === null && error !== undefined) this.failPending("The MCP server could not read a request.");
      return;
    }
    const { request } = entry;
    this.#pending.delete(keyOf(id));
    if (!isObject(error ?? result)) return this.ends.toClient(failureFor(request, MALFORMED));
    this.#attempt(request, this.ends.toClient, () => {
      const frame = { jsonrpc: "2.0", id, ...error ? { error } : { result } };
      const reply = this.inspector.replyTo(request, frame);
      return reply instanceof Promise ? reply.then(this.ends.toClient) : this.ends.toClient(reply);
    });
  }

  #dropMalformed(line: string): void {
    this.ends.warn("screening-mcp dropped a line from the server that is not JSON-RPC.");
    // Many servers log to standard output. Only what looks like a reply leaves a request unanswered.
    if (!/^\s*\[?\s*\{\s*"(jsonrpc|result|error|id)"/.test(line)) return;
    const ids = [...line.matchAll(/"id"\s*:\s*(-?\d+|"[^"]*")/g)].map(([, id]) => id).filter((id) =>
      this.#pending.has(id)
    );
    this.failPending(MALFORMED, ids.length > 0 ? ids : undefined);
  }

  /** Answers the requests that the server has, or those among `keys`, with a failure. */
  failPending(text: string, keys: Iterable<string> = this.#pending.keys()): void {
    for (const key of [...keys]) {
      const entry = this.#pending.get(key);
      if (entry?.isForwarded && this.#pending.delete(key)) {
        this.ends.toClient(failureFor(entry.request, text));
      }
    }
  }

  /** Resolves once no verdict is awaited, so that whatever is held has been stored. */
  async settled(): Promise<void> {
    while (this.#working.size > 0) await Promise.all(this.#working);
  }
}
