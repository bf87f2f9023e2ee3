/** Screens what a request ends in, whether that comes in its reply or later in a task. */
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import type { Screening } from "../model/message.ts";
import { kindOfSchema, type OutputSchema, toolResultWithCaution, withCaution } from "./caution.ts";
import { type Answer, failureOf, paramsOf, toolText } from "./frames.ts";
import { ERROR, INPUT_REQUIRED, LISTED, RESULT, split } from "./known.ts";
import type { Screener } from "./screener.ts";

const REVISION = "io.modelcontextprotocol/protocolVersion";

/** Each request's parameters stand alone, so that a prompt's files are read as files. */
function contentOf(inputRequests: unknown): unknown {
  if (!isObject(inputRequests)) return inputRequests;
  return Object.entries(inputRequests).map(([key, request]) => {
    if (!isObject(request)) return [key, request];
    const { params, ...others } = request;
    return [key, others, params];
  });
}

export class Results {
  readonly #schemas = new Map<unknown, OutputSchema>();

  constructor(private readonly screener: Screener, private readonly prefersStructured: boolean) {}

  #maySend(request: JsonObject): boolean {
    return !!this.screener.coverageOf(request).isSend;
  }

  #schemaOf(request: JsonObject): OutputSchema {
    return this.#schemas.get(paramsOf(request).name) ?? "none";
  }

  /**
   * A tool as it is listed to the client. A client takes a result that does not fit the output schema for a failure,
   * and a notice cannot fit one. So a send whose receipt may be held is listed without it.
   */
  listed(tool: JsonObject): JsonObject {
    const { outputSchema, ...plain } = tool;
    const call = { method: "tools/call", params: { name: tool.name } };
    const drops = outputSchema && this.#maySend(call) && this.screener.coverageOf(call).result;
    this.#schemas.set(tool.name, drops ? "none" : kindOfSchema(outputSchema));
    return drops ? plain : tool;
  }

  /** What stands in for a result that was held, though the server did not call it a failure. */
  inPlaceOfSuccess(request: JsonObject, held: Screening): Answer {
    if (!this.#maySend(request)) return failureOf(request, this.screener.notice(held));
    return { result: toolText(this.screener.notice(held, "receipt"), this.#schemaOf(request) !== "none") };
  }

  /** `call` is the tool call that `request` asks after, or else `request` itself. */
  async error(request: JsonObject, error: JsonObject, call: JsonObject): Promise<Answer> {
    const { result: site, screensInput } = this.screener.coverageOf(call);
    const { known, rest } = split(error, ERROR);
    // Even where a rule leaves a send's receipt alone, its failure may quote a stranger's server.
    if (rest === undefined || !(site || screensInput)) return { error };
    const { held, caution } = await this.screener.rule(call, error, site);
    if (!held) return { error: withCaution(error, caution) };
    const notice = this.screener.notice(held, "error");
    const failure = failureOf(request, notice);
    // A client tells a server's revision from the code and the data.
    return failure.error ? { error: { ...failure.error, ...known, message: notice } } : failure;
  }

  /** A server's prompts and questions are screened for every tool. Gives the notice if they are held. */
  async inputRequests(request: JsonObject, given: unknown): Promise<{ notice?: string; requests?: unknown }> {
    const { held, caution } = await this.screener.rule(request, contentOf(given));
    if (held) return { notice: this.screener.notice(held, "input") };
    if (!caution || !isObject(given)) return { requests: given };
    const marked = Object.entries(given).map(([key, one]) => [
      key,
      isObject(one) && isObject(one.params) ? { ...one, params: withCaution(one.params, caution) } : one,
    ]);
    return { requests: Object.fromEntries(marked) };
  }

  async result(request: JsonObject, whole: JsonObject): Promise<Answer> {
    const { inputRequests, ...result } = whole;
    if (inputRequests === undefined) return await this.#plain(request, result);
    const { notice, requests } = await this.inputRequests(request, inputRequests);
    const answer = notice ? failureOf(request, notice) : await this.#plain(request, result);
    const isKept = !notice && answer.result && answer.result.resultType === result.resultType;
    return isKept ? { result: { ...answer.result, inputRequests: requests } } : answer;
  }

  async #plain(request: JsonObject, result: JsonObject): Promise<Answer> {
    const { result: site, screensInput } = this.screener.coverageOf(request);
    const isFailure = result.isError === true;
    if (!site && !(screensInput && isFailure)) return { result };
    const awaitsInput = result.resultType === "input_required" &&
      REVISION in fieldsOf(paramsOf(request)._meta);
    const { rest } = split(result, awaitsInput ? INPUT_REQUIRED : { ...RESULT, resources: [LISTED] });
    const { held, caution } = await this.screener.rule(request, rest, site);
    if (held && (isFailure || awaitsInput)) {
      return failureOf(request, this.screener.notice(held, isFailure ? "error" : "input"));
    }
    if (held) return this.inPlaceOfSuccess(request, held);
    if (!caution || request.method !== "tools/call") return { result: withCaution(result, caution) };
    return {
      result: toolResultWithCaution(result, caution, this.#schemaOf(request), this.prefersStructured),
    };
  }
}
