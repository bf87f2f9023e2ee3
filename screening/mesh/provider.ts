/** A screener on the mesh. Its answers come to our own inbox, so this is not NATS request and reply. */
import type { Msg } from "../../core/deps/nats_core.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import type { ScreeningConfig } from "../model/config.ts";
import { type Assessment, unscreened } from "../model/finding.ts";
import type { Deadline } from "../providers/lib/deadline.ts";
import { labelOf } from "../providers/lib/dialect.ts";
import type { Provider } from "../providers/lib/provider.ts";
import { errorCodesIn } from "../providers/lib/recorded.ts";
import { readVerdict, wireRequest } from "../providers/native.ts";
import { describeDenial, onDenial } from "./denials.ts";
import { type Envelope, inboxOf, parseEnvelope, repliesOf, signedRequest } from "./envelope.ts";
import { encoded, LazyLink, type Link } from "./link.ts";
import { resolveHandle } from "./resolve.ts";
import { AGENT_ID, brokerUrl } from "./settings.ts";

/** Of a whole serialised request, in UTF-16 units. */
export const INPUT_CAP = 65_536;
const RESOLVED_MS = 5 * 60_000;
const TOO_LONG = unscreened("it is too long for the screener", "too_long");

interface PendingRequest {
  readonly screener: string;
  readonly link: Link;
  readonly deadline: Deadline;
  readonly settle: (assessment: Assessment) => void;
}

/** What an answer means: an assessment, or undefined if it is not the last word. */
function assessmentIn(answer: Envelope, isOnInbox: boolean, asked: PendingRequest): Assessment | undefined {
  const { payload, error } = answer;
  const { status, output, queued } = fieldsOf(payload);
  if (queued === true || fieldsOf(output).queued === true) {
    return unscreened(
      "the screener queued the question for a person, and such an answer is never waited for",
    );
  }
  if (!isOnInbox) return undefined;
  const { code } = fieldsOf(error);
  if (code === "CONTEXT_TOO_LARGE") return TOO_LONG;
  if (code === "UNAUTHORIZED") {
    return unscreened(
      `the screener does not serve this agent; ask its owner to list ${asked.link.identity.id} under "callers"`,
    );
  }
  if (error != null) {
    return { ...unscreened(`the screener failed with ${labelOf(code)}`), detail: errorCodesIn(error) };
  }
  if (status === "accepted") return void asked.deadline.restart();
  return status === "completed"
    ? readVerdict(output)
    : unscreened(`the screener answered with the status ${labelOf(status)}`);
}

export function meshProvider(config: ScreeningConfig, host: Host): Provider {
  const name = config.provider!.slice("mesh:".length);
  const waiting = new Map<string, PendingRequest>();
  /** Why no answer can arrive over a link. */
  const unanswerable = new WeakMap<Link, string>();
  const nonce = crypto.randomUUID().replaceAll("-", "");
  const repliesOn = ({ identity }: Link): string => `${repliesOf(identity.id)}.${nonce}`;

  async function receive({ data, subject, headers }: Msg, link: Link): Promise<void> {
    const [{ filter }, replies] = [link, repliesOn(link)];
    const isOnInbox = !subject.startsWith(replies);
    if (!isOnInbox && headers?.code === 503) {
      return waiting.get(subject.slice(replies.length + 1))?.settle(unscreened("no screener is listening"));
    }
    const envelope = parseEnvelope(data);
    // Other processes of this agent share the inbox, so what is not ours is dropped before the costly check.
    const asked = waiting.get(envelope?.in_reply_to as string);
    // An accept that comes at once would move the deadline by nothing, and is not worth checking.
    const isIdle = fieldsOf(envelope?.payload).status === "accepted" &&
      Object.keys(envelope!.payload!).length === 1 && !envelope!.error;
    if (isIdle && asked && asked.deadline.at - Date.now() > 0.98 * config.timeoutMs) return;
    if (!envelope || !asked || envelope.from !== asked.screener) return;
    if (envelope.type !== "respond" || !await filter.admits(envelope)) return;
    const assessment = assessmentIn(envelope, isOnInbox, asked);
    if (assessment) asked.settle(assessment);
  }

  const broker = new LazyLink(host, config.timeoutMs, (link) => {
    const { connection, identity } = link;
    for (const subject of [inboxOf(identity.id), `${repliesOn(link)}.*`]) {
      connection.subscribe(subject, { callback: (error, message) => void (error || receive(message, link)) });
    }
    const fail = (cause: string, isAffected = (_: PendingRequest): boolean => true): void => {
      for (const asked of waiting.values()) {
        if (asked.link === link && isAffected(asked)) asked.settle(unscreened(cause));
      }
    };
    onDenial(connection, (denial) => {
      const cause = describeDenial(denial);
      if (denial.operation === "publish") {
        fail(cause, ({ screener }) => inboxOf(screener) === denial.subject);
      } else if (denial.subject === inboxOf(identity.id)) {
        unanswerable.set(link, cause);
        fail(cause);
        // The next message connects anew, by when the broker's owner may have allowed it.
        connection.close();
      }
    });
    connection.closed().then(() => fail("the connection to the broker was lost"));
  });

  let resolved: { id: Promise<string>; until: number } | undefined;
  function screenerId(deadline: Deadline): string | Promise<string> {
    if (AGENT_ID.test(name)) return name;
    if (resolved === undefined || resolved.until < Date.now()) {
      resolved = { id: resolveHandle(name, deadline, host), until: Date.now() + RESOLVED_MS };
      resolved.id.catch(() => resolved = undefined);
    }
    return resolved.id;
  }

  return {
    source: { id: config.provider, policy: config.policy },
    windowChars: 24_000,
    takesSeveral: true,
    async consult(piece, deadline) {
      const input = wireRequest(piece, config.policy);
      if (JSON.stringify(input).length > INPUT_CAP) return TOO_LONG;
      const { promise: answer, resolve: settle, reject } = Promise.withResolvers<Assessment>();
      let [id, isLinked] = ["", false];
      const giveUp = (): void =>
        isLinked ? reject(deadline.signal.reason) : settle(
          unscreened(`the broker at ${brokerUrl(host).host} did not answer within ${config.timeoutMs} ms`),
        );
      const ask = async (): Promise<void> => {
        const [screener, link] = await Promise.all([
          screenerId(deadline),
          broker.open().finally(() => isLinked = true),
        ]);
        const payload = { offering: config.offering, input, config: { timeout_ms: config.timeoutMs } };
        const request = await signedRequest(link.identity, payload, screener);
        const bytes = encoded(request, link);
        if (deadline.signal.aborted) return;
        if (bytes === undefined) return settle(TOO_LONG);
        if (unanswerable.has(link)) return settle(unscreened(unanswerable.get(link)!));
        waiting.set(id = request.id, { screener, link, deadline, settle });
        link.connection.publish(inboxOf(screener), bytes, { reply: `${repliesOn(link)}.${id}` });
      };
      deadline.signal.throwIfAborted();
      deadline.signal.addEventListener("abort", giveUp);
      ask().catch(reject);
      return await answer.finally(
        () => (waiting.delete(id), deadline.signal.removeEventListener("abort", giveUp)),
      );
    },
    close: () => broker.close(),
  };
}
