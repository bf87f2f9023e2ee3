import assert from "node:assert/strict";
import { APPS, judge } from "./world.ts";

/** The calls that do not get this verdict. A text has a command on each line, where `⏎` is a line break. */
export async function misjudged(expected, calls, app) {
  const all = typeof calls === "string"
    ? calls.trim().split("\n").map((line) => line.trim().replaceAll("⏎", "\n"))
    : calls;
  const missed = [];
  for (const call of all) {
    if ((await judge(app ?? await APPS.clean(), call)).action !== expected) missed.push(call);
  }
  return missed;
}

export async function assertActions(app, { ask = [], allow = [] }) {
  const wrong = { ask: await misjudged("ask", ask, app), allow: await misjudged("allow", allow, app) };
  assert.deepEqual(wrong, { ask: [], allow: [] });
}
