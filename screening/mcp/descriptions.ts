/** Screens what a server says of itself once for each version, and notes what has changed. */
import { flattened } from "../../core/clients/lib/parts.ts";
import { sha256 } from "../../core/lib/digest.ts";
import { messageOf } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import { isObject } from "../../core/lib/json.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { isWanted, loadScreeningConfig } from "../config/mod.ts";
import type { ScreeningConfig } from "../model/config.ts";
import { goesThrough, type Screening } from "../model/message.ts";
import {
  changeKnownServer,
  type DescriptionChange,
  type KnownServer,
  readKnownServer,
  summaryOf,
} from "../tools/known_servers.ts";
import { isLongNumber } from "./frames.ts";
import { type Ruling, rulingOn, type Screener } from "./screener.ts";

const NOUN = "description";
const AT_ONCE = 4;
const MAX_REMEMBERED = 5000;
const MAX_CHANGES = 200;
/** The settings that have no bearing on a verdict that has been given. */
const BESIDE_VERDICTS = /^(paused|tools|timeout_ms|on_unreachable|on_unreadable|exempt|callers)$/;

/** `details` are a server's name, version and the like. They are screened, but a change in them is no news. */
export type Kind = "tool" | "prompt" | "resource template" | "instructions" | "details";

export interface Description {
  readonly name?: unknown;
  readonly content: unknown;
}

interface Version {
  readonly name: string;
  readonly text: string;
  readonly digest: string;
}

/** Some servers give an object's keys in a new order at each start. */
function sorted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isObject(value) || isLongNumber(value)) return value;
  return Object.fromEntries(Object.keys(value).sort().map((key) => [key, sorted(value[key])]));
}

function versionOf(kind: Kind, { name, content }: Description): Version {
  const text = flattened(sorted(content));
  return { name: typeof name === "string" ? name : "", text, digest: sha256(`${kind}\n${text}`) };
}

const digestOfSettings = ({ settings }: ScreeningConfig): string =>
  sha256(JSON.stringify(Object.entries(settings).filter(([key]) => !BESIDE_VERDICTS.test(key)))).slice(0, 16);

/** Whether the provider or the owner has judged it. An outage, a pause or an exemption says nothing of the text. */
const isJudged = ({ outcome, cause, id }: Screening): boolean =>
  outcome === "exempt" ? id !== null : outcome !== "unscreened" && !cause;

const lastOf = <T>(record: Record<string, T>): Record<string, T> =>
  Object.fromEntries(Object.entries(record).slice(-MAX_REMEMBERED));

export class Descriptions {
  #known?: KnownServer;
  /** One list at a time, so that two that come together do not both ask about one version. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly screener: Screener,
    private readonly id: string,
    private readonly warn: (line: string) => void,
  ) {}

  /** A ruling for each description. `isLast` says that the server has no more of this kind. */
  async rule(kind: Kind, descriptions: readonly Description[], isLast: boolean = true): Promise<Ruling[]> {
    const file = loadScreeningConfig(this.screener.socket.host);
    if (!isWanted(file)) return descriptions.map(() => ({}));
    // A broken config gives no new verdict, and takes no old one away.
    const settings = file.state === "loaded" ? digestOfSettings(file.value) : undefined;
    const versions = descriptions.map((one) => versionOf(kind, one));
    // Every result may have the server's details, so those are answered from memory.
    const remembered = kind === "details" ? versions.map((one) => this.#earlier(one, settings)) : undefined;
    if (remembered?.every((ruling) => ruling !== undefined)) return remembered;
    const rulings = this.#queue.then(() => this.#rule(kind, versions, settings, isLast));
    this.#queue = rulings.catch(() => {});
    return await rulings;
  }

  #earlier({ digest, text }: Version, settings: string | undefined): Ruling | undefined {
    const { settings: then, flag, held: id, wouldHold } = this.#known?.versions[digest] ?? {};
    // The edit that broke the config may be the one that turns holding on.
    const isCurrent = settings === undefined ? !wouldHold : settings === then;
    if (then === undefined || !isCurrent || this.screener.mayBeBlocked(text)) return undefined;
    if (id === undefined) {
      return rulingOn({ outcome: "pass", action: "deliver", reason: "", id: null, flag }, NOUN);
    }
    // Once the owner has decided, the socket knows what.
    const isWaiting = exists(this.screener.socket.door.items.path("held", id));
    return isWaiting ? { held: { outcome: "hold", action: "hold", reason: "", id } } : undefined;
  }

