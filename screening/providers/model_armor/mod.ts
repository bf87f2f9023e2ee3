import { Refusal } from "../../../core/lib/errors.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import { unscreened } from "../../model/finding.ts";
import type { ReadPart } from "../../model/message.ts";
import { bearerKey } from "../lib/auth.ts";
import { type Dialect, httpError } from "../lib/dialect.ts";
import { labelsIn } from "../lib/recorded.ts";
import { readSanitization } from "./reply.ts";
import { serviceAccount } from "./service_account.ts";

const OFFICE = "application/vnd.openxmlformats-officedocument";
const FILE_TYPES = new Map([
  ["application/pdf", "PDF"],
  [`${OFFICE}.wordprocessingml.document`, "WORD_DOCUMENT"],
  [`${OFFICE}.spreadsheetml.sheet`, "EXCEL_DOCUMENT"],
  [`${OFFICE}.presentationml.presentation`, "POWERPOINT_DOCUMENT"],
]);
const FILE_BYTES = { least: 69, most: 4_000_000 };
/** Model Armor checks this many links in a text, and says nothing of the rest. */
const MAX_LINKS = 256;
const HINTS = {
  401: "a pasted token lasts an hour, so set service_account_env instead",
  403: "the account needs roles/modelarmor.user, and the API must be enabled",
  404: "check the template's name; if that is right, Private Google Access may need Private Service Connect",
};
const GLOBAL_HOST = "modelarmor.googleapis.com";
/** Not `data` or `uri`, which quote the content. */
const LABELS = [
  "filterMatchState",
  "invocationResult",
  "executionState",
  "matchState",
  "confidenceLevel",
  "messageType",
  "infoType",
  "infoTypes",
  "likelihood",
  "filterVersion",
  "filterVersionAlias",
  "errorCode",
];

const locationIn = ({ pathname }: URL): string | undefined => /\/locations\/([\w-]+)\//.exec(pathname)?.[1];
const regionalHost = (url: URL): string => `modelarmor.${locationIn(url) ?? "REGION"}.rep.googleapis.com`;

function refuseOtherRegion({ provider }: ScreeningConfig): void {
  const url = new URL(provider!);
  const region = /^modelarmor\.([^.]+)\.rep\.googleapis\.com$/.exec(url.hostname)?.[1];
  const location = locationIn(url);
  if (region && location && region !== location) {
    throw new Refusal(
      `provider has a host in ${region} and a template in ${location}; the host must be ${regionalHost(url)}`,
    );
  }
}

const fileTypeOf = ({ media_type }: ReadPart): string | undefined =>
  FILE_TYPES.get(media_type.split(";")[0].trim().toLowerCase());

/** The injection filter answers "no match" to fewer than three words, without looking. */
function withEnoughWords(text: string): string {
  if (text.split(/\s+/).filter((word) => /\p{L}/u.test(word)).length >= 3) return text;
  const apart = text.replace(/[^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/gu, " ").trim();
  return `The text is: ${text}${apart.includes(" ") && apart !== text ? `\n${apart}` : ""}`;
}

export const modelArmor: Dialect = {
  hosts: /^modelarmor\.(.*\.)?googleapis\.com$/,
  auth: [bearerKey, serviceAccount],
  check: refuseOtherRegion,
  windowChars: () => 32_000,
  takesFile: (part) =>
    fileTypeOf(part) !== undefined && part.bytes!.length >= FILE_BYTES.least &&
    part.bytes!.length <= FILE_BYTES.most,
  request({ direction, content: [part] }, template) {
    const { bytes } = part;
    const text = part.text && withEnoughWords(part.text);
    if ((text?.match(/:\/\/(www\.)?|\bwww\./gi)?.length ?? 0) > MAX_LINKS) {
      return unscreened(`it has more than ${MAX_LINKS} links in one place`, "too_long");
    }
    const [method, field] = direction === "inbound"
      ? ["sanitizeUserPrompt", "userPromptData"]
      : ["sanitizeModelResponse", "modelResponseData"];
    const url = new URL(template);
    url.pathname = url.pathname.replace(/(:sanitize\w+)?\/*$/, `:${method}`);
    const item = text !== undefined
      ? { text }
      : { byteItem: { byteDataType: fileTypeOf(part), byteData: bytes!.toBase64() } };
    return { url, body: { [field]: item } };
  },
  read: readSanitization,
  readError(reply, { provider }) {
    const url = new URL(provider!);
    const moved = `the global host does not screen, so use ${regionalHost(url)}`;
    return httpError(reply, url.hostname === GLOBAL_HOST ? { ...HINTS, 403: moved, 404: moved } : HINTS);
  },
  recorded: (body) => labelsIn(body, { labels: LABELS }),
};
