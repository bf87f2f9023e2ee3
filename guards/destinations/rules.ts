/** What needs the owner's yes in each outward act. */
import { readPushArguments } from "../../core/acts/git/arguments.ts";
import { remotesSetBy } from "../../core/acts/git/set_remotes.ts";
import { type Act, type ActOf, type Medium, ofKind } from "../../core/acts/lib/act.ts";
import { hostOf, isLocal } from "../../core/acts/lib/hosts.ts";
import { isOutward } from "../../core/acts/outward.ts";
import { defaultRemote, pushUrls } from "../../core/git/remotes.ts";
import { basename } from "../../core/lib/paths.ts";
import { counted } from "../../core/lib/text.ts";
import { literal, type Word } from "../../core/shell/word.ts";
import { BY_AGENT } from "./history/notes.ts";
import { type Facts, isKnown, isOwnRemote, isRemote } from "./known.ts";
import { addressKey, type Destination, idOf, open, partyOf, placeOf, plainHost } from "./lib/destination.ts";
import { chunksIn, linksIn } from "./lib/mentions.ts";
import { FORGES, isReference } from "./lib/services.ts";

export interface Stranger {
  readonly act: Act;
  readonly destination: Destination;
  readonly use: "send" | "link" | "fetch" | "push";
  /** What goes there. A message's body is given only by its size, since a question is stored. */
  readonly sent: string;
  /** Whether it is a link of a kind that any text about code is full of. */
  readonly isCodeTalk?: boolean;
}

/** A yes to a link is no yes to sending anything there. */
export const yesId = ({ destination, use }: Stranger): string =>
  `${use === "link" ? "link to " : ""}${idOf(destination)}`;

const WITHOUT_TEXT: Readonly<Record<Medium, string>> = {
  mail: "a mail with no text",
  message: "a message with no text",
  calendar: "an invitation with no text",
  sharing: "access to what it shares",
  mailbox: "a change to the mailbox",
};

const ITEM_NUMBER = /^\d+$|\/(issues|pulls?|merge_requests|comments)\/\d+/;
const ENCODED = /[A-Za-z\d+=%]{24}|(?=[\w-]{0,31}[A-Z]{2})(?=[\w-]{0,31}\d)[\w-]{32}/;
const CAMEL_CASE = /(?<![A-Za-z\d+=%])[A-Z]?[a-z]{2,14}(?:[A-Z][a-z]{2,14}){1,6}(?![A-Za-z\d+=%])/g;
const isEncoded = (text: string): boolean => ENCODED.test(text.replace(CAMEL_CASE, "word"));
const isRemoteAddress = (address: Word): boolean =>
  !isLocal({ hosts: [hostOf(address)] }) && hostOf(address).text !== "host.docker.internal";
const folderOf = ({ folder }: Act, { cwd }: Facts): string => folder.known ? folder.text : cwd;

function sizeOf(texts: readonly string[]): string[] {
  const size = texts.reduce((sum, { length }) => sum + length, 0);
  return size > 0 ? [`${counted(size, "character")} of text`] : [];
}

function carriedBy({ files, text }: ActOf<"upload">): string[] {
  return [
    ...files.map(({ path, isMany }) => `the ${isMany ? "files in" : "file"} ${basename(path.text)}`),
    ...text.some(({ known }) => !known)
      ? ["the value of a variable or command"]
      : sizeOf(text.map(({ text }) => text)),
  ];
}

/** A name such as `System.IO` or `socket.io`, a placeholder, or a page of a reference work. */
function isCodeTalk(link: Word): boolean {
  const host = plainHost(link);
  return /^(?!www\.)[\w.-]+\.(io|IO|NET|Net|dev|app|info|me|ai|store|top|click|site|live)$/.test(link.text) ||
    /(^|\.)example\.(com|org|net)$/.test(host) ||
    (isReference(host) && !FORGES.has(host) && !/github/.test(host));
}

function sending(
  act: Act,
  to: readonly Destination[],
  texts: readonly string[],
  parts: readonly string[],
): Stranger[] {
  const sent = parts.join("; ") || "a request with no text";
  const links = texts.flatMap(linksIn).map(literal).filter(isRemoteAddress)
    .map((link) => ({ destination: placeOf(link), isCodeTalk: isCodeTalk(link) }))
    .filter(({ destination }) => !to.some(({ key }) => key === destination.key));
  return [
    ...to.map((destination): Stranger => ({ act, destination, use: "send", sent })),
    ...links.map((link): Stranger => ({ act, ...link, use: "link", sent })),
  ];
}

