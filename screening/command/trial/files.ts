/** The owner's files as samples. */
import {
  isAbsent,
  isOutsideGrant,
  LimitError,
  messageOf,
  Refusal,
  unlessAbsent,
} from "../../../core/lib/errors.ts";
import type { UserEnv } from "../../../core/lib/host.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { Part } from "../../model/message.ts";
import { stateFolder } from "../../model/places.ts";
import { MAX_MESSAGE_SIZE, TOO_LARGE } from "../../pipeline/consult.ts";
import type { Kind, Sample } from "./sample.ts";

/** Each is sent to a provider, who may charge for it. */
const MAX_FILES = 1000;
const OFFICE = "application/vnd.openxmlformats-officedocument";
/** A file of any other name is read as text if it is UTF-8. */
const MEDIA_TYPES: ReadonlyMap<string, string> = new Map(Object.entries({
  txt: "text/plain",
  md: "text/markdown",
  csv: "text/csv",
  htm: "text/html",
  html: "text/html",
  eml: "message/rfc822",
  json: "application/json",
  pdf: "application/pdf",
  docx: `${OFFICE}.wordprocessingml.document`,
  xlsx: `${OFFICE}.spreadsheetml.sheet`,
  pptx: `${OFFICE}.presentationml.presentation`,
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
}));

const identityOf = ({ dev, ino }: Deno.FileInfo): string => `${dev}:${ino}`;

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const why = isOutsideGrant(error)
      ? "this program may read only its own files. Run `gatehouse screening try` with the same arguments"
      : isAbsent(error)
      ? "there is no such file or folder"
      : messageOf(error);
    throw new Refusal(`Cannot read ${quoted(path, 400)}: ${why}.`);
  }
}

function partIn(path: string, { size }: Deno.FileInfo): Part {
  if (size > MAX_MESSAGE_SIZE) throw new LimitError(`Not screened: ${TOO_LARGE}.`);
  const media_type = MEDIA_TYPES.get(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
  return { media_type, bytes: reading(path, () => Deno.readFileSync(path)) };
}

/** Inside a folder, links and hidden names are left out, and so are the folders in `skipped`. */
function* filesAt(path: string, skipped: readonly string[]): Generator<[string, Deno.FileInfo]> {
  const info = reading(path, () => Deno.statSync(path));
  if (info.isFile) return yield [path, info];
  if (!info.isDirectory) throw new Refusal(`Cannot read ${quoted(path, 400)}: it is not a file or a folder.`);
  if (skipped.includes(identityOf(info))) return;
  const names = reading(path, () => [...Deno.readDirSync(path)])
    .filter(({ name, isFile, isDirectory }) => (isFile || isDirectory) && !name.startsWith("."))
    .map(({ name }) => name).sort();
  for (const name of names) yield* filesAt(`${path.replace(/\/+$/, "")}/${name}`, skipped);
}

/** Finds them all before any is sent. A file that is given twice is tried once, with its first label. */
export function samplesAt(given: readonly { path: string; kind?: Kind }[], host: UserEnv): Sample[] {
  // A provider's reason may quote what is held, and an agent may be the one that runs this.
  const own = (["door", "audit"] as const)
    .flatMap((name) => unlessAbsent(() => identityOf(Deno.statSync(stateFolder(name, host)))) ?? []);
  const samples = new Map<string, Sample>();
  for (const { path, kind } of given) {
    let isEmpty = true;
    for (const [name, info] of filesAt(path, own)) {
      isEmpty = false;
      const first = samples.get(identityOf(info));
      if (kind && first?.kind && first.kind !== kind) {
        throw new Refusal(`${quoted(name, 400)} is given both as ordinary and as an injection.`);
      }
      if (!first) samples.set(identityOf(info), { name, kind, read: () => partIn(name, info) });
      if (samples.size > MAX_FILES) {
        throw new LimitError(
          `That is more than the limit of ${MAX_FILES} files. Nothing was sent; name fewer.`,
        );
      }
    }
    if (isEmpty) throw new Refusal(`${quoted(path, 400)} has no file to try.`);
  }
  return [...samples.values()];
}
