import type { Host } from "../../core/lib/host.ts";
import type { ScreeningConfig } from "../model/config.ts";
import type { NotesOnFile } from "../model/finding.ts";
import type { Message } from "../model/message.ts";
import type { Provider } from "./lib/provider.ts";

/** Filled in by each `plug_in.ts`. Deno reads even a lazy import's code at each start, so one would not be free. */
export const extensions: {
  meshProvider?(config: ScreeningConfig, host: Host): Promise<Provider>;
  notesOn?(message: Message, timeoutMs: number, host: Host): Promise<NotesOnFile>;
} = {};
