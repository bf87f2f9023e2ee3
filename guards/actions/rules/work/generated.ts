/** The files of a project that a tool writes whole, and can write again. */
import { countWork } from "../../../../core/lib/deadline.ts";
import { linkInfo } from "../../../../core/lib/files.ts";
import { bytesAt } from "../../../../core/lib/lines.ts";
import { basename } from "../../../../core/lib/paths.ts";
import { tryRead } from "../../../../core/lib/real_paths.ts";

const NAMED = /\.(lock|lockb|lockfile|snap|min\.(js|css))$|[.-]lock\.(json|yaml|hcl)$|^go(\.work)?\.sum$/;
/** The comments that a file starts with. A generator's own source has the same words, but further down. */
const HEADER = /^(\s*((\/\/|#|--).*|\/\*[^]*?\*\/|<!--[^]*?-->))+/;
const FORBIDS_EDITS = /\b(do not|don't) (\w+ )?(edit|modify|make direct changes)/i;
/** These show that the warning is about a part of the file, or about another. */
const ELSEWHERE = /\b(begin|start|block|section|below|between|generates|generator for|output)\b/i;

const HEADER_BYTES = 1024;

function startOf(path: string): string {
  countWork(HEADER_BYTES);
  // A file that cannot be read may be anybody's work.
  return new TextDecoder().decode(tryRead(() => bytesAt(path, 0, HEADER_BYTES)));
}

export function isGenerated(path: string): boolean {
  if (!linkInfo(path)?.isFile) return false;
  if (NAMED.test(basename(path))) return true;
  const header = HEADER.exec(startOf(path))?.[0] ?? "";
  return /\b(code|file)\b.{0,40}generated|generated (by|file|code)\b/i.test(header) &&
    FORBIDS_EDITS.test(header) && !ELSEWHERE.test(header);
}
