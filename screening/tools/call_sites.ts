/** Which of an agent's tools is screened, and where. */
import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { isLookup } from "../../core/acts/outward.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { type ConfigSource, type ConfigState, readConfig } from "../../core/config/read.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { parseScreeningConfig } from "../config/mod.ts";
import type { ScreeningConfig, ToolRule } from "../model/config.ts";
import { type CallSite, type Message, type Part, withDefaults } from "../model/message.ts";

/** The acts by which a call reaches outside. `unknown` is for a call that is too much to read, and so may do anything. */
export type Sends = readonly Act[] | "unknown";

/** Servers that edit the project's own files. */
const LOCAL_FILES = /file.?system|^(fs|files?|serena|ide|jetbrains|desktop.commander)$/i;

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
  /** Whether the call must not be made again if its result is held. */
  readonly isSend?: boolean;
  readonly result?: CallSite;
}

const has = (sends: Sends, fits: (act: Act) => unknown): boolean => sends === "unknown" || sends.some(fits);

/** Whether its result is a receipt, after which the call must not be made again. */
export const sendsAnything = (sends: Sends): boolean =>
  has(sends, (act) => act.kind === "send" || (act.kind === "upload" && act.method !== "GET"));

const bringsText = (act: Act): boolean => act.kind === "unreadable" || (act.kind === "fetch" && !act.isQuiet);

export function sendsIn(acts: readonly Act[] | undefined): Sends {
  if (acts === undefined) return "unknown";
  // A tool that runs commands is judged by those.
  const [runs, edits] = [ofKind(acts, "run").length > 0, ofKind(acts, "write").length > 0];
  return acts.filter((act) => {
    if (act.kind === "unreadable") return act.mentions.includes("fetch");
    if (act.kind === "upload") return !act.isRoutine;
    if (act.kind !== "tool") return act.kind === "send" || act.kind === "fetch";
    const servers = act.readings.flatMap(({ server }) => server ?? []);
    return act.writes && !runs && servers.some((server) => !(edits && LOCAL_FILES.test(server)));
  });
}

/** A fault elsewhere in the file must not turn its rules off. Undefined if they cannot be read. */
function rulesIn(file: ConfigState<ScreeningConfig>, host: ConfigSource): readonly ToolRule[] | undefined {
  if (file.state !== "broken") return file.state === "loaded" ? file.value.tools : [];
  const rules = readConfig(SCREENING_FILE, host, (text) => {
    const { tools } = fieldsOf(parseJsonc(text));
    return parseScreeningConfig(JSON.stringify({ tools }), host.home).tools;
  });
  return rules.state === "loaded" ? rules.value : undefined;
}

export function coverageOf(tool: Tool, file: ConfigState<ScreeningConfig>, host: ConfigSource): Coverage {
  const { spellings, isMcp, isFetching, sends } = tool;
  const rules = rulesIn(file, host);
  const screensInput = has(sends, (act) => !isLookup(act));
  const isSend = sendsAnything(sends);
  if (rules === undefined) return { screensInput: isMcp || screensInput, isSend, result: "delivery" };
  const site = rules.find(({ match }) => spellings.some((spelling) => match.test(spelling)))?.callSite;
  if (site === undefined) {
    return {
      screensInput,
      isSend,
      result: isMcp || isFetching || has(sends, bringsText) ? "delivery" : undefined,
    };
  }
  if (site === "send" || site === "skip") {
    return { screensInput: site === "send", isSend: isSend || site === "send" };
  }
  // A rule for a shell's output says nothing of what its commands send.
  return { screensInput: has(sends, (act) => act.command && !isLookup(act)), isSend, result: site };
}

/**
 * No counterparty is given: a sender that a tool's output names is not verified, and must not earn an exemption.
 * The tool stands in for an envelope id, so an agent that retries puts one item at the door.
 */
export function toolMessage(tool: string, call_site: CallSite, content: readonly Part[]): Message {
  return withDefaults({ call_site, subject: { tool, envelope_id: tool }, content });
}
