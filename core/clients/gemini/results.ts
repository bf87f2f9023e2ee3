import { isObject, stringsIn } from "../../lib/json.ts";
import { partsOf, type ResultReader } from "../lib/parts.ts";

export const readResult: ResultReader = (response) => {
  if (!isObject(response) || !("llmContent" in response)) return partsOf(response);
  const [{ text = "" }, ...files] = partsOf(response.llmContent);
  // The wrapping is the client's, and the process id differs at each run.
  const bare = text.replace(/^<\/?untrusted_context>$\n?|^Process Group PGID: \d+$\n?/gm, "").trimEnd();
  const errors = stringsIn(isObject(response.error) ? response.error.message : response.error);
  return [{ text: [bare, ...errors.filter((message) => !text.includes(message))].join("\n") }, ...files];
};
