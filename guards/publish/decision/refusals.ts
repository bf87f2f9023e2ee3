/** The refusals that a command and a tool call share, or that come at more than one step. */
import type { ConfigState } from "../../../core/config/read.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import type { Command } from "../../../core/shell/types.ts";
import { ask, block, type Verdict } from "../../../core/verdict.ts";
import type { PublishConfig } from "../config/read.ts";
import { lineOf } from "../lib/invocation.ts";

export function withoutConfig(
  file: Exclude<ConfigState<PublishConfig>, { state: "loaded" }>,
  what: string,
): Verdict {
  const [why, fix] = file.state === "broken" ? [file.problem, file.fix] : [
    `There is no config at ${quoted(file.path, Infinity)}.`,
    "run `gatehouse setup --site DIR` for each site",
  ];
  return block(["It is shaped like a publish."], {
    what,
    why,
    next: `nothing shows which repositories go live. Ask the owner to ${fix}`,
    cause: "config",
  });
}

export function askPrincipal(
  approval: Command,
  { principal }: PublishConfig,
  steps: readonly string[],
): Verdict {
  const line = printable(
    (approval.cwd.known ? `${shellLine(["cd", resolve(approval.cwd.text)])} && ` : "") + lineOf(approval),
  );
  return ask(steps, {
    rule: "agent-approval",
    scope: line,
    text: `The agent is recording your approval of a publish. Allow it only if you gave one: ${line}`,
    summary: "the agent's recording of an approval",
    owner: printable(principal),
    approveWith: line,
    what: "an agent from recording an approval",
    why: `The config says that ${printable(principal)} confirms each publish in person.`,
    next: `ask ${printable(principal)} to run this in their own terminal, then publish:\n  ${line}`,
    cause: "agent_approval",
  });
}
