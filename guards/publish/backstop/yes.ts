/** What shows that the owner said yes, in a client whose dialog cannot give the command a token. */
import type { Client } from "../../../core/clients/lib/client.ts";
import { clientFiles } from "../../../core/clients/lib/places.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { transcriptFormats } from "../../../core/clients/transcript.ts";
import { sleep } from "../../../core/lib/deadline.ts";
import { unlessAbsent } from "../../../core/lib/errors.ts";
import type { UserEnv } from "../../../core/lib/host.ts";
import type { Pass } from "../lib/ledger.ts";
import { beganAfter } from "./ancestry.ts";
import type { Push } from "./push.ts";

/** A client may start a command just before it writes down the answer. */
const LOOKS = 10;
const BETWEEN_LOOKS_MS = 200;

async function recordsYes(client: Client, { token, asked }: Pass, host: UserEnv): Promise<boolean> {
  const dialogs = (await transcriptFormats()).get(client.name)?.dialogs;
  if (dialogs === undefined) return false;
  const path = dialogs.file(clientFiles([client], "transcripts", host)[0], token!);
  for (let look = 0; look < LOOKS; look++) {
    const transcript = unlessAbsent(() => Deno.readTextFileSync(path)) ?? "";
    const answer = dialogs.answer(transcript, asked!.question, Date.parse(asked!.at));
    if (answer !== undefined) return answer === "yes";
    await sleep(BETWEEN_LOOKS_MS);
  }
  return false;
}

/** Whether a push may use a pass that was kept for a session when its owner was asked. */
export async function followsYes(pass: Pass, { ancestry = "" }: Push, host: UserEnv): Promise<boolean> {
  const client = CLIENTS.find(({ ignoresRewrite }) =>
    ignoresRewrite && host.env(ignoresRewrite.sessionVariable) === pass.token
  );
  if (client === undefined) return false;
  // Any later command would have ended the pass, so one that began after the question is the one in it.
  return client.ignoresRewrite!.pidVariable
    ? beganAfter(ancestry, Date.parse(pass.asked!.at))
    : await recordsYes(client, pass, host);
}
