/** What the wrapper makes of each frame that may carry content. */
import { flattened, partsOf } from "../../core/clients/lib/parts.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { mayReachScreening, refuseIntrusion, screeningAreas } from "../../core/protection/areas.ts";
import { intrusionBy } from "../../core/protection/mod.ts";
import { isWanted, loadScreeningConfig } from "../config/mod.ts";
import { type CallSite, goesThrough } from "../model/message.ts";
import type { Socket } from "../pipeline/socket.ts";
import { type Coverage, coverageOf, toolMessage } from "../tools/call_sites.ts";
import { cautionNotice, holdNotice, refusalNotice } from "../tools/notices.ts";
import { withCaution } from "./caution.ts";
import { failureFor, paramsOf } from "./frames.ts";

/** Answers that describe the server. The answer to any other method, known or not, is content. */
const DESCRIBING =
  /^(initialize|ping|server\/discover|logging\/setLevel|completion\/complete|resources\/(un)?subscribe|(tools|prompts|resources|resources\/templates)\/list)$/;

export class Inspector {
  /** The tools whose structured content may have no key of ours. */
  readonly #sealed = new Set<unknown>();

  constructor(
    private readonly socket: Socket,
    private readonly server: string,
    private readonly client: string,
  ) {}

  #nameOf(request: JsonObject): string {
    return `mcp__${this.server}__${
      request.method === "tools/call" ? paramsOf(request).name : request.method
    }`;
  }

  #coverageOf(request: JsonObject): Coverage {
    if (request.method !== "tools/call") {
      return {
        screensInput: false,
        result: DESCRIBING.test(request.method as string) ? undefined : "delivery",
      };
    }
    const file = loadScreeningConfig(this.socket.host);
    const mcpName = String(paramsOf(request).name);
    const spellings = [
      this.#nameOf(request),
      `mcp_${this.server}_${mcpName}`,
      this.#nameOf(request).replaceAll("-", "_"),
    ];
    return coverageOf({ spellings, mcpName }, file, this.socket.host);
  }

  /** Undefined if the request may go to the server at once; otherwise a promise of any refusal. */
  refusalOf(request: JsonObject): Promise<JsonObject | undefined> | undefined {
    if (request.method !== "tools/call") return undefined;
    const { host } = this.socket;
    const call = { tool: this.#nameOf(request), readings: [], input: paramsOf(request).arguments, cwd: "/" };
    const [isSend, isSuspect] = [
      this.#coverageOf(request).screensInput,
      mayReachScreening(call, host) && isWanted(loadScreeningConfig(host)),
    ];
    const refuse = async (): Promise<JsonObject | undefined> => {
      const intrusion = isSuspect && await intrusionBy(call, screeningAreas(host), host);
      if (intrusion) return failureFor(request, refuseIntrusion(intrusion).reason);
      if (!isSend) return undefined;
      const result = await this.socket.screen(
        toolMessage(call.tool, "send", [{ text: flattened(call.input) }]),
      );
      return goesThrough(result) ? undefined : failureFor(request, refusalNotice(result));
    };
    return isSend || isSuspect ? refuse() : undefined;
  }

  /** The reply as the client may have it. */
  replyTo(request: JsonObject, reply: JsonObject): JsonObject | Promise<JsonObject> {
    const { result, error } = reply;
    if (request.method === "tools/list" && isObject(result) && Array.isArray(result.tools)) {
      for (const { name, outputSchema } of result.tools.filter(isObject)) {
        if (isObject(outputSchema) && (outputSchema.additionalProperties ?? true) !== true) {
          this.#sealed.add(name);
        }
      }
    }
    const { result: site, screensInput } = this.#coverageOf(request);
    const isStockError = isObject(error) &&
      /^(MCP error -\d+: )?Method not found$/.test(String(error.message)) && !("data" in error);
    // A send's receipt is not screened, but its failure may quote a stranger's server.
    const isFailure = error !== undefined || (isObject(result) && result.isError === true);
    const hasErrorText = isFailure && !isStockError && (request.method !== "tools/call" || screensInput);
    return (site && !isStockError) || hasErrorText
      ? this.#screened(request, reply, site ?? "delivery")
      : reply;
  }

  async #screened(request: JsonObject, reply: JsonObject, site: CallSite): Promise<JsonObject> {
    const { result, error } = reply;
    const verdict = await this.socket.screen(
      toolMessage(this.#nameOf(request), site, partsOf(error === undefined ? result : error)),
    );
    if (!goesThrough(verdict)) return failureFor(request, holdNotice(verdict, this.socket.host));
    const caution = cautionNotice(verdict);
    return caution
      ? withCaution(reply, caution, this.#sealed.has(paramsOf(request).name), this.client)
      : reply;
  }

  /** A server may put a prompt of its own to the model. Undefined if that is held. */
  async sampling(request: JsonObject): Promise<JsonObject | undefined> {
    const verdict = await this.socket.screen(
      toolMessage(this.#nameOf(request), "delivery", partsOf(request.params)),
    );
    if (!goesThrough(verdict)) return undefined;
    const caution = cautionNotice(verdict);
    return caution
      ? { ...request, params: withCaution({ result: request.params }, caution, false, this.client).result }
      : request;
  }
}
