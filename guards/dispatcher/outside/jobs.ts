/** The output of a command in the background, which a client keeps in a file or gives by an id. */
import type { Target } from "../../../core/acts/lib/targets.ts";
import type { Client } from "../../../core/clients/lib/client.ts";
import type { HookEvent } from "../../../core/clients/lib/event.ts";
import { fieldsOf, stringsIn, textOf } from "../../../core/lib/json.ts";
import { basename } from "../../../core/lib/paths.ts";
import { fits } from "../../../core/lib/wildcards.ts";
import { extensionOf, type Mark } from "./marks.ts";

/** Marks for the commands that a result says have gone into the background. */
export function jobsIn({ payload }: HookEvent, { background }: Client): Mark[] {
  if (!background) return [];
  const [now, session] = [Date.now(), textOf(payload.session_id)];
  const ids = JSON.stringify(payload.tool_response ?? "").matchAll(new RegExp(background.started, "g"));
  return [...ids].slice(-3).map(([, id]) => {
    const file = background.file?.replace("ID", id);
    const words = [...background.tools ?? [], ...file ? [basename(file), `*${extensionOf(file)}`] : []];
    return {
      words: words.map((word) => word.toLowerCase()),
      since: now,
      until: now,
      job: { id, session, file },
    };
  });
}

export function readsJob({ call, payload }: HookEvent, client: Client, marks: readonly Mark[]): boolean {
  if (!client.background?.tools?.includes(call!.tool)) return false;
  const ids = Object.values(fieldsOf(call!.input)).flatMap((value) =>
    typeof value === "number" ? String(value) : stringsIn(value)
  );
  return marks.some(({ job }) => job && job.session === textOf(payload.session_id) && ids.includes(job.id));
}

/** A pattern counts only if it names the file's folder too, since `*.log` is more often the owner's. */
export function isJobFile({ path: { text } }: Target, marks: readonly Mark[]): boolean {
  const [name, folder] = text.split("/").toReversed();
  return marks.some(({ job }) => {
    const [own, ownFolder] = job?.file?.split("/").toReversed() ?? [];
    return own === name ||
      (!!ownFolder && ownFolder === folder && name.endsWith(extensionOf(own)) && fits(own, name));
  });
}
