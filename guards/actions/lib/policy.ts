import type { Group } from "../../../core/acts/lib/groups.ts";

export type Stance = "ask" | "block";

/** A command or tool that the owner or a project has listed. */
export interface ListedRule {
  readonly id: string;
  readonly command?: string;
  readonly tool?: string;
  /** The folder in which it holds, resolved. */
  readonly folder?: string;
  readonly action: Stance;
  readonly why?: string;
  readonly matches?: readonly string[];
  readonly passes?: readonly string[];
}

/** What one file of rules says. */
export interface Policy {
  readonly path: string;
  /** For a project's file: the checkout to which it is confined. */
  readonly root?: string;
  /** A group that is off is left out. */
  readonly groups: Readonly<Partial<Record<Group, Stance>>>;
  readonly rules: readonly ListedRule[];
  /** Set if the file cannot be read as it is. The rest is then the most that it may have meant. */
  readonly mistake?: { readonly problem: string; readonly fix: string };
  /** Keys that nothing reads, and that are no slip for a known one. */
  readonly warnings?: readonly string[];
}

export const isEmpty = ({ groups, rules }: Policy): boolean =>
  Object.keys(groups).length + rules.length === 0;
