/** A post on the project's own repository is everyday work. */
import { ofKind } from "../../../core/acts/lib/act.ts";
import { exists } from "../../../core/lib/files.ts";
import { printable } from "../../../core/lib/text.ts";
import type { Finding, Rule } from "../lib/finding.ts";
import { isAt, pathOf, remotesAround } from "../lib/remotes.ts";
import { asStated } from "../lib/stated.ts";

const ownerOf = (path: string): string => path.replace(/\/?[^/]*$/, "");

export const posts: Rule = async (acts, facts) => {
  const found = await Promise.all(
    ofKind(acts, "post").map(async (act): Promise<Finding[]> => {
      const { repository } = act;
      if (repository === undefined) return asStated([act]);
      if (facts.past && !exists(facts.cwd)) {
        facts.past.unchecked.set("public", "a stranger's repository");
        return [];
      }
      const remotes = await remotesAround(act, facts);
      // Whoever owns the checkout's origin is not someone else.
      const isOwn = remotes.some(({ name, address }) =>
        isAt(repository, address) ||
        (name === "origin" && isAt(`${ownerOf(repository)}/${pathOf(address).split("/").at(-1)}`, address))
      );
      const where = `Repository: ${printable(repository.replace(/\/\/[^/]*@/, "//"), 200)}`;
      return isOwn
        ? []
        : asStated([act]).map((finding) => ({ ...finding, lines: [where, ...finding.lines] }));
    }),
  );
  return found.flat();
};
