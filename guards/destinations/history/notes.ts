/** What each step of a session adds to its index. */
import { MAY_SET_REMOTE, remotesSetBy } from "../../../core/acts/git/set_remotes.ts";
import { ofKind } from "../../../core/acts/lib/act.ts";
import { readCall } from "../../../core/acts/read.ts";
import { callsIn } from "../../../core/acts/tools/mod.ts";
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { clientFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { isKind } from "../../../core/clients/tools.ts";
import { Refusal, unlessRefused } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import { stringsIn } from "../../../core/lib/json.ts";
import { basename, isInside } from "../../../core/lib/paths.ts";
import { literal } from "../../../core/shell/word.ts";
import type { PromptStep, ResultStep, Step } from "../../../core/transcripts/steps.ts";
import { addressKey, idOf, partyOf, placeOf, plainHost } from "../lib/destination.ts";
import { instructionFiles } from "../lib/instructions.ts";
import { chunksIn, destinationsIn, linksIn, partiesIn, typedIn } from "../lib/mentions.ts";
import { effectsAskedIn } from "../lib/requests.ts";
import { listedIn, listingOf, namedInCall } from "./directory.ts";

/** The kinds of fact in an index. Each is about one key, or about the whole session. */
export type Fact =
  /** A prompt has this destination or word, this exact text, or a word for this kind of act. */
  | "typed"
  | "spelled"
  | "asked"
  /** A directory has this destination. The note is {@link BY_AGENT} if the agent put it there. */
  | "listed"
  /** Where a destination first appeared. */
  | "seen"
  /** A result had this whole address, unless the agent wrote it first, or any address on this host. */
  | "linked"
  | "named"
  /** The agent has put an address on this host together from variables. */
  | "built"
  /** The agent gave git this remote, or with no key one that cannot be told. */
  | "remote"
  | "cloned"
  /** Whether something has been read, a coding tool used, or an instruction file changed. */
  | "read"
  | "coding"
  | "instructed"
  /** The agent has written to a transcript, so a prompt or a result there may be its own work. */
  | "forged";

export type Note = (fact: Fact, key?: string, note?: string) => void;

export const BY_AGENT = "(agent)";
export const IN_BRIEF = "(brief)";
export const ATTACHED = "(attached)";

/** Names are looked for only this far into a connector's result. They only tell the owner where one came from. */
const NAMES_WITHIN = 20_000;
const NAME = /(?<![\p{L}\d])(?:[#@][\w.-]*\w|\p{Lu}[\p{L}\d_]+(?: \p{Lu}\p{Ll}+)?)/gu;

export const isCoding = (call: ToolCall): boolean =>
  (["shell", "edit", "read", "fetch"] as const).some((kind) => isKind(call, kind)) &&
  call.readings.every(({ server }) => server === undefined);

function notePrompt({ text, isOwners }: PromptStep, note: Note): void {
  if (!isOwners) return destinationsIn(text).forEach((key) => note("seen", key, IN_BRIEF));
  for (const key of typedIn(text)) note("typed", key);
  for (const chunk of chunksIn(text)) note("spelled", chunk);
  for (const effect of effectsAskedIn(text)) note("asked", effect);
}

async function noteCall(call: ToolCall, host: Host, note: Note): Promise<void> {
  const text = stringsIn(call.input).join("\n");
  const expands = isKind(call, "shell") && /[$`]/.test(text);
  for (const link of linksIn(text)) {
    note("linked", addressKey(link), BY_AGENT);
    // A command that has a bare host and a variable may print an address made of both.
    if (/[${]|%s/.test(link) || (expands && !link.includes("://"))) {
      note("built", plainHost(literal(link.replace(/[${].*/s, ""))));
    }
  }
  if (isCoding(call)) note("coding");
  const files = instructionFiles(host);
  const namesFile = text.includes(".jsonl") || files.some((path) => text.includes(basename(path)));
  if (!MAY_SET_REMOTE.test(text) && !namesFile) return;
  // What was too much to read then was blocked, and so changed nothing.
  const acts = await readCall(call, host).catch((error) =>
    error instanceof Refusal ? [] : Promise.reject(error)
  );
  for (const { address, isClone } of remotesSetBy(acts)) {
    const { kind, key } = placeOf(address);
    note(isClone ? "cloned" : "remote", kind === "open" ? "" : key);
  }
  const targets = ofKind(acts, "write").flatMap(({ targets }) => targets);
  if (targets.some(({ path }) => files.includes(path.text))) note("instructed");
  const folders = clientFiles(CLIENTS, "transcripts", host);
  const isTranscript = (path: string): boolean =>
    path.endsWith(".jsonl") && folders.some((one) => isInside(path, one));
  if (targets.some(({ path }) => isTranscript(path.text))) note("forged");
}

function noteDirectory(text: string, outer: ToolCall, note: Note): void {
  const calls = unlessRefused(() => callsIn(outer)) ?? [];
  // The result of several tools at once does not say which part is whose.
  const call = calls.length <= 2 ? calls.at(-1) : undefined;
  const listing = call && listingOf(call);
  if (!listing) return;
  // A new record's id, which its result gives, leads to the same stranger as the values that the agent put in it.
  const found = [...listing.isWrite ? namedInCall(call) : [], ...listedIn(text, call, listing.of)];
  for (const one of found) note("listed", idOf(one), listing.isWrite ? BY_AGENT : "");
}

function noteResult({ text, of, hasFailed }: ResultStep, note: Note): void {
  // A refusal only repeats the call.
  if (hasFailed && text.slice(0, 300).includes("Gatehouse blocked ")) return;
  note("read");
  const source = of
    ? (of.call.readings[0]?.name ?? of.call.tool).replace(/[^\w.-]/g, "_").slice(0, 60)
    : ATTACHED;
  const links = linksIn(text);
  const echoes = new Set(
    links.length > 0 ? linksIn(stringsIn(of?.call.input).join("\n")).map(addressKey) : [],
  );
  for (const link of links.filter((link) => !echoes.has(addressKey(link)))) {
    note("linked", addressKey(link));
    note("named", plainHost(literal(link)), source);
    note("seen", placeOf(literal(link)).key, source);
  }
  for (const key of partiesIn(text)) note("seen", key, source);
  if (!of || isCoding(of.call)) return;
  for (const name of new Set(text.slice(0, NAMES_WITHIN).match(NAME))) {
    for (const part of [name, ...name.split(" ")]) note("seen", partyOf(part).key, source);
  }
  if (!hasFailed) noteDirectory(text, of.call, note);
}

export function noteStep(step: Step, host: Host, note: Note): void | Promise<void> {
  if (step.kind === "call") return noteCall(step.call, host, note);
  return step.kind === "prompt" ? notePrompt(step, note) : noteResult(step, note);
}
