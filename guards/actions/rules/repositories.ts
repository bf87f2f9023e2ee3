/** A command that names no repository acts on the checkout's, which the question then names. */
import { ofKind } from "../../../core/acts/lib/act.ts";
import { shownAddress } from "../../../core/git/remotes.ts";
import type { Rule } from "../lib/finding.ts";
import { remotesAround } from "../lib/remotes.ts";
import { asStated } from "../lib/stated.ts";

export const repositories: Rule = (acts, facts) =>
  Promise.all(
    ofKind(acts, "administer").map(async (act) => {
      const [finding] = asStated([act]);
      const remotes = act.isHere ? await remotesAround(act, facts) : [];
      // The client may pick any of them.
      const own = remotes.filter(({ dir }) => dir === act.folder.text)
        .map(({ address }) => shownAddress(`https://${address}`, "/", "/"));
      if (own.length === 0) return finding;
      const others = finding.lines.filter((line) => !line.startsWith("Repository:"));
      return { ...finding, lines: [`Repository: ${[...new Set(own)].join(" or ")}`, ...others] };
    }),
  );
