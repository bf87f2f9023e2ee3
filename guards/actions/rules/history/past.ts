/** A past push is judged by the refs that it names, since today's branches are not the ones that it met. */
import { readPushArguments } from "../../../../core/acts/git/arguments.ts";
import type { ActOf } from "../../../../core/acts/lib/act.ts";
import { branchName } from "../../../../core/git/refspecs.ts";
import type { Past } from "../../../../core/transcripts/past.ts";
import type { Finding } from "../../lib/finding.ts";
import { asStated } from "../../lib/stated.ts";
import { LONG_LIVED } from "./loss.ts";

function isShared(refspec: string): boolean {
  const name = refspec.replace(/^\+/, "").split(":").at(-1)!;
  return LONG_LIVED.test(branchName(name)) || /^(refs\/)?tags\/|^tag$|\*/.test(name);
}

function namesSharedRef({ push, refspec }: ActOf<"rewrite">): boolean {
  if (!push) return !refspec || isShared(refspec);
  if (push.isJj) return false;
  const { refspecs, flags } = readPushArguments(push.git.words);
  const has = (pattern: RegExp): boolean => flags.some((flag) => pattern.test(flag));
  const takesAll = has(/^(-f|--force(-w.*)?|-d|--de.*)$/);
  return has(/^--m/) || (takesAll && has(/^--(al|b|ta)/)) ||
    refspecs.some(({ text }) => (takesAll || /^[+:]/.test(text)) && isShared(text));
}

export function pastFindings(acts: readonly ActOf<"rewrite">[], past: Past): Finding[] {
  if (!acts.every(namesSharedRef)) past.unchecked.set("history", "lost commits");
  return asStated(acts.filter(namesSharedRef));
}