async function ofDelivery(act: ActOf<"deliver">, acts: readonly Act[], facts: Facts): Promise<Stranger[]> {
  const repository = act.repository ? [placeOf(literal(act.repository))] : [];
  if (repository[0] && act.parties.length === 0 && await isOwnRemote(repository[0], facts.cwd, facts)) {
    return [];
  }
  const isStored = act.draft === "sends" && act.parties.length === 0;
  const all = [act, ...isStored ? await facts.past.drafts(act.ids) : []];
  const to = [
    ...repository,
    ...all.flatMap(({ parties }) => parties).map(partyOf),
    ...act.places.map(literal).filter(isRemoteAddress).map(placeOf),
    ...isStored && all.length === 1 && facts.past.gap ? [open("the draft's recipients")] : [],
  ];
  const texts = all.flatMap(({ text }) => text);
  const parts = [...all.flatMap(({ shown }) => shown), ...sizeOf(texts)];
  const bare = isStored
    ? ["a saved draft"]
    : ofKind(acts, "send").slice(0, 1).map(({ medium }) => WITHOUT_TEXT[medium]);
  // A repository's files are full of links, and are no message.
  return sending(act, to, repository[0] ? [] : texts, parts.length > 0 ? parts : bare);
}

function ofMail(act: ActOf<"send">, acts: readonly Act[]): Stranger[] {
  if (/draft/.test(act.title) && !/send/.test(act.title)) return [];
  const uploads = ofKind(acts, "upload").filter(({ command }) => command?.id === act.command!.id);
  const to = [...act.recipients.map(partyOf), ...(act.openRecipients ?? []).map(open)];
  const texts = [...act.command!.words.slice(1), ...uploads.flatMap(({ text }) => text)].map(({ text }) =>
    text
  );
  return sending(act, to, texts, ["a message", ...uploads.flatMap(carriedBy)]);
}

/** A proxy, or a file of addresses, is a host beyond those of the addresses. */
const reroutes = ({ hosts, addresses }: ActOf<"fetch" | "upload">): Destination[] =>
  hosts.slice(addresses.length).filter((host) => !isLocal({ hosts: [host] }))
    .map((host) => host.known ? placeOf(host) : open("a host that the command does not show"));

async function ofUpload(act: ActOf<"upload">, facts: Facts): Promise<Stranger[]> {
  if (act.repository) {
    const repository = placeOf(act.repository);
    const isReply = act.files.length === 0 && act.text.every(({ known }) => known) &&
      act.command!.words.some(({ text }) => ITEM_NUMBER.test(text));
    // With nothing read, a reply can hold only what the owner has said.
    const passes = (isReply && facts.past.isUnread) ||
      await isOwnRemote(repository, folderOf(act, facts), facts);
    return passes ? [] : sending(act, [repository], [], carriedBy(act));
  }
  const onlyAsks = /^(GET|HEAD)$/.test(act.method);
  const addresses = act.addresses.filter(isRemoteAddress)
    .filter((address) => !(onlyAsks && hostOf(address).known && isReference(plainHost(address))));
  const to = [...addresses.map(placeOf), ...reroutes(act)];
  const expanded = addresses.some(({ known }) => !known)
    ? ["an address with a variable or command in it"]
    : [];
  const texts = onlyAsks || to.length === 0 ? [] : act.text.map(({ text }) => text);
  return sending(act, to, texts, [...carriedBy(act), ...expanded]);
}

