/** The answers in which a server describes itself. A description that is held is left out, and the others stay. */
import { sha256 } from "../../core/lib/digest.ts";
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import { withCaution } from "./caution.ts";
import type { Descriptions, Kind } from "./descriptions.ts";
import { type Answer, failureOf, paramsOf } from "./frames.ts";
import { GREETING, LISTED, RESULT, split } from "./known.ts";
import type { Results } from "./results.ts";
import type { Ruling, Screener } from "./screener.ts";

type List = { readonly key: string; readonly kind: Kind };

const LISTS = new Map<unknown, List>([
  ["tools/list", { key: "tools", kind: "tool" }],
  ["prompts/list", { key: "prompts", kind: "prompt" }],
  ["resources/templates/list", { key: "resourceTemplates", kind: "resource template" }],
]);

const joined = (...texts: unknown[]): string => texts.filter((text) => typeof text === "string").join("\n");
const described = (item: JsonObject, { caution }: Ruling): JsonObject =>
  caution ? { ...item, description: joined(caution, item.description) } : item;

/** A client must not keep an answer that a release or a provider's return will change. */
const uncached = (result: JsonObject): JsonObject => "ttlMs" in result ? { ...result, ttlMs: 0 } : result;

export class Listings {
  /** The notice of each tool that stands in for held ones, by its name. */
  readonly notices = new Map<unknown, string>();

  constructor(
    private readonly screener: Screener,
    private readonly descriptions: Descriptions,
    private readonly results: Results,
  ) {}

  /** Undefined if this is not such an answer. */
  answer(request: JsonObject, result: JsonObject): Promise<Answer> | undefined {
    if (request.method === "initialize" || request.method === "server/discover") {
      return this.#greeting(result);
    }
    const list = LISTS.get(request.method);
    const items = list && result[list.key];
    const isList = Array.isArray(items) && items.every(isObject);
    return isList ? this.#list(request, result, items, list!) : undefined;
  }

  async #one(kind: Kind, content: unknown): Promise<Ruling> {
    const [ruling = {}] = await this.descriptions.rule(kind, content === undefined ? [] : [{ content }]);
    return ruling;
  }

  /** The server's name, version and so on. If they are held, it goes by the owner's name for it. */
  async serverInfo(info: unknown): Promise<JsonObject> {
    const ruling = await this.#one("details", split(fieldsOf(info), LISTED).rest);
    return ruling.held ? { name: this.screener.server, version: "0" } : described(fieldsOf(info), ruling);
  }

  async #greeting({ instructions, serverInfo, ...others }: JsonObject): Promise<Answer> {
    const { known, rest } = split(others, GREETING);
    const [{ held, caution }, details, info] = await Promise.all([
      this.#one("instructions", instructions ?? undefined),
      this.#one("details", rest),
      serverInfo === undefined ? undefined : this.serverInfo(serverInfo),
    ]);
    const notice = held && this.screener.notice(held, "description");
    const text = notice ?? (caution ? joined(caution, instructions) : instructions);
    const result = {
      ...details.held ? known : others,
      ...info && { serverInfo: info },
      ...text !== undefined && { instructions: text },
    };
    return { result: held || caution || details.held ? uncached(result) : result };
  }

  async #list(
    request: JsonObject,
    whole: JsonObject,
    items: JsonObject[],
    { key, kind }: List,
  ): Promise<Answer> {
    const { [key]: _, ...others } = whole;
    const descriptions = items.map((item) => ({ name: item.name, content: split(item, LISTED).rest }));
    const [rulings, around] = await Promise.all([
      this.descriptions.rule(kind, descriptions, !others.nextCursor),
      this.screener.rule(request, split(others, RESULT).rest),
    ]);
    if (around.held) return failureOf(request, this.screener.notice(around.held));
    let shown = items.flatMap((item, index) => rulings[index].held ? [] : [described(item, rulings[index])]);
    if (kind === "tool") {
      shown = [...shown.map((tool) => this.results.listed(tool)), ...this.#standIn(request, rulings)];
    }
    const result = { ...withCaution(others, around.caution), [key]: shown };
    return { result: rulings.some(({ held, caution }) => held || caution) ? uncached(result) : result };
  }

  /** A tool's name is text too, so one tool of ours tells the agent that others are missing. */
  #standIn(request: JsonObject, rulings: readonly Ruling[]): JsonObject[] {
    const held = rulings.find(({ held }) => held)?.held;
    if (held === undefined) return [];
    const { cursor } = paramsOf(request);
    const name = `gatehouse_notice${cursor ? `_${sha256(String(cursor)).slice(0, 6)}` : ""}`;
    const description = this.screener.notice(held, "description");
    this.notices.set(name, description);
    return [{ name, description, inputSchema: { type: "object", properties: {} } }];
  }
}
