import { Refusal } from "../../lib/errors.ts";
import { isObject } from "../../lib/json.ts";
import { partsOf, type ResultReader } from "../lib/parts.ts";

const SAVED_NOTICE = /^Output too large to read at once \([^)]*\)\. Saved to: /;

export const readResult: ResultReader = (response) => {
  if (!isObject(response)) return partsOf(response);
  const { text_result_for_llm: text, result_type: _, ...rest } = response;
  // The file is in the machine's temporary folder, which is too much to grant.
  if (SAVED_NOTICE.test(String(text))) {
    throw new Refusal(
      "Copilot CLI shows hooks only the start of so large a result. Ask the tool for less at a time. " +
        "The owner can raise COPILOT_LARGE_OUTPUT_THRESHOLD_BYTES, or wrap the server with `setup --screen-mcp`",
    );
  }
  return partsOf([{ text }, rest]);
};
