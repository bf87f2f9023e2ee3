/** Asks the socket about one server's content, under the names that the owner's rules and the door use. */
import { actsInText } from "../../core/acts/in_text.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { partsOf, type ResultPart } from "../../core/clients/lib/parts.ts";
import { unlessRefused } from "../../core/lib/errors.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { loadScreeningConfig } from "../config/mod.ts";
import { BlockList } from "../door/block_list.ts";
import { fingerprintOf } from "../model/digests.ts";
import { type CallSite, goesThrough, type Screening } from "../model/message.ts";
import type { Socket } from "../pipeline/socket.ts";
import { type Coverage, coverageOf, type Sends, sendsIn, toolMessage } from "../tools/call_sites.ts";
import { cautionNotice, holdNotice, type Withheld } from "../tools/notices.ts";
import { paramsOf } from "./frames.ts";

/** What to do with a piece of content. With neither field it passes as it is. */
export interface Ruling {
  readonly held?: Screening;
  /** The notice that must go with it. */
  readonly caution?: string;
}

export const rulingOn = (screening: Screening, noun?: string): Ruling =>
  goesThrough(screening) ? { caution: cautionNotice(screening, noun) } : { held: screening };

export class Screener {
  readonly #sends = new WeakMap<JsonObject, Sends>();

  constructor(readonly socket: Socket, readonly server: string) {}

  /** A tool's name, or else the method's in its place. */
  nameOf(frame: JsonObject): string {
    const own = frame.method === "tools/call" ? paramsOf(frame).name : printable(String(frame.method), 100);
    return `mcp__${this.server}__${own}`;
  }

  /** A request for a tool, as a hook would be shown it. */
  callOf(request: JsonObject): ToolCall {
    const { name, arguments: input = {} } = paramsOf(request);
    // A gateway puts another server's name in front of a tool's.
    const names = new Set([String(name), String(name).split("__").at(-1)!]);
    const readings = [...names].map((name) => ({ server: this.server, name }));
    return { tool: this.nameOf(request), readings, input, cwd: "/" };
  }

  /** Read once for each request, since its result is judged by the same. */
  sendsOf(request: JsonObject): Sends {
    if (request.method !== "tools/call") return [];
    if (!this.#sends.has(request)) {
      const acts = unlessRefused(() => actsInText(this.callOf(request), this.socket.host));
      this.#sends.set(request, sendsIn(acts));
    }
    return this.#sends.get(request)!;
  }

  coverageOf(request: JsonObject): Coverage {
    if (request.method !== "tools/call") return { screensInput: false, result: "delivery" };
    const [{ host }, name] = [this.socket, this.nameOf(request)];
    const spellings = [name, `mcp_${this.server}_${paramsOf(request).name}`, name.replaceAll("-", "_")];
    const tool = { spellings, isMcp: true, sends: this.sendsOf(request) };
    return coverageOf(tool, loadScreeningConfig(host), host);
  }

  /** Only a rule with a slash names a notification. One for all of a server's tools does not reach it. */
  skips(notification: JsonObject): boolean {
    const [file, name] = [loadScreeningConfig(this.socket.host), this.nameOf(notification)];
    const rules = file.state === "loaded" ? file.value.tools : [];
    return rules.find(({ match }) => match.source.includes("/") && match.test(name))?.callSite === "skip";
  }

  /** Whether the owner has blocked this text, which outweighs an earlier pass or release. */
  mayBeBlocked(text: string): boolean {
    const contents = unlessRefused(() => BlockList.read(this.socket.door.items.dir))?.contents;
    if (contents === undefined) return true;
    return contents.length > 0 &&
      contents.includes(fingerprintOf(toolMessage("", "delivery", [{ text }])).key);
  }

  screen(frame: JsonObject, site: CallSite, parts: readonly ResultPart[]): Promise<Screening> {
    return this.socket.screen(toolMessage(this.nameOf(frame), site, parts));
  }

  /** Screens what came in for `frame`, if anything did. */
  async rule(frame: JsonObject, content: unknown, site: CallSite = "delivery"): Promise<Ruling> {
    return content === undefined ? {} : rulingOn(await this.screen(frame, site, partsOf(content)));
  }

  notice(held: Screening, what?: Withheld): string {
    return holdNotice(held, this.socket.host, what);
  }
}
