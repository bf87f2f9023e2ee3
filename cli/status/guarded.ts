/** What each part of Gatehouse guards, and the clients that really run it. */
import type { Client } from "../../core/clients/lib/client.ts";
import type { Check } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import type { GuardedItem, Program } from "../../core/program/declaration.ts";
import { checkFiles } from "../doctor/program.ts";
import { checkProjects, projectFolders } from "../doctor/project_settings.ts";
import { checkClient } from "../doctor/wiring.ts";
import { isDispatched } from "../../guards/dispatcher/program.ts";
import { installDir } from "../lib/machine.ts";
import { dispatcher, PROGRAMS, withEntriesOfTheirOwn } from "../lib/programs.ts";
import { guardedClients } from "../settings/clients.ts";

export interface Guarded {
  readonly part: string;
  readonly programs: readonly string[];
  readonly clients: readonly string[];
  readonly items: readonly GuardedItem[];
}

/** The order of the rows. A part that is not listed comes first. */
const ORDER = ["actions", "destinations", "accounts", "publishing", "screening", "hooks", "self"];

const isFault = ({ status, isCovered }: Check): boolean =>
  status === "fail" || (status === "todo" && !isCovered);

/** Whether its entries are in the client's settings, nothing there turns them off, and their programs are in place. */
async function runs(
  client: Client,
  programs: readonly Program[],
  folders: readonly string[],
  host: Host,
): Promise<boolean> {
  const { checks, wired } = await checkClient(client, programs, host, host.rebuild, "quick");
  const own = wired.filter(({ program }) => programs.includes(program));
  const behind = programs.filter((program) => !withEntriesOfTheirOwn(programs, host).includes(program))
    .map((program) => ({ program, path: `${installDir(host)}/${program.name}` }));
  const built = [...own, ...behind].map(({ program, path }) =>
    checkFiles(program, path, host, host.rebuild, "quick")
  );
  return own.length > 0 &&
    ![...checks, ...checkProjects(folders, client, wired, host), ...built].some(isFault);
}

export async function guardedParts(expected: readonly Program[], host: Host): Promise<Guarded[]> {
  const parts: Guarded[] = [];
  const listed = PROGRAMS.filter((program) => program.status && expected.includes(program));
  for (const [part, programs] of Map.groupBy(listed, ({ status }) => status!.part)) {
    const folders = projectFolders(programs, host);
    const clients: string[] = [];
    const isBehind = expected.includes(dispatcher) && programs.some((one) => isDispatched(one, host));
    for (const client of guardedClients(host)) {
      if (await runs(client, isBehind ? [...programs, dispatcher] : programs, folders, host)) {
        clients.push(client.name);
      }
    }
    const items = programs.flatMap(({ status }) => status!.items(host));
    parts.push({ part, programs: programs.map(({ name }) => name), clients, items });
  }
  return parts.sort((a, b) => ORDER.indexOf(a.part) - ORDER.indexOf(b.part));
}
