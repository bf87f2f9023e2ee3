/** The path of a message: the owner's earlier decisions, the provider, the door, the audit. */
import { pausedUntil, pausesIn } from "../../core/config/pause.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { isOutsideGrant, messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { printable } from "../../core/lib/text.ts";
import { RELEASED, verdictEvent } from "../audit/events.ts";
import { isWanted, loadScreeningConfig } from "../config/mod.ts";
import { type Decision, Door, type Hold } from "../door/door.ts";
import type { ScreeningConfig } from "../model/config.ts";
import { type Fingerprint, fingerprintOf, hasWrongDigest } from "../model/digests.ts";
import type { Finding } from "../model/finding.ts";
import { actionFor, type Message, type Screening } from "../model/message.ts";
import { extensions } from "../providers/extensions.ts";
import { CurrentProvider } from "../providers/mod.ts";
import { consult } from "./consult.ts";

type ConfigFile = ReturnType<typeof loadScreeningConfig>;

const NO_PROVIDER: Finding = {
  outcome: "unscreened",
  reason: "Not screened: no provider is configured.",
  isLetThrough: true,
};

// Both ways, since the Kelvin sign lowers to a plain k.
const isSameHandle = (a: string, b: string): boolean =>
  a.toLowerCase() === b.toLowerCase() && a.toUpperCase() === b.toUpperCase();

/** Why the owner's config keeps a message from the provider, if it does. */
function exemptionOf(message: Message, config: ScreeningConfig): string | undefined {
  const { direction, call_site, counterparty } = message;
  const handle = counterparty?.handle;
  if (!config.directions.includes(direction)) return `The config does not screen ${direction} content.`;
  if (handle && config.exempt.some((exempt) => isSameHandle(exempt, handle))) {
    return "The config exempts this correspondent.";
  }
  if (counterparty?.sealed && !config.screensSealed) return "The config does not screen sealed mail.";
  if (call_site === "person" && !config.screensForPerson) {
    return "The config does not screen mail for the person.";
  }
}

function stopped(outcome: "hold" | "unscreened", cause: string): Finding {
  const reason = `${outcome === "hold" ? "Held" : "Not screened"}: ${cause}.`;
  return { outcome, cause, reason, isLetThrough: false };
}

function withFault(finding: Finding, fault: string): Finding {
  const cause = finding.cause ? `${finding.cause}; ${fault}` : fault;
  return { ...finding, cause, reason: `${finding.reason} Also, ${fault}.` };
}

function needsReview({ direction, content }: Message, { outcome, fault }: Finding): boolean {
  if (direction === "inbound") return true;
  // The owner cannot vouch for a part that is not there, and after an outage a send can simply be made again.
  const isWhole = content.every(({ text, bytes }) => (text ?? bytes) !== undefined);
  return isWhole && (outcome === "hold" || fault === "unreadable" || fault === "too_long");
}

function resultOf({ direction }: Message, finding: Finding, id: string | null): Screening {
  const { outcome, reason, cause, flag, blocked } = finding;
  const action = actionFor(direction, finding.isLetThrough);
  return {
    outcome,
    action,
    reason,
    id,
    ...(cause && { cause }),
    ...(flag && { flag }),
    ...(blocked && { blocked }),
  };
}

export class Socket {
  readonly door: Door;
  readonly #provider: CurrentProvider;

  /** `warn` hears of each message that is let through without a verdict or a record. `program` is whose pause counts. */
  constructor(
    readonly host: Host,
    private readonly warn: (line: string) => void,
    private readonly program: string = "screening",
  ) {
    this.#provider = new CurrentProvider(host);
    this.door = new Door(host);
  }

  /** The provider's assessment alone. Nothing is stored or recorded. */
  async assess(message: Message, file: ConfigFile = loadScreeningConfig(this.host)): Promise<Finding> {
    if (file.state === "broken") return stopped("unscreened", `${file.problem}; ${file.fix}`);
    if (file.state === "absent" || !isWanted(file)) return NO_PROVIDER;
    if (message.call_site === "fetch" && hasWrongDigest(message)) {
      return stopped("hold", "the file's bytes do not have the digest that it is recorded under");
    }
    const exemption = exemptionOf(message, file.value);
    if (exemption) return { outcome: "exempt", reason: exemption, isLetThrough: true };
    return await consult(message, file.value, this.#provider);
  }

  /** When the owner's pause ends, if there is one. */
  get pausedUntil(): string | undefined {
    return pausedUntil(this.program, pausesIn(SCREENING_FILE, this.host), this.host);
  }

  #duringPause(): Finding | undefined {
    const until = this.pausedUntil;
    if (until === undefined) return undefined;
    return { ...stopped("unscreened", `the owner has paused screening until ${until}`), isLetThrough: true };
  }

