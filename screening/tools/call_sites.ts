/** Which of an agent's tools is screened, and where. */
import { parseJsonc } from "../../core/config/jsonc.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { type ConfigState, readConfig } from "../../core/config/read.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { parseScreeningConfig } from "../config/mod.ts";
import type { ScreeningConfig, ToolRule } from "../model/config.ts";
import { type CallSite, type Message, type Part, withDefaults } from "../model/message.ts";

const SENDING = /\b((re)?send(e?mail|message)?|forward|post|reply)\b/;
const READING = "get|list|read|search|fetch|find|view|query|show|retrieve|lookup|download|open";
/** `post` or `reply` as the thing that is read. */
const READ_NOUN = new RegExp(`\\b(${READING})\\b((?! (and|then) ).)*? (post|reply)\\b`, "g");

export interface Tool {
  /** As the client spells it, and as `mcp__server__tool`, so that one rule serves every client. */
  readonly spellings: readonly string[];
  /** An MCP tool's own name. */
  readonly mcpName?: string;
  /** Whether it is one of a client's own tools that bring in outside content. */
  readonly isFetching?: boolean;
}

export interface Coverage {
  readonly screensInput: boolean;
  readonly result?: CallSite;
}

/** A guess, so it may add screening and never takes any away. */
export function isNamedAsSend(name: string): boolean {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().replace(/[^a-z]+/g, " ");
  return SENDING.test(words.replace(READ_NOUN, ""));
}

/** A fault elsewhere in the file must not turn its rules off. Undefined if they cannot be read. */
function rulesIn(file: ConfigState<ScreeningConfig>, host: Host): readonly ToolRule[] | undefined {
  if (file.state !== "broken") return file.state === "loaded" ? file.value.tools : [];
  const rules = readConfig(SCREENING_FILE, host, (text) => {
    const { tools } = fieldsOf(parseJsonc(text));
    return parseScreeningConfig(JSON.stringify({ tools }), host.home).tools;
  });
  return rules.state === "loaded" ? rules.value : undefined;
}

export function coverageOf(tool: Tool, file: ConfigState<ScreeningConfig>, host: Host): Coverage {
  const { spellings, mcpName, isFetching } = tool;
  const rules = rulesIn(file, host);
  if (rules === undefined) return { screensInput: mcpName !== undefined, result: "delivery" };
  const site = rules.find(({ match }) => spellings.some((spelling) => match.test(spelling)))?.callSite;
  if (site) {
    return { screensInput: site === "send", result: site === "send" || site === "skip" ? undefined : site };
  }
  if (mcpName !== undefined) return { screensInput: isNamedAsSend(mcpName), result: "delivery" };
  return { screensInput: false, result: isFetching ? "delivery" : undefined };
}

/**
 * No counterparty is given: a sender that a tool's output names is not verified, and must not earn an exemption.
 * The tool stands in for an envelope id, so an agent that retries puts one item at the door.
 */
export function toolMessage(tool: string, call_site: CallSite, content: readonly Part[]): Message {
  return withDefaults({ call_site, subject: { tool, envelope_id: tool }, content });
}
