/** What is set up, but cannot work in one of the clients. No fix exists, so these are not problems. */
import type { Client } from "../../core/clients/lib/client.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import type { Subscription } from "../../core/program/declaration.ts";
import { programName } from "../../hooks/config/read.ts";
import { DETECTORS } from "../../hooks/programs.ts";
import { subscriptionsIn } from "../../hooks/runtime/detector.ts";
import { NEW_GIT } from "../git_hooks/gits.ts";
import type { GitCheck } from "./git_check.ts";
import type { Guarded } from "./guarded.ts";

export interface Gap {
  readonly part: Guarded["part"];
  readonly client: string;
  readonly detail: string;
}

function hooksWhere(client: Client, fits: (subscriptions: Subscription[]) => boolean): string[] {
  return DETECTORS.filter((one) => fits(subscriptionsIn(client, one))).map(({ key }) => programName(key));
}

/** The hooks that a client has no event for, or cannot give what they need. */
export const idleHooks = (client: Client): string[] => hooksWhere(client, ({ length }) => length === 0);

type GapsOf = (client: Client, part: Guarded, git?: GitCheck) => (string | false | undefined)[];

/** For the parts that have any. */
const GAPS: Partial<Record<string, GapsOf>> = {
  destinations: ({ title, parts, sendsHistory }) => [
    !parts.includes("transcript") && !sendsHistory &&
    `${title} gives no history, so even a destination that you typed is asked about. List those that you use.`,
  ],
  accounts: ({ title, mcp }) => [
    mcp.omitsServer &&
    `${title} may not say which server a call goes to. Only its arguments then prove the account.`,
  ],
  publishing: ({ title, skipsHooksFolder, shellVariables, mcp }, _, git) => [
    mcp.omitsServer && `${title} names no MCP server, so a deploy tool with a common name gets through.`,
    skipsHooksFolder && !git?.config_hooks &&
    `${title} skips git's hooks folder, so a push inside a program gets through until you install ${NEW_GIT}.`,
    shellVariables.length === 0 &&
    `${title} does not mark its shell, so a push inside a program gets through.`,
  ],
  screening: ({ title, answers, withholdsOnlyMcp, mcp }) => [
    mcp.showsOnlyShortText &&
    `${title} shows a hook no image and no large result. Use setup --screen-mcp for those.`,
    !answers.withhold && `${title} cannot withhold a result, so only sends are screened.`,
    withholdsOnlyMcp && `${title} can withhold only an MCP result, so web pages and errors are not screened.`,
  ],
  hooks(client, { programs }) {
    const { title } = client;
    const idle = idleHooks(client).filter((name) => programs.includes(name));
    const atStop = hooksWhere(client, (all) => all.some(({ event }) => event === "stop")).filter((name) =>
      programs.includes(name)
    );
    return [
      client.sendsBackOneReason && atStop.length > 1 &&
      `${title} tells the agent only one hook's finding about a reply.`,
      idle.length > 0 && `${title} cannot run ${idle.join(", ")}.`,
      idle.length < programs.length && client.lacks?.includes("notices") &&
      `${title} shows you no notice from a hook.`,
    ];
  },
};

/** `wired` has the clients that setup guards, since one that can run none of the hooks is not among their clients. */
export function gapsIn(guarded: readonly Guarded[], wired: readonly Client[], git?: GitCheck): Gap[] {
  return guarded.flatMap((one) =>
    CLIENTS.filter((client) =>
      one.part === "hooks" ? wired.includes(client) : one.clients.includes(client.name)
    )
      .flatMap((client) =>
        (GAPS[one.part]?.(client, one, git) ?? []).flatMap((gap) =>
          gap ? { part: one.part, client: client.name, detail: gap } : []
        )
      )
  );
}
