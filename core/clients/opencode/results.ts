import { fieldsOf, isObject, textOf } from "../../lib/json.ts";
import { partsOf, type ResultReader } from "../lib/parts.ts";
import { savedText } from "../lib/saved_results.ts";
import { blocksOf } from "../lib/transcript.ts";

export const readResult: ResultReader = (response) => {
  // A server's result comes as the server gave it, and may have any keys beside `content`.
  if (!isObject(response) || "content" in response || typeof response.output !== "string") {
    return partsOf(response);
  }
  const { output, metadata, attachments } = response;
  const saved = textOf(fieldsOf(metadata).outputPath);
  const files = blocksOf(attachments).map(({ mime, url }) => (
    { mimeType: mime, data: String(url).replace(/^data:[^,]*,/, "") }
  ));
  return partsOf([{ text: saved ? savedText(saved) : output }, ...files]);
};
