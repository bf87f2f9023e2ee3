/** Which of an agent's tools is screened, and where. */
import type { ToolRule } from "../config/mod.ts";
import type { CallSite } from "../message.ts";

const SENDING = /^(send|resend|post|reply|forward)$/;
const READING = /^(get|list|read|search|fetch|find|view|query|show|retrieve|lookup|download)$/;

export interface Tool {
  /** As the client spells it, and as `mcp__server__tool`, so that one rule serves every client. */
  readonly spellings: readonly string[];
  /** An MCP tool's own name. */
  readonly mcpName?: string;
  /** Whether it is one of a client's own tools that bring in outside content. */
  readonly isFetching?: boolean;
}

export interface Sites {
  readonly screensInput: boolean;
  readonly result?: CallSite;
}

function byName(name: string): Sites {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z]+/);
  const [sends, reads] = [SENDING, READING].map((verbs) => words.findIndex((word) => verbs.test(word)));
  // `get_post` reads. `post_search` may do either, so both its input and its result are screened.
  return {
    screensInput: sends >= 0 && (reads < 0 || sends < reads),
    result: sends < 0 || reads >= 0 ? "delivery" : undefined,
  };
}

export function sitesOf({ spellings, mcpName, isFetching }: Tool, rules: readonly ToolRule[]): Sites {
  const site = rules.find(({ match }) => spellings.some((spelling) => match.test(spelling)))?.callSite;
  if (site) {
    return { screensInput: site === "send", result: site === "send" || site === "skip" ? undefined : site };
  }
  return mcpName === undefined
    ? { screensInput: false, result: isFetching ? "delivery" : undefined }
    : byName(mcpName);
}