  async #rule(
    kind: Kind,
    versions: Version[],
    settings: string | undefined,
    isLast: boolean,
  ): Promise<Ruling[]> {
    await this.#keep(() => readKnownServer(this.id, this.screener.socket.host));
    const rulings = new Map(versions.map((one) => [one.digest, this.#earlier(one, settings)]));
    const open = [...new Map(versions.map((one) => [one.digest, one])).values()]
      .filter(({ digest }) => !rulings.get(digest));
    const frame = { method: `descriptions/${kind}` };
    const ask = (some: Version[]): Promise<Screening> =>
      this.screener.screen(frame, "delivery", some.map(({ text }) => ({ text })));
    const changes: DescriptionChange[] = [];
    for (let isDown = false; open.length > 0;) {
      // In an outage the rest go as one message, which costs one wait and one item at the door.
      const some = open.splice(0, isDown ? Infinity : AT_ONCE);
      const answers: Screening[] = isDown
        ? Array(some.length).fill(await ask(some))
        : await Promise.all(some.map((one) => ask([one])));
      some.forEach(({ digest }, index) => rulings.set(digest, rulingOn(answers[index], NOUN)));
      // Saved as it goes, so a client that gives up on a slow first start finds less to do at the next.
      await this.#save((known) => {
        changes.push(...record(known, kind, some, answers, isDown ? undefined : settings));
      });
      isDown = answers.every(({ outcome }) => outcome === "unscreened");
    }
    if (isLast && kind !== "details" && !this.#known?.listed.includes(kind)) {
      await this.#save((known) => known.listed = [...new Set([...known.listed, kind])]);
    }
    if (changes.length > 0) {
      const server = quoted(this.screener.server);
      this.warn(`The MCP server ${server} has changed: ${summaryOf(changes)}. See \`gatehouse status\`.`);
    }
    return versions.map(({ digest }) => rulings.get(digest)!);
  }

  #save(edit: (known: KnownServer) => void): Promise<void> {
    return this.#keep(() => changeKnownServer(this.id, this.screener.socket.host, edit));
  }

  /** Without the record, descriptions are only screened more often. */
  async #keep(get: () => KnownServer | Promise<KnownServer>): Promise<void> {
    try {
      this.#known = await get();
    } catch (error) {
      const why = printable(messageOf(error), 300);
      this.warn(`screening-mcp cannot keep this server's descriptions, so it will miss a change: ${why}`);
    }
  }
}

/** Enters these versions with their verdicts, and returns those that are changes to a known server. */
function record(
  known: KnownServer,
  kind: Kind,
  versions: readonly Version[],
  answers: readonly Screening[],
  settings: string | undefined,
): DescriptionChange[] {
  const changes: DescriptionChange[] = [];
  for (const [index, { name, text, digest }] of versions.entries()) {
    const [answer, key] = [answers[index], `${kind} ${name}`.trim()];
    const [before, passes] = [known.texts[key], goesThrough(answer)];
    const isNews = !(digest in known.versions) && (before !== undefined || known.listed.includes(kind));
    const isNameSafe = passes && answer.outcome === "pass" && /^[\w.-]{1,64}$/.test(name);
    if (isNews) {
      changes.push({ at: new Date().toISOString(), kind, ...isNameSafe && { name }, before, after: text });
    }
    if (kind !== "details") known.texts[key] = text;
    const isKept = isJudged(answer) && (passes || answer.id !== null);
    known.versions[digest] = isKept
      ? {
        settings,
        flag: answer.flag,
        held: passes ? undefined : answer.id!,
        wouldHold: (passes && answer.outcome === "hold") || undefined,
      }
      : {};
  }
  known.changes = [...known.changes, ...changes].slice(-MAX_CHANGES);
  [known.versions, known.texts] = [lastOf(known.versions), lastOf(known.texts)];
  return changes;
}
