/** Who may be asked. A question goes only to a client that is known to wait for its owner's answer. */
import { type Host, mayReadVariable } from "../lib/host.ts";
import type { Client } from "./lib/client.ts";
import { CLIENTS } from "./mod.ts";

/** Each says that nobody is there to answer: the flag for a client's entries, and the variable for one run. */
export const UNATTENDED_FLAG = "--unattended";
export const UNATTENDED_VARIABLE = "GATEHOUSE_UNATTENDED";

/** What shows whether anybody is at these clients. */
export const attendanceVariables = (clients: readonly Client[]): string[] => [
  UNATTENDED_VARIABLE,
  ...clients.flatMap(({ unattendedWhen }) => unattendedWhen?.variable ?? []),
];

/** What a program that asks in a client's dialog must be able to read. */
export const ASKING_VARIABLES: readonly string[] = attendanceVariables(
  CLIENTS.filter(({ answers }) => answers.ask),
);

interface Session {
  readonly client: Client;
  readonly host: Host;
  readonly flags: readonly string[];
}

/** Whether the owner may be at this client, as far as a hook can tell. */
export function isAttended({ client: { name, unattendedWhen: sign }, host, flags }: Session): boolean {
  if (host.unattendedClients?.includes(name)) return false;
  // Denied is never read as unset.
  if (![UNATTENDED_VARIABLE, sign?.variable ?? []].flat().every(mayReadVariable)) return false;
  const isDeclared = flags.includes(UNATTENDED_FLAG) || (host.env(UNATTENDED_VARIABLE) ?? "0") !== "0";
  return !isDeclared && !sign?.is.test(host.env(sign.variable) ?? "");
}
