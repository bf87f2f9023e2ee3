/** A project's own settings can turn off the hooks in the owner's. */
import { endingIn } from "../lib/wildcards.ts";
import { CLIENTS } from "./mod.ts";

/** How the path of each such file ends, and whose it is. */
export const PROJECT_SETTINGS: readonly { readonly path: string; readonly client: string }[] = CLIENTS
  .flatMap((
    { name, settings: { overrides } },
  ) => [...overrides?.files ?? [], ...overrides?.sharedFiles ?? []].map((path) => ({ path, client: name })));

const ANY = new RegExp(PROJECT_SETTINGS.map(({ path }) => endingIn(path).source).join("|"), "i");

export const isProjectSettings = (path: string): boolean => ANY.test(path);