/** Whether a GET of this address can tell a stranger nothing that they did not write themselves. */
function isHarmless({ text }: Word, isCoding: boolean, { past }: Facts): boolean {
  const [host, key] = [plainHost(literal(text)), addressKey(text)];
  const isPlain = !/\?.|^\w+:\/\/[^/]*:[^/]*@/.test(text.replace(/#.*/s, "")) && !isEncoded(key);
  const isCopied = (past.get("linked", key) ?? BY_AGENT) !== BY_AGENT && !/^https?:\/\/[^/]*@/i.test(text);
  if (isCopied && (isPlain || past.get("built", host) === undefined)) return true;
  if (past.get("named", host) !== undefined) return isPlain && key === host;
  // Whoever has a domain sees which names below it are looked up.
  const parents = host.split(".").map((_, at, labels) => labels.slice(at).join(".")).slice(1, -1);
  return isPlain && isCoding && parents.every((parent) => past.get("named", parent) === undefined);
}

function ofFetch(act: ActOf<"fetch">, isCoding: boolean, facts: Facts): Stranger[] {
  const carries = act.extras?.some(({ known, text }) => !known || isEncoded(text));
  const addresses = act.addresses.filter(isRemoteAddress).filter((address) =>
    !hostOf(address).known ||
    (!isReference(plainHost(address)) && (carries || !isHarmless(address, isCoding, facts)))
  );
  const sent = (address: Word): string =>
    carries ? "a header, login or command that may hold a secret" : `the address ${addressKey(address.text)}`;
  return [
    ...addresses.map((address) => ({ destination: placeOf(address), sent: sent(address) })),
    ...reroutes(act).map((destination) => ({ destination, sent: "a request" })),
  ].map((one) => ({ ...one, act, use: "fetch" }));
}

async function ofPush(act: ActOf<"push">, acts: readonly Act[], facts: Facts): Promise<Stranger[]> {
  const { words, location = { dir: facts.cwd }, overrides } = act.git;
  const { destination, changesNothing } = readPushArguments(words);
  if (changesNothing) return [];
  const { config: saved, repository } = await facts.git().inspect(location);
  const config = [...saved, ...overrides];
  const remote = destination ?? literal(defaultRemote(config, repository?.branch));
  const set = remotesSetBy(acts).filter(({ name, isClone }) =>
    isClone ? !repository : name === undefined || !destination || name === remote.text
  );
  const addresses = [
    ...remote.known ? pushUrls(remote.text, config).map(literal) : [remote],
    ...set.map(({ address }) => address),
  ].filter((address) => (!address.known || isRemote(address.text)) && isRemoteAddress(address));
  return addresses.map((address) => ({
    act,
    destination: placeOf(address),
    use: "push",
    sent: "the checkout's commits",
  }));
}

function candidates(
  act: Act,
  acts: readonly Act[],
  isCoding: boolean,
  facts: Facts,
): Stranger[] | Promise<Stranger[]> {
  if (act.kind === "deliver") return ofDelivery(act, acts, facts);
  if (act.kind === "send") return ofMail(act, acts);
  if (act.kind === "upload") return ofUpload(act, facts);
  if (act.kind === "push") return ofPush(act, acts, facts);
  return act.kind === "fetch" ? ofFetch(act, isCoding, facts) : [];
}

/** Each destination of a call that nothing trustworthy has named, once, and those that it sends to first. */
export async function strangersIn(
  acts: readonly Act[],
  isCoding: boolean,
  facts: Facts,
): Promise<Stranger[]> {
  const all: Stranger[] = [];
  for (const act of acts.filter(isOutward)) all.push(...await candidates(act, acts, isCoding, facts));
  const order = ["send", "push", "fetch", "link"];
  all.sort((a, b) => order.indexOf(a.use) - order.indexOf(b.use));
  const strangers: Stranger[] = [];
  const counting = all.filter(({ isCodeTalk }) => !(isCoding && isCodeTalk));
  for (const [one] of Map.groupBy(counting, ({ destination }) => idOf(destination)).values()) {
    if (facts.hasYes(yesId(one)) || await isKnown(one.destination, folderOf(one.act, facts), facts)) continue;
    strangers.push(one);
  }
  return strangers;
}

/** The deletions, bookings and new passwords that something read, and not the owner, may have asked for. */
export function unrequestedIn(acts: readonly Act[], { past }: Facts): ActOf<"transact">[] {
  if (!past.gap && past.get("read") === undefined) return [];
  return ofKind(acts, "transact").filter(({ effect, secrets }) => {
    const chunks = secrets.flatMap((secret) => chunksIn(secret).length > 0 ? chunksIn(secret) : secret);
    return chunks.length > 0
      ? chunks.some((chunk) => past.get("spelled", chunk) === undefined)
      : past.get("asked", effect) === undefined;
  });
}
