import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { shortReport } from "../../../cli/doctor/report.ts";

const ok = (subject, name, detail = "fine") => ({ subject, name, status: "ok", detail });
const bad = (subject, name, status, fix) => ({
  subject,
  name,
  status,
  detail: "/home/dana/x\x1b is off",
  fix,
});
const report = (...findings) => shortReport(findings, "/home/dana", 80).map(stripVTControlCharacters);

Deno.test("problems come first, the worst at the top, and those with one fix share it", () => {
  const missing = ["a", "b", "c", "d", "e"].map((name) => bad(name, "program", "fail", "run setup"));
  assert.deepEqual(
    report(
      ok("sites config", "config", "1 site in /home/dana/sites.json"),
      bad("sites config", "dates", "warn", "look"),
      ok("Codex", "a wiring"),
      bad("Codex", "trust", "todo", "trust it"),
      ...missing,
      ok("f", "program"),
      ok("Claude Code", "a wiring"),
    ),
    [
      ...["a", "b", "c"].map((name) => `FAIL  ${name}: /home/dana/x\\u001b is off`),
      "      and 2 more with the same fix",
      "      Fix: run setup",
      "TODO  Codex, trust: /home/dana/x\\u001b is off",
      "      Fix: trust it",
      "warn  sites config: /home/dana/x\\u001b is off",
      "      Fix: look",
      "",
      "ok    sites        1 site in ~/sites.json",
      "ok    programs     1 program, unchanged since the build",
      "ok    Claude Code  runs 1 program",
    ],
  );
});

Deno.test("many sites and programs take no more lines", () => {
  const many = (count) =>
    Array.from({ length: count }, (_, at) => [ok("sites config", "site"), ok(`p${at}`, "program")]).flat();
  const lines = (count) => report(ok("sites config", "config"), ...many(count)).length;
  assert.deepEqual([lines(4), lines(40)], [6, 6]);
});
