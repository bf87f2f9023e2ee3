/** Carries frames between a client and a server. Every request gets an answer, and no reply waits for another's verdict. */
import { messageOf } from "../../core/lib/errors.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import {
  errorFrame,
  failureFor,
  framesIn,
  isCall,
  isFrame,
  keyOf,
  paramsOf,
  PARSE_ERROR,
  replyFrame,
} from "./frames.ts";
import type { Inspector } from "./inspector.ts";

export interface Peers {
  toClient(frame: JsonObject): void;
  toServer(frame: JsonObject): void;
  warn(line: string): void;
}

const DROPPED = "screening-mcp dropped a line from the server that is not JSON-RPC.";
const MALFORMED = "The MCP server's answer was malformed, so Gatehouse withheld it.";

/** A server is not told that it was screening. */
const declined = ({ id }: JsonObject): JsonObject => errorFrame(id, "The request was declined.", -1);

function uncheckedNotice(what: string, error: unknown): string {
  const why = printable(messageOf(error), 200);
  return `Gatehouse ${what}, because screening-mcp could not check it: ${why}. Ask the owner to run \`gatehouse doctor\`.`;
}

export class Relay {
  /** The client's requests that have no answer yet. `isForwarded` is false while a send is being screened. */
  readonly #pending = new Map<string, { readonly request: JsonObject; isForwarded: boolean }>();
  readonly #working = new Set<Promise<void>>();
  /** Settles once all that the server has sent unasked so far is dealt with. Nothing from the server overtakes that. */
  #unasked: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly inspector: Pick<Inspector, "refusalOf" | "replyTo" | "call" | "mayAnswer">,
    private readonly peers: Peers,
  ) {}

  /** Runs `step`, at once if it needs no waiting. */
  #attempt(step: () => void | Promise<void>, fail: (error: unknown) => void): Promise<void> {
    const work = (async () => await step())().catch(fail).finally(() => this.#working.delete(work));
    this.#working.add(work);
    return work;
  }

  fromClient(line: string): void {
    const frames = framesIn(line);
    if (frames === undefined) return this.peers.toClient(errorFrame(null, "Parse error", PARSE_ERROR));
    for (const frame of frames) {
      if (frame.method === "notifications/cancelled") this.#pending.delete(keyOf(paramsOf(frame).requestId));
      if (typeof frame.method === "string" && ("id" in frame || frame.method === "tools/call")) {
        this.#request(frame);
      } else if ("result" in frame) this.#response(frame);
      else this.peers.toServer(frame);
    }
  }

  /** The client's answer to a request from the server. */
  #response(frame: JsonObject): void {
    const send = (isAllowed: boolean): void => this.peers.toServer(isAllowed ? frame : declined(frame));
    this.#attempt(() => this.inspector.mayAnswer(frame)?.then(send) ?? send(true), (error) => {
      this.peers.warn(uncheckedNotice("stopped an answer to the server", error));
      send(false);
    });
  }

  #request(request: JsonObject): void {
    const key = keyOf(request.id ?? null);
    // A second request under one id could have the first one's reply taken for its own.
    if (this.#pending.has(key)) {
      return this.peers.toClient(errorFrame(request.id, "That id is already in use.", -32600));
    }
    const entry = { request, isForwarded: false };
    this.#pending.set(key, entry);
    const isWanted = (): boolean => this.#pending.get(key) === entry;
    const answer = (frame: JsonObject): void => {
      if (isWanted() && this.#pending.delete(key)) this.peers.toClient(frame);
    };
    const forward = (refusal?: JsonObject): void => {
      if (refusal) return answer(refusal);
      entry.isForwarded = true;
      if (isWanted()) this.peers.toServer(request);
    };
    this.#attempt(
      () => this.inspector.refusalOf(request)?.then(forward) ?? forward(),
      (error) => answer(failureFor(request, uncheckedNotice("stopped this", error))),
    );
  }

  fromServer(line: string): void {
    const frames = framesIn(line);
    if (frames === undefined) return this.#dropMalformed(line);
    for (const frame of frames) {
      if (!isFrame(frame)) this.peers.warn(DROPPED);
      else if (isCall(frame)) this.#call(frame);
      else this.#reply(frame);
    }
  }

  #call({ id, method, params }: JsonObject): void {
    const frame = {
      jsonrpc: "2.0",
      ...id !== undefined && { id },
      method,
      ...params !== undefined && { params },
    };
    const earlier = this.#unasked;
    const decline = (): void => id === undefined ? undefined : this.peers.toServer(declined(frame));
    const work = this.#attempt(async () => {
      const [allowed] = await Promise.all([this.inspector.call(frame), earlier]);
      return allowed ? this.peers.toClient(allowed) : decline();
    }, (error) => {
      this.peers.warn(uncheckedNotice("dropped a message from the server", error));
      decline();
    });
    this.#unasked = work.then(() => earlier);
  }

  #reply({ jsonrpc, id, result, error }: JsonObject): void {
    // Some clients take "1" for 1, so a server that answers so is waited for in vain.
    const keys = typeof id === "string" ? [keyOf(id), id] : [keyOf(id)];
    const key = keys.find((one) => this.#pending.get(one)?.isForwarded);
    if (key === undefined) {
      // Without `jsonrpc`, an error that has no id is a line of the server's log.
      const isForAny = id === null || (id === undefined && jsonrpc !== undefined);
      if (isForAny && error) this.failPending("The MCP server could not read a request.");
      return;
    }
    const { request } = this.#pending.get(key)!;
    this.#pending.delete(key);
    if (!isObject(error ?? result)) return this.peers.toClient(failureFor(request, MALFORMED));
    const answer = error ? { error: error as JsonObject } : { result: result as JsonObject };
    const what = "withheld the answer to a call that has run";
    this.#attempt(async () => {
      const [allowed] = await Promise.all([this.inspector.replyTo(request, answer), this.#unasked]);
      this.peers.toClient(replyFrame(request.id ?? null, allowed));
    }, (error) => this.peers.toClient(failureFor(request, uncheckedNotice(what, error))));
  }

  #dropMalformed(line: string): void {
    this.peers.warn(DROPPED);
    // Many servers log to standard output. Only what looks like a reply leaves a request unanswered.
    const startsAsReply = /^\s*(\[\s*)?\{\s*"(jsonrpc|result|error|id)"/.test(line);
    if (!startsAsReply || !/"jsonrpc"|"result"\s*:\s*\{/.test(line)) return;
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
        this.peers.toClient(failureFor(entry.request, text));
      }
    }
  }

  /** Resolves once no verdict is awaited, so that whatever is held has been stored. */
  async settled(): Promise<void> {
    while (this.#working.size > 0) await Promise.all(this.#working);
  }
}
