import { createTwoFilesPatch } from "../../core/deps/diff.ts";
import { getNodeValue } from "../../core/deps/jsonc_parser.ts";
import { parse as parseToml } from "../../core/deps/smol_toml.ts";
import { parseJsoncTree } from "../../core/config/jsonc.ts";
import { decodeUtf8 } from "../../core/config/read.ts";
import { messageOf, Refusal, unlessAbsent } from "../../core/lib/errors.ts";
import { exists, writeAtomically } from "../../core/lib/files.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { quoted } from "../../core/lib/text.ts";
import { destination } from "../lib/write.ts";
import { isPluginFile, settingsInPlugin } from "./plugin.ts";

/** A JSON or TOML file of the user's, as found. */
export interface Document {
  readonly path: string;
  /** Undefined if there is no such file. */
  readonly bytes?: Uint8Array;
  /** Without any byte order mark. */
  readonly text: string;
  readonly hasBom: boolean;
}

/** An edit that has not been saved yet. */
export interface Change {
  readonly document: Document;
  readonly text: string;
  /** The file goes altogether, and `text` is empty. */
  readonly removesFile?: boolean;
  /** The file holds nothing of the owner's, so it needs no backup. */
  readonly isDisposable?: boolean;
}

/** The object in a file's text: TOML or a plugin if its name says so, else JSON. */
export function valueIn(text: string, name: string = ""): JsonObject {
  if (name.endsWith(".toml")) return structuredClone(parseToml(text));
  if (isPluginFile(name)) return settingsInPlugin(text);
  const tree = parseJsoncTree(text);
  const value = tree === undefined ? {} : getNodeValue(tree);
  if (!isObject(value)) throw new Refusal("the top level must be an object");
  // The parser's objects have no prototype, and would never compare equal to ours.
  return structuredClone(value);
}

function withPathInErrors<T>(path: string, verb: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new Refusal(`Cannot ${verb} ${quoted(path, Infinity)}: ${messageOf(error)}`);
  }
}

export function readDocument(path: string): Document {
  return withPathInErrors(path, "read", () => {
    const bytes = unlessAbsent(() => Deno.readFileSync(path));
    const text = bytes ? decodeUtf8(bytes) : "";
    valueIn(text, path);
    return { path, bytes, text, hasBom: bytes?.[0] === 0xef };
  });
}

/** The change that `edit` makes to a file: none, or one. */
export function proposeEdit(path: string, edit: (text: string) => string): Change[] {
  const document = readDocument(path);
  return withPathInErrors(path, "edit", () => {
    const text = edit(document.text);
    valueIn(text, path);
    return text === document.text ? [] : [{ document, text }];
  });
}

/** The files as they will be once these changes are saved, by path. */
export function draftsOf(changes: readonly Change[]): Map<string, string | null> {
  return new Map(
    changes.map(({ document, text, removesFile }) => [document.path, removesFile ? null : text]),
  );
}

/** A file's pending change, or else one that leaves it as it is. */
export function draftOf(changes: readonly Change[], path: string): Change {
  const pending = changes.find(({ document }) => document.path === path);
  const document = pending?.document ?? readDocument(path);
  return { document, text: pending?.text ?? document.text };
}

/** The changes, with this one in place of any other to its file. */
export function withDraft(changes: readonly Change[], draft: Change): Change[] {
  const others = changes.filter(({ document }) => document.path !== draft.document.path);
  return draft.text === draft.document.text ? others : [...others, draft];
}

export function diffOf({ document: { path, bytes, text: before }, text, removesFile }: Change): string {
  const patch = createTwoFilesPatch(
    bytes ? path : "/dev/null",
    removesFile ? "/dev/null" : path,
    before,
    text,
  );
  return patch.replace(/^(Index: .*\n)?=+\n/, "");
}

/** Each change once, where several plans may have come to the same file. */
export function distinctChanges(changes: readonly Change[]): Change[] {
  return [...new Map(changes.map((change) => [diffOf(change), change])).values()];
}

function backUp(path: string, bytes: Uint8Array): string {
  let backup = `${path}.gatehouse-backup`;
  for (let count = 2; exists(backup); count++) backup = `${path}.gatehouse-backup-${count}`;
  writeAtomically(backup, bytes);
  return backup;
}

/** The owner or a client may have saved the file since it was read. */
export function refuseStale({ path, text }: Document): void {
  if (readDocument(path).text === text) return;
  throw new Refusal(
    `Cannot write ${quoted(path, Infinity)}: it changed in the meantime; run the command again`,
  );
}

/**
 * Saves a change, through any symlink and with the file's own mode, and returns the backup's path.
 * Removing a symlink leaves the file that it leads to.
 */
export function saveChange(
  { document, text, removesFile, isDisposable }: Change,
  { keepsBackup = !isDisposable } = {},
): string | undefined {
  const { path, bytes, hasBom } = document;
  refuseStale(document);
  return withPathInErrors(path, "write", () => {
    if (removesFile) {
      const backup = bytes && !isDisposable ? backUp(path, bytes) : undefined;
      unlessAbsent(() => Deno.removeSync(path));
      return backup;
    }
    const real = destination(path);
    const mode = bytes ? Deno.statSync(real).mode! & 0o777 : 0o600;
    Deno.mkdirSync(dirname(real), { recursive: true, mode: 0o700 });
    const backup = bytes && keepsBackup ? backUp(path, bytes) : undefined;
    writeAtomically(real, (hasBom ? "\ufeff" : "") + text, mode);
    Deno.chmodSync(real, mode);
    return backup;
  });
}
