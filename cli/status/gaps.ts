/** What is set up, but cannot work in one of the clients. No fix exists, so these are not problems. */
import type { Client } from "../../core/clients/lib/client.ts";
import { CLIENTS } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import type { Program } from "../../core/program/declaration.ts";
import { HOOK_PROGRAMS } from "../../hooks/programs.ts";
import type { Guarded } from "./guarded.ts";

export interface Gap {
  readonly part: Guarded["part"];
  readonly client: string;
  readonly detail: string;
}

/** The hooks that a client has no event for, or cannot give what they need. */
export function idleHooks(client: Client, host: Host): Program[] {
  return HOOK_PROGRAMS.filter(({ subscriptions }) => subscriptions!(host, client).length === 0);
}

/** For each part, what follows the client's title in each sentence. */
const GAPS: Record<
  Guarded["part"],
  (client: Client, part: Guarded, host: Host) => (string | false | undefined)[]
> = {
  accounts: ({ mcp }) => [
    mcp.omitsServer && "may not say which server a call goes to. Only its arguments then prove the account.",
  ],
  publishing: ({ skipsGitHooks, shellVariables, ignoresRewrite, mcp }) => [
    mcp.omitsServer && "names no MCP server, so a deploy tool with a common name gets through.",
    skipsGitHooks && "runs no git hooks, so a push inside a program gets through.",
    shellVariables.length === 0 && "does not mark its shell, so a push inside a program gets through.",
    ignoresRewrite && "cannot hold a deploy to the commit that you were asked about. A push is held to it.",
  ],
  screening: ({ answers, withholdsOnlyMcp, mcp }) => [
    mcp.showsOnlyShortText && "shows a hook no image and no large result. Use setup --screen-mcp for those.",
    !answers.withhold && "cannot withhold a result, so only sends are screened.",
    withholdsOnlyMcp && "can withhold only an MCP result, so web pages and errors are not screened.",
  ],
  hooks(client, { programs }, host) {
    const idle = idleHooks(client, host).map(({ name }) => name).filter((name) => programs.includes(name));
    return [
      idle.length > 0 && `cannot run ${idle.join(", ")}.`,
      idle.length < programs.length && client.lacks?.includes("notices") &&
      "shows you no notice from a hook.",
    ];
  },
  self: () => [],
};

/** `wired` has the clients that setup guards, since one that can run none of the hooks is not among their clients. */
export function gapsIn(guarded: readonly Guarded[], wired: readonly Client[], host: Host): Gap[] {
  return guarded.flatMap((one) =>
    CLIENTS.filter((client) =>
      one.part === "hooks" ? wired.includes(client) : one.clients.includes(client.name)
    )
      .flatMap((client) =>
        GAPS[one.part](client, one, host).flatMap((gap) =>
          gap ? { part: one.part, client: client.name, detail: `${client.title} ${gap}` } : []
        )
      )
  );
}
