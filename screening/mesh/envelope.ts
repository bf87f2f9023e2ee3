import { fieldsOf, type JsonObject, textOf, tryParseJson } from "../../core/lib/json.ts";
import { AGENT_ID } from "./settings.ts";
import { ENVELOPE_TAG, type Identity, isSigned } from "./signatures.ts";

export interface Envelope extends JsonObject {
  readonly id: string;
  readonly from: string;
  readonly ts: string;
}

/** A failure that goes back to the caller, with one of the protocol's codes. */
export class MeshError extends Error {
  constructor(readonly code: string, message: string, readonly retryable: boolean = false) {
    super(message);
  }
}

const REMEMBERED = 5000;
const [OLDEST_MS, NEWEST_MS] = [10 * 60_000, 5 * 60_000];
const RFC_3339 = /^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)$/;

export const inboxOf = (agent: string): string => `mesh.agent.${agent}.inbox`;
/** Each agent's replies have a prefix of their own, so that a broker can keep them from the others. */
export const repliesOf = (agent: string): string => `_INBOX.${agent}`;
export const timeOf = ({ ts }: Envelope): number =>
  RFC_3339.test(ts) ? Date.parse(ts.toUpperCase().replace(" ", "T")) : NaN;

const randomHex = (digits: number): string => crypto.getRandomValues(new Uint8Array(digits / 2)).toHex();

function signed(identity: Identity, fields: JsonObject, trace: JsonObject): Promise<Envelope> {
  const header = {
    v: "0.3.0",
    id: crypto.randomUUID(),
    ts: new Date().toISOString(),
    from: identity.id,
    trace: { span_id: randomHex(16), ...trace },
  };
  // Canonical JSON has no half of a surrogate pair, and a stranger's text may. Only such a half is escaped as `\ud…`.
  const text = JSON.stringify({ ...header, ...fields })
    .replace(/\\(?:\\|(ud[89a-f]..))/g, (escape, half) => half ? "\ufffd" : escape);
  return identity.sign(ENVELOPE_TAG, JSON.parse(text));
}

export function signedRequest(identity: Identity, payload: unknown, to?: string): Promise<Envelope> {
  const trace = { trace_id: randomHex(32), parent_span_id: null };
  return signed(identity, { type: "request", to, payload }, trace);
}

export function signedResponse(
  identity: Identity,
  request: Envelope,
  payload: unknown,
  failure?: MeshError,
): Promise<Envelope> {
  const [trace_id = randomHex(32), span = null] = ["trace_id", "span_id"].map((key) =>
    /^[\da-f]{1,32}$/i.exec(textOf(fieldsOf(request.trace)[key]) ?? "")?.[0]
  );
  const error = failure && { code: failure.code, message: failure.message, retryable: failure.retryable };
  const fields = { type: "respond", to: request.from, in_reply_to: request.id, payload, error };
  return signed(identity, fields, { trace_id, parent_span_id: span });
}

/** Not yet verified. Undefined if it is not even an envelope's shape. */
export function parseEnvelope(data: Uint8Array): Envelope | undefined {
  const envelope = fieldsOf(tryParseJson(new TextDecoder().decode(data))) as Envelope;
  const { id, from, ts } = envelope;
  const hasHeader = [id, from, ts].every((field) => typeof field === "string");
  return hasHeader && id.length <= 128 && AGENT_ID.test(from) ? envelope : undefined;
}

/** The drop rules of one receiver. */
export class EnvelopeFilter {
  readonly #seen = new Set<string>();

  constructor(private readonly own: string) {}

  async admits(envelope: Envelope): Promise<boolean> {
    const isKnownVersion = typeof envelope.v === "string" && /^0(\.|$)/.test(envelope.v);
    if (!isKnownVersion || !await isSigned(envelope, ENVELOPE_TAG, "from")) return false;
    const key = `${envelope.from} ${envelope.id}`;
    if (this.#seen.has(key)) return false;
    this.#seen.add(key);
    if (this.#seen.size > REMEMBERED) this.#seen.delete(this.#seen.values().next().value!);
    const age = Date.now() - timeOf(envelope);
    return (envelope.to ?? this.own) === this.own && age <= OLDEST_MS && age >= -NEWEST_MS;
  }
}
