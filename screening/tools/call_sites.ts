/** Which of an agent's tools is screened, and where. */
import { type Act, type ActOf, ofKind } from "../../core/acts/lib/act.ts";
import { actsInText } from "../../core/acts/in_text.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { type ConfigState, readConfig } from "../../core/config/read.ts";
import { unlessRefused } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { parseScreeningConfig } from "../config/mod.ts";
import type { ScreeningConfig, ToolRule } from "../model/config.ts";
import { type CallSite, type Message, type Part, withDefaults } from "../model/message.ts";

/** What a call sends. `unknown` is for a call that is too much to read, and so may send anything. */
export type Sends = readonly ActOf<"send">[] | "unknown";

export interface Tool {
  /** As the client spells it, and as `mcp__server__tool`, so that one rule serves every client. */
  readonly spellings: readonly string[];
  readonly isMcp: boolean;
  /** Whether it is one of a client's own tools that bring in outside content. */
  readonly isFetching?: boolean;
  readonly sends: Sends;
}

export interface Coverage {
  readonly screensInput: boolean;
  readonly result?: CallSite;
}

export const sendsAnything = (sends: Sends): boolean => sends === "unknown" || sends.length > 0;

/** What a call sends, by the acts that were read for it or else by its own text. */
export function sendsIn(call: ToolCall, host: Host, acts?: readonly Act[]): Sends {
  return unlessRefused(() => ofKind(acts ?? actsInText(call, host), "send")) ?? "unknown";
}

/** The mail commands that were found in scripts and tasks, whose text the call's own input does not show. */
export function scriptedText(sends: Sends): string[] {
  const commands = sends === "unknown"
    ? []
    : sends.flatMap(({ via, command }) => via.length > 0 && command || []);
  const texts = commands.map(({ words, stdin }) =>
    [...words, ...stdin ? [stdin] : []].map(({ text }) => text)
  );
  return [...new Set(texts.map((parts) => parts.join(" ")))];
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
  const { spellings, isMcp, isFetching, sends } = tool;
  const rules = rulesIn(file, host);
  if (rules === undefined) return { screensInput: isMcp || sendsAnything(sends), result: "delivery" };
  const site = rules.find(({ match }) => spellings.some((spelling) => match.test(spelling)))?.callSite;
  if (site === undefined) {
    return { screensInput: sendsAnything(sends), result: isMcp || isFetching ? "delivery" : undefined };
  }
  if (site === "send" || site === "skip") return { screensInput: site === "send" };
  // A rule for a shell's output says nothing of the mail that it sends.
  return { screensInput: sends === "unknown" || sends.some(({ program }) => program), result: site };
}

/**
 * No counterparty is given: a sender that a tool's output names is not verified, and must not earn an exemption.
 * The tool stands in for an envelope id, so an agent that retries puts one item at the door.
 */
export function toolMessage(tool: string, call_site: CallSite, content: readonly Part[]): Message {
  return withDefaults({ call_site, subject: { tool, envelope_id: tool }, content });
}
