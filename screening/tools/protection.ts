import { readCall } from "../../core/acts/read.ts";
import type { ToolCall } from "../../core/clients/lib/event.ts";
import { SCREENING_FILE, screeningState } from "../../core/config/places.ts";
import { type Host, locate } from "../../core/lib/host.ts";
import { mayReachScreening } from "../../core/protection/areas.ts";
import { refusalAtDoor } from "../../core/protection/door.ts";
import { ownersQuestion } from "../../core/protection/mod.ts";
import { protecting } from "../../core/protection/own_files.ts";
import type { Verdict } from "../../core/verdict.ts";

/** The objection to a call that would reach held content, or change screening's config or audit. */
export async function ownersBusiness(call: ToolCall, host: Host): Promise<Verdict | undefined> {
  if (!mayReachScreening(call, host)) return undefined;
  const paths = [locate(SCREENING_FILE, host), `${screeningState(host)}/audit`];
  const acts = await readCall(call, host);
  return refusalAtDoor(call, acts, host) ??
    ownersQuestion(call, acts, protecting(paths, [SCREENING_FILE], host));
}
