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
  const has = (pattern: RegExp, from: number = 0): boolean =>
    words.some(({ text }, index) => index >= from && pattern.test(text));
  if (has(/^(--help|-h)$/) && !has(/^--(summary|quote)/)) return false;
  const follows = (argument: RegExp, program: RegExp): boolean => {
    const at = words.findIndex((word) => !word.known || program.test(programOf(word)));
    return at >= 0 && has(argument, at + 1);
  };
  return follows(/^--approve(=|$)/, /^publish[-_]guard/) || follows(/^approve$/, /^(gatehouse|deno)/);
}
