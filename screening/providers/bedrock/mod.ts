/** Amazon Bedrock's ApplyGuardrail. */
import { Refusal } from "../../../core/lib/errors.ts";
import { fieldsOf } from "../../../core/lib/json.ts";
import { bearerKey } from "../lib/auth.ts";
import { type Dialect, httpError, says, TOO_LONG } from "../lib/dialect.ts";
import { type Kept, labelsIn } from "../lib/recorded.ts";
import { BEDROCK_HOST, guardrailAt } from "./guardrail.ts";
import { assess } from "./reply.ts";
import { awsRegion, sigV4 } from "./sigv4.ts";

const OVER_LIMIT = /text unit|input size|too long|too large/i;
/** A quota of text units a second is met by waiting, and smaller windows would only use it up sooner. */
const OVER_RATE = /per[ -]second/i;
const BAD_KEY = "check that the key is for this region, has not expired, and may call bedrock:ApplyGuardrail";
const NO_GUARDRAIL = "check the guardrail's id and version, and that it is in this region";
const HINTS = { 400: NO_GUARDRAIL, 401: BAD_KEY, 403: BAD_KEY, 404: NO_GUARDRAIL };
const KEPT: Kept = {
  labels: ["action", "type", "confidence", "filterStrength"],
  names: ["name"],
  omitted: ["outputs", "match", "automatedReasoningPolicy"],
};

export const bedrock: Dialect = {
  hosts: BEDROCK_HOST,
  auth: [bearerKey, sigV4],
  settings: [awsRegion],
  check({ provider }) {
    const url = new URL(provider!);
    // A gateway in front of it may have paths of its own.
    if (BEDROCK_HOST.test(url.hostname) && guardrailAt(url) === undefined) {
      throw new Refusal(
        `provider must name a guardrail, as in ${url.origin}/guardrail/ID/version/1; the version is a number or DRAFT`,
      );
    }
  },
  // The smallest quota is 25 units of 1,000 characters.
  windowChars: () => 20_000,
  request({ direction, content: [{ text }] }, base) {
    const url = new URL(base);
    url.pathname = guardrailAt(url)?.path ?? url.pathname;
    const source = direction === "inbound" ? "INPUT" : "OUTPUT";
    // Only FULL lists the filters that found nothing, which is the proof that they ran.
    return { url, body: { source, outputScope: "FULL", content: [{ text: { text } }] } };
  },
  read(reply, direction, { provider }) {
    const { id: policy, version } = guardrailAt(new URL(provider!)) ?? {};
    return { ...assess(reply, direction), source: { id: "bedrock", policy, version } };
  },
  readError(reply) {
    const { Message, message = Message } = fieldsOf(reply.body);
    const isTooLong = [400, 429].includes(reply.status) && says(message, OVER_LIMIT) &&
      !says(message, OVER_RATE);
    return isTooLong ? TOO_LONG : httpError(reply, HINTS);
  },
  recorded: (body) => labelsIn(body, KEPT),
};
