import { parseJsonc } from "../../config/jsonc.ts";
import { readConfig } from "../../config/read.ts";
import { type Check, warned } from "../../lib/check.ts";
import type { Host } from "../../lib/host.ts";
import { fieldsOf, stringsIn } from "../../lib/json.ts";
import type { WiredHook } from "../lib/handlers.ts";
import { copilot } from "./mod.ts";

/** Copilot lists the hooks that are switched off by keys of its own, so ours cannot be told from others. */
export function checkTrust(_hooks: readonly WiredHook[], host: Host): Check[] {
  const { path, switches } = copilot.settings.switchFile!;
  const read = (text: string): string[] => stringsIn(switches(fieldsOf(parseJsonc(text))));
  const file = readConfig({ standard: path(host) }, host, read);
  if (file.state !== "loaded" || file.value.length === 0) return [];
  const detail = `"disabledHooks" in ${file.path} switches some hooks off, which may be Gatehouse's`;
  return [warned("settings", detail, "remove it, or see in Copilot CLI that none of them is")];
}
