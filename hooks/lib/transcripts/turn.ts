import { transcriptFormats } from "../../../core/clients/transcript.ts";
import { messageOf } from "../../../core/lib/errors.ts";
import { textOf } from "../../../core/lib/json.ts";
import { openIfFile } from "../../../core/lib/lines.ts";
import { Transcript } from "../../../core/transcripts/file.ts";
import { transcriptPath } from "../../../core/transcripts/path.ts";
import { waitForTurn } from "../../../core/transcripts/wait.ts";
import type { Turn } from "../../runtime/detector.ts";

/** Gives `read` the turn's transcript; undefined if there is none that can be read. */
export async function withTranscript<T>(
  { payload, client, host, report }: Turn,
  read: (transcript: Transcript) => T,
): Promise<T | undefined> {
  const formats = await transcriptFormats();
  const format = formats.get(client.name);
  let file: Deno.FsFile | undefined;
  let hasReported = false;
  try {
    const path = transcriptPath(payload, client, format, host);
    if (!path) return undefined;
    if (format?.isBehind) await waitForTurn(path, payload, format.isBehind);
    const onDamage = (offset: number): void => {
      if (hasReported) return;
      hasReported = true;
      report(`the line at byte ${offset} of ${path} is not JSON, or is over 16 MiB, and was skipped`);
    };
    file = openIfFile(path);
    return file && read(new Transcript(path, file, [...formats.values()], onDamage));
  } catch (error) {
    report(`the transcript ${textOf(payload.transcript_path) ?? ""} cannot be read: ${messageOf(error)}`);
  } finally {
    file?.close();
  }
}
