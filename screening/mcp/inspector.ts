/** What the wrapper makes of each frame. All that a server sends is screened, but for what `known.ts` lists. */
import { actsInText } from "../../core/acts/in_text.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import type { Host } from "../../core/lib/host.ts";
import { flattened, partsOf } from "../../core/clients/lib/parts.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import { failure } from "../../core/program/handler.ts";
import { protectionVerdict } from "../../core/protection/mod.ts";
import { screeningPlaces } from "../../core/protection/places.ts";
import type { Verdict } from "../../core/verdict.ts";
import { isWanted, loadScreeningConfig } from "../config/mod.ts";
import { goesThrough } from "../model/message.ts";
import type { Socket } from "../pipeline/socket.ts";
import { refusalNotice } from "../tools/notices.ts";
import { withCaution } from "./caution.ts";
import { Descriptions } from "./descriptions.ts";
import { type Answer, failureFor, paramsOf } from "./frames.ts";
import { INPUT_RESPONSE, SERVER_INFO, split, splitCall } from "./known.ts";
import { Listings } from "./listings.ts";
import { Results } from "./results.ts";
import { Screener } from "./screener.ts";
import { Tasks } from "./tasks.ts";

const TASK_NOTIFICATION = /^notifications\/tasks(\/status)?$/;
/** These still mean something without their text. */
const SIGNAL = /^notifications\/(progress|cancelled|subscriptions\/acknowledged|\w+\/list_changed)$/;
/** A server may send these without end, and its results must not queue behind them at the provider. */
const CHATTER = /^notifications\/(progress|message)$/;
const MAX_CHATTER = 64;

/** A model's or a person's words in an answer to the server, if it has any. */
const wordsIn = (response: unknown): unknown =>
  isObject(response) ? split(response, INPUT_RESPONSE).rest : response;

/** The objection to a call that would reach held content, or change screening's config. */
function objectionTo(call: ToolCall, host: Host): Verdict | undefined {
  try {
    return protectionVerdict(actsInText(call, host), screeningPlaces(host), host);
  } catch (error) {
    return failure("screening-mcp", error);
  }
}

export class Inspector {
  readonly #screener: Screener;
  readonly #results: Results;
  readonly #tasks: Tasks;
  readonly #listings: Listings;
  /** How many log lines and progress notes await a verdict. */
  #chatter = 0;

  /** `id` names the record of this server's descriptions, and `warn` reaches the owner. */
  constructor(
    private readonly socket: Socket,
    server: string,
    client: string,
    id: string,
    private readonly warn: (line: string) => void,
  ) {
    const prefersStructured = CLIENTS.find(({ name }) => name === client)?.mcp.prefersStructured ?? false;
    this.#screener = new Screener(socket, server);
    this.#results = new Results(this.#screener, prefersStructured);
    this.#tasks = new Tasks(this.#screener, this.#results);
    this.#listings = new Listings(this.#screener, new Descriptions(this.#screener, id, warn), this.#results);
  }

  /** Undefined if the request may go to the server at once; otherwise a promise of any refusal. */
  refusalOf(request: JsonObject): Promise<JsonObject | undefined> | undefined {
    const [{ host }, { name, arguments: input, inputResponses }] = [this.socket, paramsOf(request)];
    const isTool = request.method === "tools/call";
    const notice = isTool && this.#listings.notices.get(name);
    if (notice) return Promise.resolve(failureFor(request, notice));
    const call = this.#screener.callOf(request);
    const objection = isTool && objectionTo(call, host);
    if (objection && isWanted(loadScreeningConfig(host))) {
      return Promise.resolve(failureFor(request, objection.reason));
    }
    const responses = (isObject(inputResponses) ? Object.values(inputResponses) : [inputResponses])
      .flatMap((response) => wordsIn(response) ?? []);
    const leaving = [
      ...this.#screener.coverageOf(request).screensInput ? [{ text: flattened(input) }] : [],
      ...responses.length > 0 ? partsOf(responses) : [],
    ];
    if (leaving.length === 0) return undefined;
    return this.#screener.screen(this.#tasks.callOf(request), "send", leaving).then((result) =>
      goesThrough(result) ? undefined : failureFor(request, refusalNotice(result))
    );
  }

  /** Undefined if the client's answer to the server's request may go at once; otherwise a promise of whether it may. */
  mayAnswer({ result }: JsonObject): Promise<boolean> | undefined {
    const words = wordsIn(result);
    if (words === undefined) return undefined;
    return this.#screener.screen({ method: "input/response" }, "send", partsOf(words)).then((screening) => {
      if (!goesThrough(screening)) this.warn(refusalNotice(screening));
      return goesThrough(screening);
    });
  }

  /** The server's answer as the client may have it. */
  async replyTo(request: JsonObject, { result, error }: Answer): Promise<Answer> {
    if (result === undefined) return await this.#results.error(request, error!, this.#tasks.callOf(request));
    const { [SERVER_INFO]: given, ...meta } = fieldsOf(result._meta);
    if (given === undefined) return await this.#result(request, result);
    const [answer, info] = await Promise.all([
      this.#result(request, { ...result, _meta: meta }),
      this.#listings.serverInfo(given),
    ]);
    if (answer.result === undefined) return answer;
    return { result: { ...answer.result, _meta: { ...fieldsOf(answer.result._meta), [SERVER_INFO]: info } } };
  }

  #result(request: JsonObject, result: JsonObject): Promise<Answer> {
    const { method } = request;
    const isTool = method === "tools/call";
    if (method === "tasks/result") return this.#tasks.payload(request, result);
    if (method === "tasks/list" && Array.isArray(result.tasks)) {
      return this.#tasks.nested(request, result, "tasks");
    }
    if (isTool && "task" in paramsOf(request) && "taskId" in fieldsOf(result.task)) {
      return this.#tasks.nested(request, result, "task");
    }
    const isTask = isTool
      ? result.resultType === "task"
      : method === "tasks/get" || method === "tasks/cancel";
    if (isTask && "taskId" in result) return this.#tasks.state(request, result);
    return this.#listings.answer(request, result) ?? this.#results.result(request, result);
  }

  /** A request or a notification from the server as the client may have it; undefined if it may not. */
  async call(frame: JsonObject): Promise<JsonObject | undefined> {
    const [method, isNotification] = [String(frame.method), !("id" in frame)];
    if (isNotification && TASK_NOTIFICATION.test(method) && "taskId" in paramsOf(frame)) {
      const { result } = await this.#tasks.state(frame, paramsOf(frame));
      return result && { ...frame, params: result };
    }
    const { known, rest } = splitCall(frame);
    const isChatter = isNotification && CHATTER.test(method);
    if (rest === undefined || (isChatter && this.#screener.skips(frame))) return frame;
    const bare = isNotification && SIGNAL.test(method) && "method" in known ? known : undefined;
    if (isChatter && this.#chatter >= MAX_CHATTER) {
      this.warn("screening-mcp dropped a log line or a progress note, since too many await a verdict.");
      return bare;
    }
    const { params, ...envelope } = rest;
    this.#chatter += Number(isChatter);
    const { held, caution } = await this.#screener.rule(frame, [envelope, params])
      .finally(() => this.#chatter -= Number(isChatter));
    if (held) return bare;
    return caution ? { ...frame, params: withCaution(paramsOf(frame), caution) } : frame;
  }
}
