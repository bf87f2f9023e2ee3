import type { UserEnv } from "../../core/lib/host.ts";
import { terminalJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printAll } from "../../core/lib/stdio.ts";
import { printable } from "../../core/lib/text.ts";
import { auditPaths, type Entry } from "../audit/entry.ts";
import { entriesOf } from "../audit/read.ts";
import { type Verification, verifyChain } from "../audit/verify.ts";
import { visible } from "../door/display.ts";

function lineOf({ seq, at, call_site, outcome, action, counterparty, id, reason }: Entry): string {
  const fields = [seq, at, call_site, outcome, action, counterparty?.handle ?? counterparty?.key, id, reason];
  return fields.filter(Boolean).map((field) => visible(String(field), 300)).join("  ");
}

function* linesOfLog(host: UserEnv, asJson: boolean): Generator<string> {
  let count = 0;
  for (const entry of entriesOf(host)) {
    yield asJson ? (count === 0 ? "[" : ",") + terminalJson(entry) : lineOf(entry);
    count++;
  }
  if (asJson) yield count === 0 ? "[]" : "]";
  else if (count === 0) yield "The audit has no entries.";
}

/** A chain that was pruned never looks like one that was not. */
function pruneNote({ pruned }: Verification): string {
  if (!pruned) return "";
  const { at, before, entries } = pruned;
  const note = `The last prune, at ${at}, removed records from before ${before}.`;
  return `\nIt starts at entry ${entries + 1}. ${printable(note)}`;
}

export async function logAnswer(host: UserEnv, verifies: boolean, asJson: boolean): Promise<Answer> {
  if (!verifies) return printAll(linesOfLog(host, asJson)), { code: 0 };
  const result = await verifyChain(host);
  const entries = `${result.entries} ${result.entries === 1 ? "entry" : "entries"}`;
  const line = result.ok
    ? `The chain is intact: ${entries}, ending in ${result.head}.${pruneNote(result)}`
    : printable(`The chain in ${auditPaths(host).chain} is BROKEN: ${result.problem}.`);
  return { code: result.ok ? 0 : 2, stdout: asJson ? terminalJson(result) : line };
}
