/** Work that exists nowhere else: edits, untracked files, stashes and commits. */
import { type Act, ofKind } from "../../../../core/acts/lib/act.ts";
import { hasSignOfScratch, isPrecious } from "../../../../core/acts/lib/scratch.ts";
import { realPath } from "../../../../core/lib/files.ts";
import { resolve } from "../../../../core/lib/paths.ts";
import { literal, programOf, traceOf } from "../../../../core/shell/word.ts";
import type { Finding, Rule } from "../../lib/finding.ts";
import { IN_CHECKOUT } from "./checkout.ts";
import { Earlier } from "./earlier.ts";
import { contents, files } from "./files.ts";
import { finding, leaveUnchecked, type Step, type StepOf, unlessScratch, withOneStash } from "./step.ts";
import { Unsaved } from "./unsaved.ts";

async function judge(step: Step): Promise<Finding[]> {
  const { act: { loss, git, folder, command }, unsaved, facts } = step;
  const host = (loss.of === "files" ? loss.host : undefined) ?? command?.host;
  if (host !== undefined) {
    const named = loss.of === "files"
      ? loss.targets.map(({ path }) => path)
      : loss.of === "contents"
      ? loss.landings.map(({ to }) => literal(to))
      : [git!.dir];
    const isScratch = named.every((word) => hasSignOfScratch(traceOf([word])));
    return finding(
      step,
      isScratch ? [] : [`What it would lose on ${host} cannot be seen from here.`],
    );
  }
  if (loss.of === "files") return await files(step as StepOf<"files">);
  if (loss.of === "contents") return await contents(step as StepOf<"contents">);
  const location = git!.location ?? (folder.known ? { dir: folder.text } : undefined);
  if (location === undefined) return finding(step, unlessScratch([folder], unsaved));
  if (facts.past) {
    if (!unsaved.isTemporary(realPath(resolve(location.dir)))) leaveUnchecked(facts);
    return [];
  }
  const { repository } = await facts.git().inspect(location);
  if (repository?.root === undefined || unsaved.isTemporary(repository.root)) return [];
  return await IN_CHECKOUT[loss.of](step as never, { location, repository, root: repository.root });
}

export const work: Rule = async (acts, facts, all: readonly Act[]) => {
  const [unsaved, discards] = [new Unsaved(facts), ofKind(acts, "discard")];
  const found: Finding[] = [];
  for (const act of discards) {
    const dropsCommits = discards.some(({ command, loss }) =>
      command === act.command && loss.of === "commits"
    );
    const isRefilled = (path: string): boolean =>
      !isPrecious(path, unsaved.home) &&
      ofKind(all.slice(all.indexOf(act)), "write").some(({ command, targets }) =>
        command?.reading === act.command?.reading && /^(tee)?$/.test(programOf(command?.words[0])) &&
        targets.some(({ real }) => real === path)
      );
    found.push(
      ...await judge({ act, earlier: new Earlier(act, all), unsaved, facts, dropsCommits, isRefilled }),
    );
  }
  return withOneStash(found);
};
