import type { Client } from "../../core/clients/lib/client.ts";
import type { Wired } from "./find.ts";
import { isEmptyAt, removeValue } from "./jsonc_edit.ts";

/** A settings text without the handler, or any list that it leaves empty. */
export function withoutHandler(
  text: string,
  { event, groupIndex, handlerIndex, isAlone }: Wired,
  { settings }: Client,
): string {
  const groupPath = ["hooks", event, groupIndex];
  text = removeValue(text, isAlone ? groupPath : [...groupPath, "hooks", handlerIndex]);
  for (const path of [["hooks", event], ...settings.needsHooksKey ? [] : [["hooks"]]]) {
    if (isEmptyAt(text, path)) text = removeValue(text, path);
  }
  return text;
}
