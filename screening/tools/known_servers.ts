/** What each wrapped server has said of itself: the verdict on each version, and what has changed. */
import * as z from "../../core/deps/zod.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { exists, withLock, writeAtomically } from "../../core/lib/files.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { counted } from "../../core/lib/text.ts";
import { utf8 } from "../model/encoding.ts";
import { stateFolder } from "../model/places.ts";
import { scrambled, unscrambled } from "../model/scrambled.ts";

const text = z.optional(z.string());
const change = z.object({
  at: z.string(),
  kind: z.string(),
  /** Left out unless screening let it through, since an agent may read what `status` prints. */
  name: text,
  before: text,
  after: z.string(),
});
const schema = z.object({
  version: z.literal(1),
  /** Since the owner last looked, oldest first. */
  changes: z.array(change),
  /** Whether an earlier record could not be read, so that a change may have gone unseen. */
  wasDamaged: z.optional(z.boolean()),
  /** The kinds of description that the server has given in full once. */
  listed: z.array(z.string()),
  /** The latest text of each description, by its kind and name. */
  texts: z.record(z.string(), z.string()),
  /**
   * By digest. `settings` is the digest of the provider's settings; without it there has been no verdict.
   * `wouldHold` marks a hold that `on_hold` let through.
   */
  versions: z.record(
    z.string(),
    z.object({ settings: text, flag: text, held: text, wouldHold: z.optional(z.boolean()) }),
  ),
});

export type KnownServer = z.infer<typeof schema>;
export type DescriptionChange = z.infer<typeof change>;

/** The record is in the door's folder, which an agent may not read, because it has text that may be held. */
export const knownServerPath = (id: string, host: UserEnv): string =>
  `${stateFolder("door", host)}/servers/${id}.json`;

/** A damaged record is as none, so everything is screened again. */
export function readKnownServer(id: string, host: UserEnv): KnownServer {
  const stored = unlessAbsent(() => Deno.readTextFileSync(knownServerPath(id, host)));
  const empty: KnownServer = { version: 1, changes: [], listed: [], texts: {}, versions: {} };
  return stored === undefined
    ? empty
    : schema.safeParse(unscrambled(stored)).data ?? { ...empty, wasDamaged: true };
}

/** Several clients may be running one server. */
export function changeKnownServer(
  id: string,
  host: UserEnv,
  edit: (known: KnownServer) => void,
): Promise<KnownServer> {
  const path = knownServerPath(id, host);
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return withLock(`${path}.lock`, () => {
    const known = readKnownServer(id, host);
    edit(known);
    writeAtomically(path, scrambled(utf8(JSON.stringify(known))));
    return known;
  });
}

/** The owner has seen them. */
export async function dismissChanges(id: string, host: UserEnv): Promise<void> {
  if (!exists(knownServerPath(id, host))) return;
  await changeKnownServer(id, host, (known) => Object.assign(known, { changes: [], wasDamaged: undefined }));
}

const NAMED = 3;

/** Such as `its instructions, tool search, new tool upload and 2 more`. */
export function summaryOf(changes: readonly DescriptionChange[]): string {
  const labels = changes.map(({ kind, name, before }) => {
    if (kind === "instructions") return "its instructions";
    const what = before === undefined ? `new ${kind}` : kind;
    return name ? `${what} ${name}` : `a ${what}`;
  });
  const distinct = [...new Set(labels)];
  const more = distinct.length > NAMED ? ` and ${counted(distinct.length - NAMED, "other")}` : "";
  return distinct.slice(0, NAMED).join(", ") + more;
}
