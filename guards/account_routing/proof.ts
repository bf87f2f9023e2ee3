import { CLIENTS } from "../../core/clients/mod.ts";
import { isObject, stringsIn, textOf } from "../../core/lib/json.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { accountIn, sendersIn } from "./addresses.ts";
import type { WorkspaceRules } from "./config.ts";

/** The parameters that name the acting account; the first with a value decides. */
const ACCOUNT_KEYS = ["user_google_email", "from_email", "account", "user_email", "sender"];

/** Whether a call is shown to act as the workspace's account, and if not, what would show it. */
export type Proof = { readonly proven: string } | { readonly fault: string; readonly remedy: string };

// Clients replace punctuation in server names, so the owner may write either spelling.
const normalized = (server: string): string => server.replace(/[ -/:-@[-`{-~]/g, "_");

export function listsServer(names: readonly string[] | undefined, server: string | undefined): boolean {
  if (server === undefined) return false;
  const spellings = [normalized(server), ...CLIENTS.flatMap(({ mcp }) => mcp.familyOf?.(server) ?? [])];
  return names?.some((name) => spellings.includes(normalized(name))) ?? false;
}

function howToProve({ account, servers, bound_servers: bound = [] }: WorkspaceRules): string {
  const list = (names: readonly string[]): string => names.map((name) => quoted(name)).join(" or ");
  const tool = servers ? `a tool of server ${list(servers)}` : "a tool that takes an account";
  const ways = [
    bound.length > 0 && `use server ${list(bound)}, which is signed in as ${printable(account)}`,
    servers?.length !== 0 && `use ${tool}, with user_google_email or from_email set to ${printable(account)}`,
  ].filter(Boolean);
  return ways.join(", or ") || "ask the owner to list a server for this workspace";
}

export function proveAccount(rules: WorkspaceRules, server: string | undefined, input: unknown): Proof {
  const fields = isObject(input) ? input : {};
  const account = accountIn(rules.account);
  const fault = (fault: string, remedy: string = howToProve(rules)): Proof => ({ fault, remedy });
  const bound = listsServer(rules.bound_servers, server);
  const allowed = [account, ...(rules.aliases ?? []).map(accountIn)];

  const key = ACCOUNT_KEYS.find((key) => textOf(fields[key]) !== undefined);
  if (key !== undefined) {
    const acting = accountIn(fields[key] as string);
    // Another account can send as the same alias, so only a bound server may lead with one.
    if (bound ? !allowed.includes(acting) : acting !== account) {
      return fault(`its ${key} is ${quoted(acting)}`);
    }
  }
  if (!bound && rules.servers && !listsServer(rules.servers, server)) {
    const source = server === undefined ? "this tool" : `server ${quoted(server)}`;
    return fault(`${source} is not one that can prove it`);
  }
  if (!bound && key === undefined) {
    return fault("it names no account, so it would act as whichever account the connector is signed in to");
  }
  for (const key of rules.aliases ? ACCOUNT_KEYS : []) {
    const foreign = stringsIn(fields[key]).flatMap(sendersIn).find((sender) => !allowed.includes(sender));
    if (foreign === undefined) continue;
    const remedy = `leave out ${key}, or set it to ${printable(allowed.join(" or "))}`;
    return fault(`its ${key} is ${quoted(foreign)}, which is not one of that account's aliases`, remedy);
  }
  if (bound) return { proven: `Server ${quoted(server!)} is signed in as that account.` };
  return { proven: `Its ${key} names that account.` };
}
