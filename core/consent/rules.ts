/** Keeps an agent from answering in the owner's place. */
import { type Act, ofKind } from "../acts/lib/act.ts";
import type { HomeAccess } from "../lib/host.ts";
import { block, type Verdict } from "../verdict.ts";
import { canGetCode, hasLiveCode } from "./code.ts";
import { readRequests } from "./store.ts";

/** A prompt that an agent sends looks like the owner's, so none may be sent while one could approve. */
export function promptObjection(acts: readonly Act[], host: HomeAccess): Verdict | undefined {
  const isDue = ofKind(acts, "prompt").length > 0 &&
    readRequests(host).some((one) => one.code ? hasLiveCode(one) : canGetCode(one));
  if (!isDue) return undefined;
  return block([], {
    what: "a command that sends a session a prompt",
    why: "A request is waiting for a code that only the owner may type.",
    next: "end your turn, and let the owner answer. Send the prompt after that.",
    cause: "code_pending",
  });
}
