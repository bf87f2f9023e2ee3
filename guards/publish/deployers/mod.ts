/** The publishes among a line's acts. */
import { type Act, type ActOf, chainOf, ofKind, type Run } from "../../../core/acts/lib/act.ts";
import { readPushArguments } from "../../../core/acts/git/arguments.ts";
import { LimitError } from "../../../core/lib/errors.ts";
import { resolve } from "../../../core/lib/paths.ts";
import type { PublishConfig } from "../config/read.ts";
import { PUBLISHING } from "../lib/concerns.ts";
import type { FileFacts, SiteFacts } from "../lib/facts.ts";
import { forgePublish } from "./forge/target.ts";
import { pushPublish } from "./git_push/target.ts";
import { deployPublish } from "./hosts.ts";
import { mistakenSite } from "./lib/lost_sites.ts";
import { typedOf } from "./lib/typed.ts";
import type { Publish, Unclear } from "../lib/publish.ts";
import { cloudflarePublish } from "./pages.ts";

const MAX_PUBLISHES = 1000;

export interface Publishes {
  readonly publishes: readonly Publish[];
  /** Whether a command is inside a listed one, which an approval covers whole. */
  isInListed(command: Run | undefined): boolean;
}

const isGuess = (act: Act): boolean => act.kind === "deploy" && act.isGuess === true;

/** Set if a push or a deploy seems to be of a site that is not at its configured path. */
async function mistakenIn(act: ActOf<"push" | "deploy">, facts: SiteFacts): Promise<Unclear | undefined> {
  if (act.kind === "push") {
    const { changesNothing, destination } = readPushArguments(act.git.words);
    return changesNothing || !act.folder.known
      ? undefined
      : await mistakenSite(resolve(act.folder.text), facts, { remote: destination?.text });
  }
  for (const { known, text } of [act.folder, ...act.files.slice(0, 1)]) {
    const mistaken = known && await mistakenSite(resolve(text), facts);
    if (mistaken) return mistaken;
  }
}

async function publishOf(
  act: Act,
  cwd: string,
  gatesWorkers: boolean,
  facts: SiteFacts & FileFacts,
): Promise<Publish | undefined> {
  const mistaken = (act.kind === "push" || act.kind === "deploy") && await mistakenIn(act, facts);
  if (mistaken) {
    const { command, moves } = act;
    const target = (): Promise<Unclear> => Promise.resolve(mistaken);
    return {
      command: command!,
      moves,
      ...typedOf(command!, "secret" in act ? act.secret : undefined),
      example: "",
      target,
    };
  }
  if (act.kind === "push") return pushPublish(act, facts);
  if (act.kind === "deploy") return await deployPublish(act, cwd, facts);
  if (act.kind === "forge") return forgePublish(act, facts);
  if (act.kind === "pages" || (act.kind === "worker" && gatesWorkers)) {
    return cloudflarePublish(act, facts);
  }
}

/** A listed command stands for the publishes of its site among those that it starts. */
async function withInner(listed: Publish, inner: readonly Publish[]): Promise<Publish[]> {
  const target = await listed.target();
  if (!("deployment" in target)) return [...inner, listed];
  const kept: Publish[] = [];
  let isKnownAlready = false;
  for (const one of inner) {
    const its = await one.target();
    // Listing `git push` must not lift the rules for a push.
    const isItself = one.command.via.length === listed.command.via.length && !("harmless" in its);
    isKnownAlready ||= isItself;
    const isApart = "ownerOnly" in its ||
      ("deployment" in its && its.deployment.recordKey !== target.deployment.recordKey);
    if (isItself || isApart) kept.push(one);
  }
  return isKnownAlready ? kept : [listed, ...kept];
}

/** `cwd` is where the line starts. */
export async function publishesIn(
  acts: readonly Act[],
  cwd: string,
  { gatesWorkers }: Pick<PublishConfig, "gatesWorkers">,
  facts: SiteFacts & FileFacts,
): Promise<Publishes> {
  const all = ofKind(acts, ...PUBLISHING).filter(({ command }) => command) as Act[];
  if (all.length > MAX_PUBLISHES) {
    throw new LimitError(
      `the command has more pushes and deploys than the limit of ${MAX_PUBLISHES}; split it up`,
    );
  }
  const outer: Publish[] = [];
  /** What each listed command starts, by its id. */
  const inner = new Map<number, Publish[]>();
  const listedAround = (command: Run | undefined): Run | undefined =>
    chainOf(command).find(({ id }) => inner.has(id));
  // One at a time, since each may start git.
  for (const act of all.filter((act) => !isGuess(act))) {
    const around = listedAround(act.command);
    const isListed = act.kind === "deploy" && act.listedAs !== undefined;
    const publish = around && isListed ? undefined : await publishOf(act, cwd, gatesWorkers, facts);
    if (publish) (around ? inner.get(around.id)! : outer).push(publish);
    if (publish && isListed) inner.set(publish.command.id, []);
  }
  const publishes: Publish[] = [];
  for (const one of outer) {
    publishes.push(...inner.has(one.command.id) ? await withInner(one, inner.get(one.command.id)!) : [one]);
  }
  // One question covers a whole script, so a guess adds nothing to a publish that is known in it.
  const asked = new Set<number>();
  const rootOf = (command?: Run): number => chainOf(command)[0].id;
  const guesses = all.filter((act) => isGuess(act) && !listedAround(act.command));
  for (const one of guesses.length > 0 ? publishes : []) {
    if (!("harmless" in await one.target())) asked.add(rootOf(one.command));
  }
  for (const act of guesses) {
    const publish = !asked.has(rootOf(act.command)) && await publishOf(act, cwd, gatesWorkers, facts);
    if (!publish) continue;
    publishes.push(publish);
    asked.add(rootOf(act.command));
  }
  return { publishes, isInListed: (command) => listedAround(command) !== undefined };
}
