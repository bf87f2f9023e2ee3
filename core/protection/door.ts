/** What a guard that keeps agents from held content says, and needs of its build. */
import { type Host, sibling } from "../lib/host.ts";
import type { Control } from "../program/declaration.ts";
import { block, type Verdict } from "../verdict.ts";

export const refusalAtDoor = (host: Pick<Host, "self">): Verdict =>
  block([], {
    what: "a call that would read or release what screening has held",
    why: "Held content is for the owner to review before an agent sees it.",
    next: `ask the owner to run \`gatehouse contacts review\` in their own terminal. \`${
      sibling("screening", host)
    } inbox\` gives you what they release.`,
    cause: "protected",
  });

/** The paths whose symlinks such a guard must know. */
export const doorLinks = ({ ownFiles }: Pick<Host, "ownFiles">): string[] =>
  ownFiles?.screening ? [ownFiles.screening] : [];

export function doorControls({ ownFiles }: Pick<Host, "ownFiles">): Control[] {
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
