/** What a step loses by deleting or overwriting files. */
import { hasSignOfScratch, isNamedAsScratch } from "../../../../core/acts/lib/scratch.ts";
import { linkInfo, realPath } from "../../../../core/lib/files.ts";
import { isInside, resolve } from "../../../../core/lib/paths.ts";
import type { Finding } from "../../lib/finding.ts";
import { pathsOf, picked } from "./disk.ts";
import { hasBackup, isExcluded, takenBy } from "./overwritten.ts";
import { aboutFiles, finding, leaveUnchecked, type StepOf, unlessScratch } from "./step.ts";
import { type Lost, MAX_LISTED } from "./unsaved.ts";

export async function files(step: StepOf<"files">): Promise<Finding[]> {
  const { act: { loss: { targets, filter, isRecursive } }, earlier, unsaved, facts } = step;
  const { into, away } = earlier.moved(targets);
  const { open = [], placed = [] } = Object.groupBy(
    targets,
    ({ mayBeAnywhere, real, rest }) =>
      mayBeAnywhere || (real === "/" && /^[$`]/.test(rest ?? "")) ? "open" : "placed",
  );
  // A variable in a temporary folder is not taken for the checkout that may be there too.
  const lasting = placed.filter(({ real, rest }) =>
    !unsaved.isTemporary(/[$`]/.test(rest ?? "") ? resolve(real, "_") : real)
  );
  const isLitterOnly = filter && filter.names.length > 0 && filter.names.every(hasSignOfScratch);
  const unknown = isLitterOnly ? [] : unlessScratch(open.map(({ path }) => path), unsaved);
  if (facts.past) {
    const isHome = isRecursive && !filter &&
      lasting.some(({ real, rest }) => (rest ?? "*") === "*" && isInside(unsaved.home, real));
    const mayBeWork = !isLitterOnly && filter?.type !== "empty" &&
      lasting.some((target) => !isNamedAsScratch(target, realPath(facts.cwd), unsaved.home));
    if (mayBeWork) leaveUnchecked(facts);
    return finding(step, [...isHome ? ["Your whole home folder."] : [], ...unknown]);
  }
  const named = lasting.flatMap(pathsOf);
  const paths = filter
    ? named.flatMap((root) => picked(root, filter, isRecursive))
    : named.filter((path) => isRecursive || !linkInfo(path)!.isDirectory);
  const all = await unsaved.removed([...paths, ...into]);
  const isRewritten = ({ path, kind }: Lost): boolean =>
    all.length < MAX_LISTED && kind !== "note" && step.isRefilled(path);
  const lost = all.filter((file) => !away.some((one) => isInside(file.path, one)) && !isRewritten(file));
  return await aboutFiles(step, lost, unknown);
}

export async function contents(step: StepOf<"contents">): Promise<Finding[]> {
  const { act: { loss }, earlier, unsaved, facts } = step;
  if (facts.past) {
    leaveUnchecked(facts);
    return [];
  }
  const { away } = earlier.moved([]);
  const taken = takenBy(loss).filter(({ path }) =>
    !away.some((one) => isInside(path, one)) &&
    !(loss.empties && step.isRefilled(path))
  );
  const byPath = new Map(taken.map((one) => [one.path, one]));
  const sparing = loss.landings.filter(({ onlyEdits }) => onlyEdits || loss.spared?.length);
  const all = (await unsaved.removed([...byPath.keys()])).filter(({ path, kind }) =>
    !sparing.some(({ to, onlyEdits }) =>
      isInside(path, to) && ((onlyEdits && kind !== "edited") || isExcluded(path, to, loss.spared ?? []))
    )
  );
  const replaced = all.length >= MAX_LISTED ? [] : all.flatMap(({ path }) => byPath.get(path) ?? []);
  const [drafts, copies] = await Promise.all([
    facts.madeInSession(replaced.flatMap(({ from }) => from ?? [])),
    facts.copiedInSession(replaced.map(({ path }) => path)),
  ]);
  const kept = replaced.filter(({ path, from }) =>
    drafts.includes(from!) || copies.includes(path) || (!loss.deletes && hasBackup(path))
  );
  return await aboutFiles(step, all.filter(({ path }) => !kept.includes(byPath.get(path)!)));
}
