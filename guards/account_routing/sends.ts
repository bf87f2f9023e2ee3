/** The sends whose account is checked. The config settles what a tool's act leaves open, and adds and exempts tools. */
import { type Act, type ActOf, ofKind, type Sending } from "../../core/acts/lib/act.ts";
import { bare } from "../../core/acts/lib/words.ts";
import { mediumOfWrite } from "../../core/acts/tools/account_writes.ts";
import { mediumOf } from "../../core/acts/tools/medium.ts";
import { sendOf } from "../../core/acts/tools/send.ts";
import { nearMiss } from "../../core/lib/suggest.ts";
import { namedServers, type RoutingConfig } from "./config.ts";
import { connectorFor, listsServer } from "./lib/servers.ts";
import { whichServer } from "./which_server.ts";

/** The part of a config that says what is checked. */
type Gating = Pick<
  RoutingConfig,
  "workspaces" | "connectors" | "gatedTools" | "exemptTools" | "mailCommands"
>;

export interface GatedSend extends Sending {
  /** Whether it is only a write that is not known to stay inside the account. */
  readonly isGuess?: boolean;
  /** The entry of `gated_tools` that may be a slip for its name, if nothing else gates it. */
  readonly resembles?: string;
}

/** An entry that is a letter or two from this tool's name, or that joins its server's in another way. */
function slipFor(entries: readonly string[], server: string = "", name: string): string | undefined {
  return entries.find((entry) => {
    const names = entry.includes("__") ? [server + name] : [name, server + name];
    return nearMiss(entry.replace(/^mcp_/, ""), names) !== undefined;
  });
}

/** Whether one of the owner's names, each `TOOL` or `SERVER__TOOL`, is this tool's. */
function isAmong(entries: readonly string[], server: string | undefined, name: string): boolean {
  return entries.some((entry) => {
    const at = entry.lastIndexOf("__");
    return at < 0 ? bare(entry) === bare(name) : bare(entry.slice(at + 2)) === bare(name) &&
      listsServer([entry.slice(0, at).replace(/^mcp__/, "")], server);
  });
}

function byTools(acts: readonly ActOf<"tool">[], config: Gating): GatedSend[] {
  if (acts.length === 0) return [];
  const reading = whichServer(acts[0].readings, namedServers(config));
  const { server } = reading;
  const isListed = listsServer(namedServers(config, false), server);
  const argument = connectorFor(config.connectors, server)?.argument;
  // A tool comes before those that it runs, so going backwards meets those first.
  let depthOfLastSend = 0;
  return acts.toReversed().flatMap((act) => {
    const names = [reading.name, ...act.inner?.names ?? []];
    if (names.some((name) => isAmong(config.exemptTools, server, name))) return [];
    // A tool that runs a send is judged by that send's arguments, and not by its own.
    if (names.length < depthOfLastSend) {
      depthOfLastSend = names.length;
      return [];
    }
    const isAdded = isAmong(config.gatedTools, server, names.at(-1)!);
    const known = mediumOf(act, reading, isListed) ?? (isAdded ? "mail" : undefined);
    const medium = known ?? mediumOfWrite(act, reading, isListed);
    const mayBeMeant = !medium && act.writes;
    const resembles = mayBeMeant ? slipFor(config.gatedTools, server, names.at(-1)!) : undefined;
    if (!medium && !resembles) return [];
    depthOfLastSend = names.length;
    return { ...sendOf(act, reading, medium ?? "mail", argument), isGuess: !known, resembles };
  }).toReversed();
}

export function gatedSends(acts: readonly Act[], config: Gating): GatedSend[] {
  const byCommands = ofKind(acts, "send").filter(({ program }) => program && config.mailCommands);
  return [...byTools(ofKind(acts, "tool"), config), ...byCommands];
}
