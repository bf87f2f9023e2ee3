/** Work that exists nowhere else: edits, untracked files, stashes and commits. */
import { type Act, type ActOf, ofKind } from "../../../../core/acts/lib/act.ts";
import type { Loss } from "../../../../core/acts/lib/losses.ts";
import type { Location, Repository, Stash } from "../../../../core/git/reader/protocol.ts";
import { linkInfo, realPath } from "../../../../core/lib/files.ts";
import { isInside, resolve } from "../../../../core/lib/paths.ts";
import { counted } from "../../../../core/lib/text.ts";
import { literal, originOf, traceOf, type Word } from "../../../../core/shell/word.ts";
import type { Facts, Finding, Rule } from "../../lib/finding.ts";
import { pathsOf, picked, submodulesOf } from "./disk.ts";
import { Earlier, placeOf } from "./earlier.ts";
import { comesFromScratch, hasSignOfScratch, isNamedAsScratch } from "../../../../core/acts/lib/scratch.ts";
import { type Lost, MAX_LISTED, Unsaved } from "./unsaved.ts";
import { fileLines, unknownLine } from "./words.ts";

/** One step, and all that is known by the time that it runs. */
interface Step {
  readonly act: ActOf<"discard">;
  readonly earlier: Earlier;
  readonly unsaved: Unsaved;
  readonly facts: Facts;
  /** Whether the same command also moves the branch, as `git reset --hard HEAD~1` does. */
  readonly dropsCommits: boolean;
}

type StepOf<Of> = Step & { readonly act: { readonly loss: Extract<Loss, { of: Of }> } };

interface Checkout {
  readonly location: Location;
  readonly repository: Repository;
  readonly root: string;
}

const SAFER: Readonly<Record<Loss["of"], string>> = {
  files: "leave those files, or move them to a folder outside the project and tell the owner where",
  edits: "save the edits with `git stash`, run this again, and tell the owner of the stash",
  submodules:
    "save that work with `git stash -u` inside the submodule, run this again, and tell the owner of the stash",
  untracked:
    "save the files with `git stash -u`, which also clears them away, and tell the owner of the stash",
  stash: "keep the stash, which is in nobody's way",
  commits: "keep the commits under another name with `git branch NAME COMMIT`, and run this again",
};

const finding = ({ act }: Step, lines: string[], more: Partial<Finding> = {}): Finding[] =>
  lines.length > 0 ? [{ act, does: act.does, lines, safer: SAFER[act.loss.of], ...more }] : [];

/** A stash takes no ignored file, and a whole checkout or home is not for the agent to move. */
function saferFor(of: Loss["of"], lost: readonly Lost[]): string | undefined {
  if (lost.some(({ kind }) => kind === "note")) return undefined;
  return SAFER[lost.some(({ isIgnored }) => isIgnored) ? "files" : of];
}

/** Today's files say nothing of what a past call lost. */
const leaveUnchecked = ({ past }: Facts): void => void past!.unchecked.set("work", "lost work");

async function aboutFiles(step: Step, all: readonly Lost[], more: string[] = []): Promise<Finding[]> {
  const { earlier, facts, unsaved, dropsCommits, act } = step;
  const keepsRepository = !all.some(({ kind }) => kind === "note");
  const spares = {
    commits: keepsRepository && !dropsCommits,
    stashes: keepsRepository && act.loss.of !== "stash",
  };
  const unkept = all.filter((file) => !earlier.hasSaved(file, spares)).slice(0, MAX_LISTED);
  // A list that was cut short may leave out a file of the owner's.
  const made = all.length >= MAX_LISTED ? [] : await facts.madeInSession(
    unkept.filter(({ kind }) => kind !== "edited").map(({ path }) => path),
  );
  const lost = unkept.filter(({ path, kind }) => kind === "edited" || !made.includes(path));
  const covers = lost.map(({ path }) => [path, linkInfo(path)?.size, linkInfo(path)?.mtime]);
  const base = act.folder.known ? realPath(resolve(act.folder.text)) : facts.cwd;
  return finding(step, [...fileLines(lost, base, unsaved.home), ...more], {
    covers,
    safer: saferFor(act.loss.of, lost),
  });
}

/** A line for each path that is not known and gives no sign of being scratch. The folder that it starts in is no sign. */
function unlessScratch(words: readonly Word[], unsaved: Unsaved): string[] {
  return words.flatMap((word) => {
    const cut = word.text.lastIndexOf("/", word.text.search(/[$`*]|$/)) + 1;
    const [start, text] = [word.text.slice(0, cut), word.text.slice(cut)];
    const isScratch = comesFromScratch(text) ||
      comesFromScratch(originOf([word]).replaceAll(unsaved.home, "")) ||
      (cut > 0 && unsaved.isTemporary(resolve(start, "_")));
    return isScratch && !/\/\.\.(\/|$)/.test(text) ? [] : unknownLine({ ...word, text });
  });
}

async function files(step: StepOf<"files">): Promise<Finding[]> {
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
  const lost = (await unsaved.removed([...paths, ...into])).filter(({ path }) =>
    !away.some((one) => isInside(path, one))
  );
  return await aboutFiles(step, lost, unknown);
}

/** A pathspec that is not known may be any. */
const pathspecs = (paths: readonly Word[]): string[] =>
  paths.some(({ known, text }) => !known && /[$`]/.test(text)) ? [] : paths.map(({ text }) => text);

const EVERY_NEW_FILE = { withFolders: true, withCheckouts: false, ignored: "kept", spared: [] } as const;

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
  return await aboutFiles(step, [...edited, ...untracked.filter((file) => earlier.mayBeStaged(file))], more);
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
  const { act: { loss: { which } }, earlier, unsaved, facts } = step;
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
  const lines = stored.filter((one, at) => !one.isApplied && (!isOne || at + made === index)).map(stashLine);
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
    if (lost.count === 0) continue;
    const subjects = lost.subjects.map((subject) => `"${subject}"`).join(", ");
    lines.push(`${counted(lost.count, "commit")} only on ${name} (${lost.newest!.slice(0, 7)}): ${subjects}`);
  }
  const mayLose = open.length > 0 &&
    (await facts.git().ask("unsavedCommits", { gitDir: repository.gitDir })).count > 0;
  return [...lines, ...mayLose ? open.map(unknownLine) : []];
}

const commits = async (step: StepOf<"commits">, checkout: Checkout): Promise<Finding[]> =>
  finding(step, await commitLines(step, step.act.loss, checkout));

const IN_CHECKOUT = { edits, submodules, untracked, stash, commits };

async function judge(step: Step): Promise<Finding[]> {
  const { act: { loss, git, folder, command }, unsaved, facts } = step;
  if (command?.host !== undefined) {
    const named = loss.of === "files" ? loss.targets.map(({ path }) => path) : [git!.dir];
    const isScratch = named.every((word) => hasSignOfScratch(traceOf([word])));
    return finding(
      step,
      isScratch ? [] : [`What it would lose on ${command.host} cannot be seen from here.`],
    );
  }
  if (loss.of === "files") return await files(step as StepOf<"files">);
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
    found.push(...await judge({ act, earlier: new Earlier(act, all), unsaved, facts, dropsCommits }));
  }
  return found;
};
