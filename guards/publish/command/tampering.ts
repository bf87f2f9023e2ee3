/** Commands that change the guard's own files, or record an approval. */
import { SITES_FILE, STATE_DIR } from "../../../core/config/places.ts";
import { type Host, locate } from "../../../core/lib/host.ts";
import {
  foreignCode,
  leavesOperandsAlone,
  mayTouch,
  possibleWrites,
} from "../../../core/shell/possible_writes.ts";
import type { Invocation } from "../../../core/shell/types.ts";
import { programOf } from "../../../core/shell/word.ts";
import type { Write } from "../../../core/shell/writes.ts";
import { ownFiles, touchesOwnFile } from "../lib/own_files.ts";

function mayTouchOwnFile(write: Write, host: Host): boolean {
  const { path, deep } = write;
  if (path.known) return touchesOwnFile(path.text, deep, host);
  return path.text.includes(".synthesis/publish-guard") || mayTouch(write, ownFiles(host), host.links);
}

/** The path by which a command would change the config or the ledger, if it would. */
export function tamperedPath(invocation: Invocation, host: Host): string | undefined {
  if (leavesOperandsAlone(invocation)) return undefined;
  const code = foreignCode(invocation);
  const places = code
    ? [locate(SITES_FILE, host), locate(STATE_DIR, host)].map((path) => path.replace(`${host.home}/.`, "."))
    : [];
  const named = code &&
    [...ownFiles(host), ...places.filter((path) => path.startsWith("."))].find((path) => code.includes(path));
  return named || possibleWrites(invocation).find((write) => mayTouchOwnFile(write, host))?.path.text;
}

export function recordsApproval(invocation: Invocation): boolean {
  const { words } = invocation;
  if (leavesOperandsAlone(invocation)) return false;
  if (
    words.some(({ text }) => text === "--help" || text === "-h") &&
    !words.some(({ text }) => /^--(summary|quote)/.test(text))
  ) return false;
  return words.some(({ text }, index) => {
    const before = words.slice(0, index);
    const follows = (pattern: RegExp): boolean =>
      before.some((word) => !word.known || pattern.test(programOf(word)));
    return /^--approve(=|$)/.test(text)
      ? follows(/^publish[-_]guard/)
      : text === "approve" && follows(/^(gatehouse|deno)/);
  });
}
