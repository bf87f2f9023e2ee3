import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import { dialectName, type ScreeningConfig } from "../model/config.ts";
import { loadScreeningConfig, SETUP_HINT } from "./mod.ts";

/** Unlike one another, so a rule that fits them all fits any name of that kind. */
const MCP_TOOLS = ["mcp__mail__get_message", "mcp__Q7-x__Z", "mcp__b__send9"];
const OTHER_TOOLS = ["WebFetch", "q_7"];
const START_HOLDING = "when you trust its verdicts, run `gatehouse setup --on-hold hold`";

/** The settings that are valid, and leave nothing or next to nothing screened. */
export function gapsIn({ directions, tools }: ScreeningConfig): string[] {
  const skipsAll = (names: readonly string[]): number =>
    tools.findIndex(({ match, callSite }) => callSite === "skip" && names.every((name) => match.test(name)));
  const [all, mcp] = [skipsAll([...MCP_TOOLS, ...OTHER_TOOLS]), skipsAll(MCP_TOOLS)];
  const [index, kind] = all >= 0 ? [all, "tool"] : [mcp, "MCP tool"];
  const isListed = tools.slice(0, index).some(({ callSite }) => callSite !== "skip");
  const rule = `tools[${index}] skips every ${kind}, so no ${kind} is screened`;
  return [
    ...directions.length === 0 ? ["directions is empty, so nothing is screened"] : [],
    ...index < 0 ? [] : [isListed ? `${rule} but those that an earlier rule names` : rule],
  ];
}

/** What a doctor says of the config file. It asks the provider nothing. */
export function configChecks(host: Host): Check[] {
  const file = loadScreeningConfig(host);
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent" || file.value.provider === undefined) {
    const fix = `run \`gatehouse setup ${SETUP_HINT}\``;
    return [failed("config", "no provider is configured, so everything is unscreened", fix)];
  }
  const { provider, screensSealed, onUnreachable, warnings } = file.value;
  const inOutage = `if it is down, content ${onUnreachable === "fail_open" ? "goes through" : "is held"}`;
  const toEdit = (what: string, how: string): Check => warned("config", what, `${how} in ${file.path}`);
  return [
    passed("config", `${provider} (${dialectName(file.value)} dialect) in ${file.path}; ${inOutage}`),
    ...warnings.map((warning) => toEdit(warning, "correct or remove it")),
    ...gapsIn(file.value).map((gap) => toEdit(gap, "unless you mean that, remove it")),
    ...file.value.onHold === "flag"
      ? [warned("config", "on_hold is flag, so what the provider would hold goes through", START_HOLDING)]
      : [],
    ...screensSealed
      ? []
      : [toEdit("any sender can avoid screening by sealing", 'use "exempt" instead of "sealed"')],
  ];
}
