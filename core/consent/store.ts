/** The requests on disk, a file each. A write replaces a whole file, so reading needs no lock. */
import { requestsFolder } from "../config/places.ts";
import { unlessAbsent } from "../lib/errors.ts";
import { mayRead, withLock } from "../lib/files.ts";
import type { HomeAccess, Host } from "../lib/host.ts";
import { readRecord, recordFiles, writeRecord } from "../lib/records.ts";
import { isCurrent, type Request } from "./request.ts";

export interface Store {
  readonly requests: readonly Request[];
  save(request: Request): void;
  remove(request: Request): void;
}

/** A program that may not read them has no yes to spend and no answer to hear. */
export function readRequests(host: HomeAccess): Request[] {
  const folder = requestsFolder(host);
  return mayRead(folder, host) ? recordFiles(folder).map(readRecord).filter(isCurrent) : [];
}

/** Outside {@link withStore}, only for a request that another lock keeps to one writer. */
export function saveRequest(request: Request, host: Pick<Host, "home">): void {
  writeRecord(`${requestsFolder(host)}/${request.id}.json`, request);
}

/** Runs `work` while no other program can change a request. */
export async function withStore<T>(host: HomeAccess, work: (store: Store) => T | Promise<T>): Promise<T> {
  const folder = requestsFolder(host);
  const remove = (path: string): void => unlessAbsent(() => Deno.removeSync(path));
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  return await withLock(`${folder}/.lock`, () => {
    recordFiles(folder).filter((path) => !isCurrent(readRecord(path))).forEach(remove);
    return work({
      requests: readRequests(host),
      save: (request) => saveRequest(request, host),
      remove: ({ id }) => remove(`${folder}/${id}.json`),
    });
  });
}
