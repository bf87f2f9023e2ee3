import { ofKind } from "../../core/acts/lib/act.ts";
import { readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { pausedUntil, pausesIn, pauseStep } from "../../core/config/pause.ts";
import { DESTINATIONS_FILE } from "../../core/config/places.ts";
import type { Git } from "../../core/git/git.ts";
import type { Host } from "../../core/lib/host.ts";
import type { JsonObject } from "../../core/lib/json.ts";
import { type Caller, guardHandler, type Handler } from "../../core/program/handler.ts";
import { allow, ask, block, type Verdict } from "../../core/verdict.ts";
import { loadDestinations, NAME } from "./config.ts";

export const DEADLINE_SECONDS = 60;

export type StartGit = (host: Host) => Git;

/** The decision under this machine's files. `payload` leads to the session's history. */
export async function decideOnHost(
  call: ToolCall,
  { host, acts }: Pick<Caller, "host" | "client" | "acts">,
  _payload: JsonObject,
  _start: StartGit,
): Promise<Verdict> {
  const until = pausedUntil(NAME, pausesIn(DESTINATIONS_FILE, host), host);
  if (until) return allow([], pauseStep(until));
  const file = loadDestinations(host);
  if (file.state === "absent") return allow([], "It is not configured.");
  const recipients = ofKind(acts ?? await readCall(call, host), "send").flatMap(({ recipients }) =>
    recipients
  );
  if (recipients.length === 0) return allow([], "It goes to nobody.");
  const what = `a call to ${recipients.join(", ")}`;
  if (file.state === "broken") {
    return block([], { what, why: file.problem, next: `ask the owner to ${file.fix}.`, cause: "config" });
  }
  if (recipients.every((one) => file.value.known.includes(one))) {
    return allow([], "Every destination is known.");
  }
  return ask([], {
    what,
    why: "Nothing trustworthy has named that destination.",
    next: "ask the owner.",
    cause: "unknown_destination",
    rule: "destination",
    scope: recipients[0],
    text: `Gatehouse: allow ${what}?`,
    summary: what,
  });
}

export const destinationHandler = (start: StartGit): Handler =>
  guardHandler(NAME, DEADLINE_SECONDS, (call, caller, payload) => decideOnHost(call, caller, payload, start));
