/** What a step of git's loses from its checkout. */
import type { Loss } from "../../../../core/acts/lib/losses.ts";
import type { Location, Repository, Stash } from "../../../../core/git/reader/protocol.ts";
import { linkInfo, realPath } from "../../../../core/lib/files.ts";
import { isInside, resolve } from "../../../../core/lib/paths.ts";
import { literal, traceOf, type Word } from "../../../../core/shell/word.ts";
import type { Finding } from "../../lib/finding.ts";
import { submodulesOf } from "./disk.ts";
import { placeOf } from "./earlier.ts";
import { aboutFiles, finding, type Step, type StepOf } from "./step.ts";
import { commitsLine, unknownLine } from "./words.ts";

interface Checkout {
  readonly location: Location;
  readonly repository: Repository;
  readonly root: string;
}

/** A pathspec that is not known may be any. */
const pathspecs = (paths: readonly Word[]): string[] =>
  paths.some(({ known, text }) => !known && /[$`]/.test(text)) ? [] : paths.map(({ text }) => text);

const EVERY_NEW_FILE = { withFolders: true, withCheckouts: false, ignored: "kept", spared: [] } as const;

const DAY_MS = 86_400_000;

const stashLine = ({ subject, time, commit }: Stash): string =>
  `"${subject}", of ${new Date(time).toISOString().slice(0, 10)} (${commit.slice(0, 7)})`;

/** The stash or the commits that the line has turned into edits, which today's files do not show. */
async function undone(step: StepOf<"edits">, checkout: Checkout): Promise<string[]> {
  const { act: { loss: { paths } }, earlier: { undone: { stash, to } }, facts } = step;
  if (pathspecs(paths).length > 0 && !paths.some(({ text }) => /^(\.|:\/|\*)$/.test(text))) return [];
  const popped = stash === undefined
    ? undefined
    : (await facts.git().ask("stashes", checkout.location))[stash || 0];
  // `git reset NAME` may name a file.
  const isCommit = to && !(to.known && linkInfo(resolve(checkout.location.dir, to.text)));
  return [
    ...popped ? [`The stash ${stashLine(popped)}`] : [],
    ...isCommit ? await commitLines(step, { branches: [literal("HEAD")], to }, checkout) : [],
  ];
}

async function edits(step: StepOf<"edits">, checkout: Checkout): Promise<Finding[]> {
  const { act: { loss: { paths, withStaged, settles } }, earlier, unsaved } = step;
  const { location, root } = checkout;
  const [edited, untracked, more] = await Promise.all([
    unsaved.edits(location, root, pathspecs(paths), withStaged || earlier.hasUnstaged, settles),
    withStaged ? unsaved.cleaned(location, root, pathspecs(paths), EVERY_NEW_FILE) : [],
    undone(step, checkout),
  ]);
  // A file that the line has moved out of git's reach keeps its edits.
  const reach = paths.length > 0 && paths.every(({ known, text }) => known && !/^:|[*?[]/.test(text))
    ? paths.map(({ text }) => realPath(resolve(location.dir, text)))
    : [root];
  const { away } = earlier.moved(reach.map((real) => ({ real })));
  const left = edited.filter(({ path, losesStaged }) =>
    losesStaged || !away.some((one) => isInside(path, one))
  );
  return await aboutFiles(step, [...left, ...untracked.filter((file) => earlier.mayBeStaged(file))], more);
}

async function submodules(step: StepOf<"submodules">, { location, root }: Checkout): Promise<Finding[]> {
  const { act: { loss: { paths, withNew } }, unsaved } = step;
  const named = paths.every(({ known }) => known)
    ? paths.map(({ text }) => resolve(realPath(location.dir), text))
    : [];
  const lost = submodulesOf(root).filter((one) =>
    named.length === 0 || named.some((path) => isInside(one, path))
  )
    .map((one) => unsaved.inSubmodule(one, withNew));
  return await aboutFiles(step, (await Promise.all(lost)).flat());
}

async function untracked(step: StepOf<"untracked">, { location, root }: Checkout): Promise<Finding[]> {
  const { act: { loss }, earlier, unsaved } = step;
  const lost = await unsaved.cleaned(location, root, pathspecs(loss.paths), loss);
  return await aboutFiles(step, lost.filter((file) => !earlier.isStaged(file)));
}

async function stash(step: StepOf<"stash">, { location, root }: Checkout): Promise<Finding[]> {
  const { act: { loss: { which, olderThanDays } }, earlier, unsaved, facts } = step;
  const index = which && placeOf(which);
  if (which && index === earlier.applied) return [];
  const isOne = [index, ...earlier.unlisted].every(Number.isInteger);
  // A stash that the line makes takes the first place, and holds today's edits, if there are any.
  const today = earlier.stashed.length === 0 ? [] : [
    ...await unsaved.edits(location, root, [], true),
    ...await unsaved.cleaned(location, root, [], EVERY_NEW_FILE),
  ].filter((file) => earlier.stashed.some((covers) => covers(file)));
  const made = today.length > 0 ? earlier.stashed.length : 0;
  const stored = earlier.unlisted.filter(Number.isInteger).reduce(
    (rest, place) => rest.toSpliced(place, 1),
    await facts.git().ask("stashes", location),
  );
  const isOld = ({ time }: Stash): boolean => !olderThanDays || time < Date.now() - olderThanDays * DAY_MS;
  const lines = stored.filter((one, at) => !one.isApplied && isOld(one) && (!isOne || at + made === index))
    .map(stashLine);
  return await aboutFiles(step, !isOne || index! < made ? today : [], lines);
}

async function commitLines(
  { earlier, facts }: Step,
  { branches, to }: Omit<Extract<Loss, { of: "commits" }>, "of">,
  { repository }: Checkout,
): Promise<string[]> {
  const current = earlier.branch?.name ?? repository.branch ?? "HEAD";
  // What `git branch --merged` lists is merged.
  const open = branches.filter((word) => !word.known && !/--merged/.test(traceOf([word])));
  const named = branches.filter(({ known }) => known).map(({ text }) => text === "HEAD" ? current : text);
  const gone = [...named, ...earlier.deleted.filter((name) => /^[^-$`]/.test(name))];
  const start = to?.known ? [to.text.replace(/^(HEAD|@)(?![\w/])/, current)] : [];
  const held = [...earlier.held, ...start].filter((name) => name !== "" && name[0] !== "-");
  const lines: string[] = [];
  // One at a time, so that the deadline ends a long list.
  for (const name of named) {
    const tip = name === "HEAD" ? name : `refs/heads/${name}`;
    const lost = await facts.git().ask("unsavedCommits", { gitDir: repository.gitDir, tip, gone, held });
    lines.push(...commitsLine(lost, `only on ${name}`));
  }
  const mayLose = open.length > 0 &&
    (await facts.git().ask("unsavedCommits", { gitDir: repository.gitDir })).count > 0;
  return [...lines, ...mayLose ? open.map(unknownLine) : []];
}

const commits = async (step: StepOf<"commits">, checkout: Checkout): Promise<Finding[]> =>
  finding(step, await commitLines(step, step.act.loss, checkout));

const WHERE_KEPT = {
  unpushed: "on no remote",
  "in reflogs": "only in the reflog",
  unreachable: "on no branch",
};

async function records(step: StepOf<"records">, { repository: { gitDir } }: Checkout): Promise<Finding[]> {
  const { act: { loss: { kept } }, facts } = step;
  const lost =
    await (kept === "unpushed"
      ? facts.git().ask("unsavedCommits", { gitDir })
      : facts.git().ask("orphanedCommits", { gitDir, isUnreachable: kept === "unreachable" }));
  return finding(step, commitsLine(lost, WHERE_KEPT[kept]));
}

export const IN_CHECKOUT = { edits, submodules, untracked, stash, commits, records };
