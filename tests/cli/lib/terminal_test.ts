import assert from "node:assert/strict";
import { wrapped } from "../../../cli/lib/terminal.ts";

Deno.test("wrapping keeps a command in backticks on one line, however long it is", () => {
  const command = "`~/.gatehouse/bin/gatehouse setup --unattended gemini`";
  assert.deepEqual(wrapped(`to block instead, run ${command}, and then try again`, 24), [
    "to block instead, run",
    `${command},`,
    "and then try again",
  ]);
});

Deno.test("wrapping keeps the gaps inside a line, and breaks after a lone backtick", () => {
  assert.deepEqual(wrapped("block  a stray ` is only a character", 20), [
    "block  a stray ` is",
    "only a character",
  ]);
  assert.deepEqual(wrapped("  ", 20), []);
});
