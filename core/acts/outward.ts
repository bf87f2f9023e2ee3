import { isLocal } from "./lib/hosts.ts";
import type { Act } from "./lib/act.ts";

/** What a command asks of its own service, as `gh pr view` does, is read by nobody there. */
export const isLookup = (act: Act): boolean =>
  act.kind === "fetch" && !!act.command && !!act.isService &&
  !act.addresses.some(({ text }) => text.includes("://"));

/** Whether an act may go to someone whom the call chooses, or do through a connector what the owner must ask for. */
export function isOutward(act: Act): boolean {
  switch (act.kind) {
    case "fetch":
      return !act.isService && !isLocal(act);
    case "upload":
      return !act.isRoutine && !isLocal(act) && (!act.isService || act.repository !== undefined);
    case "send":
      return act.command !== undefined;
    case "deliver":
      return act.draft !== "writes";
    // Only the session's history shows whether a remote is still the project's own.
    case "push":
      return !act.alias && !act.isGuess;
    default:
      return act.kind === "transact";
  }
}
