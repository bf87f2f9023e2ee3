import { unscreened } from "../../model/finding.ts";
import type { ReadPart } from "../../model/message.ts";
import { bearerKey } from "../lib/auth.ts";
import { type Dialect, httpError } from "../lib/dialect.ts";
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
/** It checks this many links in a text, and says nothing of the rest. */
const MAX_LINKS = 256;
const HINTS = {
  401: "a pasted token lasts an hour, so set service_account_env instead",
  403: "the account needs roles/modelarmor.user, and the API must be enabled",
  404: "check the template's name, and that the host is its region's",
};

const fileTypeOf = ({ media_type }: ReadPart): string | undefined =>
  FILE_TYPES.get(media_type.split(";")[0].trim().toLowerCase());

export const modelArmor: Dialect = {
  hosts: /^modelarmor\..*\.googleapis\.com$/,
  auth: [bearerKey, serviceAccount],
  windowChars: () => 32_000,
  takesSeveral: false,
  takesFile: (part) =>
    fileTypeOf(part) !== undefined && part.bytes!.length >= FILE_BYTES.least &&
    part.bytes!.length <= FILE_BYTES.most,
  request({ direction, content: [part] }, template) {
    const { text, bytes } = part;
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
  readError: (reply) => httpError(reply, HINTS),
  recorded: ({ body }) => body,
};
