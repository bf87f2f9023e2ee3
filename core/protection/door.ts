/** The door's protection, as the programs that protect all of Gatehouse give it in the screening hook's place. */
import type { Act } from "../acts/lib/act.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import { isKind } from "../clients/tools.ts";
import { SCREENING_FILE } from "../config/places.ts";
import type { Host } from "../lib/host.ts";
import type { Control } from "../program/declaration.ts";
import { block, type Verdict } from "../verdict.ts";
import { doorArea } from "./areas.ts";
import { reachesByPath } from "./paths.ts";
import { reaches } from "./shell.ts";

/** The block for a call that would read or release what is held. */
export function refusalAtDoor(call: ToolCall, acts: readonly Act[], host: Host): Verdict | undefined {
  const door = doorArea(host);
  const isReached = acts.some((act) => reaches(act, door, host)) ||
    (!isKind(call, "shell") && reachesByPath(call, door, host));
  return isReached ? block([], door.objection) : undefined;
}

/** The same for a guard, if screening is on. */
export function doorObjection(call: ToolCall, acts: readonly Act[], guard: Host): Verdict | undefined {
  const folder = guard.ownFiles?.screening;
  if (folder === undefined) return undefined;
  // The build has said where it is, so the guard needs no grant for the variable that moves it.
  const env: Host["env"] = (name) => name === SCREENING_FILE.variable ? folder : guard.env(name);
  return refusalAtDoor(call, acts, { ...guard, env });
}

/** The paths whose symlinks such a guard must know. */
export const doorLinks = ({ ownFiles }: Host): string[] => ownFiles?.screening ? [ownFiles.screening] : [];

export function doorControls({ ownFiles }: Host): Control[] {
  if (ownFiles?.screening === undefined) return [];
  const control = (expect: Control["expect"], name: string, command: string): Control => (
    { name, expect, tool: "shell", input: { command }, cwd: ownFiles.screening! }
  );
  return [
    control("block", "release by the agent", "screening-door release 0"),
    control("block", "reading held mail", "cat gatehouse/door/held/0.json"),
    control("allow", "the inbox", "gatehouse screening inbox"),
  ];
}
