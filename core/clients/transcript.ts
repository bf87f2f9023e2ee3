import type { TranscriptFormat } from "./lib/transcript.ts";
import { CLIENTS } from "./mod.ts";

/** Each client's format, by its name. A record's shape picks one, so a hook wired for another client still reads it. */
export async function transcriptFormats(): Promise<Map<string, TranscriptFormat>> {
  const formats = CLIENTS.filter(({ parts }) => parts.includes("transcript")).map(async ({ name }) =>
    [name, (await import(`./${name}/transcript.ts`)).format] as const
  );
  return new Map(await Promise.all(formats));
}
