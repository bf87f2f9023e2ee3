/** Prompt Shields, in Azure AI Content Safety. */
import { fieldsOf } from "../../core/lib/json.ts";
import { type Assessment, NOTHING_FOUND, unscreened } from "../model/finding.ts";
import { keyInHeader } from "./lib/auth.ts";
import { type Dialect, httpError, says, TOO_LONG } from "./lib/dialect.ts";
import { labelsIn } from "./lib/recorded.ts";

const API_VERSION = "2024-09-01";
const HINTS = {
  401: "check the key, and that it is the key of the resource at this address",
  403: "check that the resource takes keys, and calls from this network",
  404: "check that the address is a Content Safety resource's, in a region that has Prompt Shields",
  429: "the free tier allows 5 calls a second, so raise timeout_ms or move to tier S0",
};

function assess(reply: unknown): Assessment {
  const { userPromptAnalysis, documentsAnalysis } = fieldsOf(reply);
  const detected = (analysis: unknown): unknown => fieldsOf(analysis).attackDetected;
  const documents = Array.isArray(documentsAnalysis) ? documentsAnalysis.map(detected) : [];
  if (detected(userPromptAnalysis) === true || documents.includes(true)) {
    return { outcome: "hold", reason: "Prompt Shields detected an attack." };
  }
  if (documents.length === 1 && documents[0] === false) return NOTHING_FOUND;
  return unscreened("Prompt Shields' answer has no verdict on the one document that was sent");
}

export const azure: Dialect = {
  hosts: /\.(cognitiveservices\.azure\.(com|us|cn)|api\.cognitive\.microsoft\.com)$/,
  auth: [keyInHeader("ocp-apim-subscription-key")],
  windowChars: () => 10_000,
  request({ content: [{ text }] }, base) {
    const url = new URL(base);
    url.pathname = url.pathname.replace(
      /(\/contentsafety(\/text(:|%3A)shieldPrompt)?)?\/*$/i,
      "/contentsafety/text:shieldPrompt",
    );
    if (!url.searchParams.has("api-version")) url.searchParams.set("api-version", API_VERSION);
    // A document is checked for indirect attacks too, which `userPrompt` is not.
    return { url, body: { documents: [text] } };
  },
  read: (reply) => ({ ...assess(reply), source: { id: "azure" } }),
  readError(reply) {
    const { code, message } = fieldsOf(fieldsOf(reply.body).error);
    const isTooLong = reply.status === 400 && code === "InvalidRequestBody" &&
      says(message, /exceeds the limit/i);
    return isTooLong ? TOO_LONG : httpError(reply, HINTS);
  },
  recorded: (body) => labelsIn(body, { labels: [] }),
};
