import { bareHost, type Host, locate, type UserEnv } from "../../lib/host.ts";
import { expandHome, resolve } from "../../lib/paths.ts";
import type { Client, Files } from "./client.ts";

export function clientFolder({ home, subfolder = "" }: Client, host: UserEnv): string {
  return resolve(locate(home, host), subfolder);
}

/** Where each of these clients keeps one kind of file, if it has any. */
export function clientFiles(clients: readonly Client[], kind: keyof Files, host: UserEnv): string[] {
  return clients.flatMap((client) =>
    client.files[kind] ? resolve(clientFolder(client, host), expandHome(client.files[kind], host.home)) : []
  );
}

/** The same where no variable has moved them. */
export const standardFiles = (
  clients: readonly Client[],
  kind: keyof Files,
  { home }: Pick<Host, "home">,
): string[] => clientFiles(clients, kind, bareHost(home));