  async check(message: Message): Promise<Screening> {
    return resultOf(message, this.#duringPause() ?? await this.assess(message), null);
  }

  async screen(message: Message): Promise<Screening> {
    const file = loadScreeningConfig(this.host);
    const hasNotes = message.call_site === "fetch" && message.subject.room && file.state === "loaded";
    // Notes are asked for beside the owner's own screening, which never sees them.
    const [result, notes] = await Promise.all([
      this.#screen(message, file),
      hasNotes ? extensions.notesOn?.(message, file.value.timeoutMs, this.host) : {},
    ]);
    return { ...result, ...notes };
  }

  async #screen(message: Message, file: ConfigFile): Promise<Screening> {
    if (!isWanted(file)) return resultOf(message, NO_PROVIDER, null);
    const fingerprint = fingerprintOf(message);
    const decided = await this.#ownersDecision(message, fingerprint);
    if (decided && "action" in decided) return decided;
    const paused = this.#duringPause();
    let finding = decided ?? paused ?? await this.assess(message, file);
    let hold: Hold | undefined;
    const store = (): void => {
      if (finding.isLetThrough || finding.decidedAs || !needsReview(message, finding)) return;
      try {
        hold = this.door.hold(message, fingerprint, finding);
      } catch (error) {
        finding = withFault(finding, `it could not be stored for review (${this.#explain(error)})`);
      }
    };
    const result = (): Screening => resultOf(message, finding, hold?.id ?? finding.decidedAs ?? null);
    const hasGap = finding.cause !== undefined;
    store();
    try {
      const event = verdictEvent(message, fingerprint.digest, finding, result());
      // Waiting for the disk would cost a passing message more than everything else.
      await this.door.audit.append(event, !finding.isLetThrough);
    } catch (error) {
      const wasLetThrough = finding.isLetThrough;
      const isOpen = file.state === "loaded" && file.value.onUnreachable === "fail_open";
      finding = {
        ...withFault(finding, `the audit could not be written (${this.#explain(error)})`),
        isLetThrough: wasLetThrough && isOpen,
      };
      if (wasLetThrough) store();
    } finally {
      hold?.close();
    }
    if (finding.isLetThrough && finding.cause) {
      const how = (hasGap ? "UNSCREENED" : "unrecorded") + (paused ? "" : " (fail_open)");
      this.warn(`Gatehouse let ${message.direction} content through ${how}: ${printable(finding.cause)}`);
    }
    return result();
  }

  close(): Promise<void> {
    return this.#provider.close();
  }

  /** What the owner has already decided about this content or its sender. A result has been recorded. */
  async #ownersDecision(message: Message, { key }: Fingerprint): Promise<Screening | Finding | undefined> {
    await this.door.tryToRecover();
    let decision: Decision | undefined;
    try {
      decision = await this.door.decisionOn(message, key);
    } catch (error) {
      return stopped("unscreened", `the folder of held items cannot be read (${this.#explain(error)})`);
    }
    if (decision === undefined) return undefined;
    if ("blocked" in decision) {
      const held = stopped("hold", `the owner has blocked this ${decision.blocked}`);
      return decision.id ? { ...held, blocked: true, decidedAs: decision.id } : held;
    }
    const decidedAs = "released" in decision ? decision.released.id : decision.deliveredAs;
    const finding: Finding = { outcome: "exempt", reason: RELEASED, isLetThrough: true, decidedAs };
    const isRecorded = "released" in decision &&
      await this.door.markDelivered(decision.released).catch(() => false);
    if (isRecorded) return resultOf(message, finding, decidedAs);
    // Mail that could not be marked is still released. A send goes once, so only whoever marked it may make it.
    return message.direction === "inbound" ? finding : undefined;
  }

  #explain(error: unknown): string {
    return isOutsideGrant(error)
      ? `this program was not built to use that folder; rebuild with: ${this.host.rebuild}`
      : printable(messageOf(error), 300);
  }
}
