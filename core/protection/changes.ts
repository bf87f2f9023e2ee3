/** What an agent may do to an installed Gatehouse only if its owner says yes. */
import { ask, type Verdict } from "../verdict.ts";

/** One such act. */
export interface ProtectedChange {
  /** In words that follow "The agent wants to". */
  readonly act: string;
  /** What it would mean, as a sentence. */
  readonly effect: string;
  /** A way to do the harmless thing that may have been meant. */
  readonly instead?: string;
}

/** Clients show about nine short lines of a question. */
const MAX_LISTED = 3;

/** The question for the owner, and the block for a client that cannot put one. A yes covers them all. */
export function questionAbout(all: readonly ProtectedChange[]): Verdict {
  const changes = [...new Map(all.map((change) => [change.act, change])).values()];
  const [{ act, effect, instead }] = changes;
  const others = changes.slice(1, MAX_LISTED).map(({ act }) => `It also wants to ${act}.`);
  if (changes.length > MAX_LISTED) others.push(`The call makes ${changes.length} such changes in all.`);
  const lines = [
    `Gatehouse: the agent wants to ${act}.`,
    effect,
    ...others,
    "Say yes only if you asked for this.",
  ];
  return ask([], {
    rule: "protected",
    scope: act,
    text: lines.join("\n"),
    summary: `one call that would ${act}`,
    cause: "protected",
    what: `a call that would ${act}`,
    why: `${effect} Only the owner decides that.`,
    next: `tell the owner what you want changed and why, so that they can do it in their own terminal.${
      instead ? ` ${instead}` : ""
    }`,
  });
}
