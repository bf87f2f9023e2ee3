/** A project's own settings can turn off the hooks in the owner's. */
import { hasEnding } from "../lib/wildcards.ts";
import { CLIENTS } from "./mod.ts";

/** How the path of each such file ends, and whose it is. */
export const PROJECT_SETTINGS: readonly { readonly path: string; readonly client: string }[] = CLIENTS
  .flatMap((
    { name, settings: { overrides } },
  ) => [...overrides?.files ?? [], ...overrides?.sharedFiles ?? []].map((path) => ({ path, client: name })));

export function isProjectSettings(path: string): boolean {
  const lower = path.toLowerCase();
  return PROJECT_SETTINGS.some((one) => hasEnding(lower, one.path));
}
