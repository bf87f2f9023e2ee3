/** Asks a provider about every piece of a message, and makes one finding of its answers. */
import { isLoopback } from "../../core/lib/loopback.ts";
import { isOutsideGrant, messageOf, Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { printable } from "../../core/lib/text.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { type Assessment, type Finding, type Source, unscreened } from "../model/finding.ts";
import type { Message, ReadPart } from "../model/message.ts";
import { UNSEEN } from "../model/unseen.ts";
import { Deadline } from "../providers/lib/deadline.ts";
import { NeedsRebuild, type Provider } from "../providers/lib/provider.ts";
import type { CurrentProvider } from "../providers/mod.ts";
import { halvesOf, piecesOf } from "./windows.ts";

const CONCURRENCY = 8;
/** In characters of text and bytes of files, together. */
export const MAX_MESSAGE_SIZE = 16 * 1024 * 1024;
export const TOO_LARGE = "it is larger than the limit of 16 MiB";
const RANKS = ["pass", "flag", "unscreened", "hold"];

const sizeOf = ({ text, bytes }: ReadPart): number => (text?.length ?? 0) + (bytes?.length ?? 0);

const timedOut = ({ timeoutMs }: ScreeningConfig): Assessment =>
  unscreened(`the provider did not answer within ${timeoutMs} ms (timeout_ms)`);

function failureOf(error: unknown, config: ScreeningConfig, host: Pick<Host, "rebuild">): Assessment {
  if (isOutsideGrant(error) || error instanceof NeedsRebuild) {
    return unscreened(
      `this program was not built for the provider, variable or file that the config now names; rebuild with: ${host.rebuild}`,
      "needs_rebuild",
    );
  }
  if (error instanceof Error && error.name === "TimeoutError") return timedOut(config);
  if (error instanceof Refusal) return unscreened(error.message);
  const root = error instanceof Error && error.cause ? error.cause : error;
  const said = printable(messageOf(root).replace(/^error sending request.*?\): /, ""), 300);
  const hint = /certificate/i.test(said) ? "; for a private CA, set ca_file" : "";
  return unscreened(`the provider could not be asked (${said})${hint}`);
}

function isLetThrough({ outcome, fault }: Assessment, config: ScreeningConfig): boolean {
  if (outcome !== "unscreened") return outcome !== "hold" || config.onHold === "flag";
  return fault !== "needs_rebuild" && (fault ? config.onUnreadable : config.onUnreachable) === "fail_open";
}

/** Keeps only the assessments that matter, so that memory does not grow with the number of pieces. */
class Tally {
  #worst?: Assessment;
  #flag?: string;
  #gap?: string;
  #mayQuote = false;

  constructor(readonly config: ScreeningConfig) {}

  /** Whether no other answer could change the result. */
  get isHeld(): boolean {
    return this.#worst?.outcome === "hold" && this.config.onHold === "hold";
  }

  add(assessment: Assessment): void {
    // What stops a message outranks what does not, or under on_hold: flag an injection would carry an image past.
    const rank = (one: Assessment): number =>
      RANKS.indexOf(one.outcome) + (isLetThrough(one, this.config) ? 0 : RANKS.length);
    if (assessment.outcome === "hold") this.#flag = assessment.reason;
    if (assessment.outcome === "unscreened") this.#gap ??= assessment.reason;
    if (assessment.outcome === "flag") this.#flag ??= assessment.reason;
    this.#mayQuote ||= assessment.mayQuote ?? false;
    if (!this.#worst || rank(assessment) > rank(this.#worst)) this.#worst = assessment;
  }

  finding(own: Source | undefined): Finding {
    if (!this.#worst) return { outcome: "exempt", reason: "It is empty.", isLetThrough: true };
    const { outcome, reason, fault, detail, source: given } = this.#worst;
    const { id = own?.id, policy = own?.policy, version } = given ?? {};
    const passes = isLetThrough(this.#worst, this.config);
    const flag = this.isHeld ? undefined : this.#flag;
    const source = { id, policy, version };
    const common = { outcome, isLetThrough: passes, source, detail, flag, mayQuote: this.#mayQuote };
    if (outcome === "hold" && passes) return { ...common, reason, cause: this.#gap };
    if (outcome !== "unscreened") return { ...common, reason };
    // The agent can save a command's output and send that, so no setting need be loosened for it.
    const setting = fault && fault !== "needs_rebuild" && !passes && reason !== UNSEEN.output
      ? '; to let such parts through, the owner can set "on_unreadable": "fail_open" in screening.json, or skip a tool under "tools"'
      : "";
    const cause = reason + setting;
    const also = flag ? ` Another part was flagged: ${flag}` : "";
    return { ...common, cause, fault, reason: `Not screened: ${cause}.${also}` };
  }
}

async function askAll(
  message: Message,
  provider: Provider,
  deadline: Deadline,
  tally: Tally,
  host: Pick<Host, "rebuild">,
): Promise<void> {
  const { config } = tally;
  // A sender can make a message too long to finish, so that is not an outage.
  const tooLong = unscreened(
    `it is too long to screen within ${config.timeoutMs} ms (timeout_ms)`,
    "unreadable",
  );
  let hasAnswered = false;
  const ask = async (content: readonly ReadPart[]): Promise<void> => {
    const { signal } = deadline;
    const assessment = await provider.consult({ ...message, content }, deadline).catch((error) =>
      signal.aborted && hasAnswered
        ? tooLong
        : failureOf(signal.aborted ? signal.reason : error, config, host)
    );
    hasAnswered ||= assessment.outcome !== "unscreened" || assessment.fault === "too_long";
    const halves = assessment.fault === "too_long" ? halvesOf(content) : [];
    if (halves.length === 0) tally.add(assessment);
    if (tally.isHeld) deadline.cancel();
    for (const half of halves) if (!tally.isHeld) await ask(half);
  };
  const pieces = piecesOf(message.content, provider, config.windowChars ?? provider.windowChars);
  const work = async (): Promise<void> => {
    for (let next = pieces.next(); !next.done && !tally.isHeld; next = pieces.next()) {
      if (!Array.isArray(next.value)) tally.add(next.value);
      // A failure that needs no waiting never lets the timer fire.
      else if (Date.now() >= deadline.at) return tally.add(hasAnswered ? tooLong : timedOut(config));
      else await ask(next.value);
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
}

/** Whole, since a key could be cut in two at a window's edge. */
async function asShown(message: Message, { provider }: ScreeningConfig): Promise<Message> {
  const isLocal = !isMesh(provider) && isLoopback(new URL(provider!).hostname);
  return isLocal ? message : (await import("./masking.ts")).withoutKeys(message);
}

/** Never throws: any failure is `unscreened`. */
export async function consult(
  message: Message,
  config: ScreeningConfig,
  current: CurrentProvider,
): Promise<Finding> {
  const tally = new Tally(config);
  const size = message.content.reduce((sum, part) => sum + sizeOf(part), 0);
  let deadline: Deadline | undefined;
  let provider: Provider | undefined;
  try {
    // A sender can make masking slow, so its time must not look like an outage.
    const shown = size > MAX_MESSAGE_SIZE ? undefined : await asShown(message, config);
    deadline = new Deadline(config.timeoutMs);
    provider = await current.for(config);
    if (shown) await askAll(shown, provider, deadline, tally, current.host);
    else tally.add(unscreened(TOO_LARGE, "unreadable"));
  } catch (error) {
    tally.add(failureOf(error, config, current.host));
  }
  deadline?.stop();
  return tally.finding(provider?.source);
}
