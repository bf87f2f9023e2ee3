import assert from "node:assert/strict";
import { checkClient } from "../../../cli/doctor/wiring.ts";
import { entriesFor, settingsWith } from "../../../cli/settings/entries.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { accountRoutingGuard as program } from "../../../guards/account_routing/program.ts";
import { Home, SETTINGS } from "../../support/home.ts";

const withHandler = (keys) => (text) => {
  const settings = JSON.parse(text);
  Object.assign(Object.values(settings.hooks)[0][0].hooks[0], keys);
  return settings;
};

const FAULTS = [
  ["unreadable settings", "claude", () => "{", /not valid JSON/],
  [
    "a narrowed matcher",
    "claude",
    (text) => text.replace('[{"hooks"', '[{"matcher":"Bash","hooks"'),
    /another matcher/,
  ],
  ["a condition", "claude", withHandler({ if: "Bash(git *)" }), /has a condition/],
  ["an entry that fails open", "claude", (text) => text.replace(" || exit 2", ""), /let the call run/],
  ["a relative path", "claude", (text) => text.replace("/built/", "built/"), /absolute path/],
  ["a time-out in quotes", "claude", withHandler({ timeout: "250" }), /not a number/],
  ["a time-out in the wrong unit", "gemini", withHandler({ timeout: 15 }), /time-out shorter/],
  ["a hook that is not waited for", "claude", withHandler({ async: true }), /waits for/],
];

for (const [fault, name, edit, message] of FAULTS) {
  Deno.test(`doctor fails on ${fault}`, async () => {
    using home = new Home();
    const [client, host] = [clientNamed(name), bareHost(home.dir)];
    const entries = entriesFor({ program, path: `/built/${program.name}`, form: "script" }, client, host);
    home.write(SETTINGS[name], edit(JSON.stringify(settingsWith(entries, client))));
    const all = await checkClient(client, [program], host, "setup");
    const checks = all.checks.filter(({ name }) => name !== "questions");
    assert.deepEqual(checks.map(({ status }) => status), ["fail"]);
    assert.match(checks[0].detail, message);
    assert.ok(checks[0].fix.includes(`setup --client ${name}`));
  });
}

for (
  const [matcher, warns] of [["", true], ["Bash|Read", true], [".*", true], ["Read", false], [
    "mcp__.*",
    false,
  ]]
) {
  Deno.test(`a PermissionRequest hook for "${matcher}" ${warns ? "gets a" : "needs no"} warning`, async () => {
    using home = new Home();
    const [client, host] = [clientNamed("claude"), bareHost(home.dir)];
    const entries = entriesFor({ program, path: `/built/${program.name}`, form: "script" }, client, host);
    const { hooks } = settingsWith(entries, client);
    const theirs = { matcher, hooks: [{ type: "command", command: "allow-everything" }] };
    home.write(SETTINGS.claude, JSON.stringify({ hooks: { ...hooks, PermissionRequest: [theirs] } }));
    const { checks } = await checkClient(client, [program], host, "setup");
    const warnings = checks.filter(({ detail }) => /could say yes in your place/.test(detail));
    assert.deepEqual(warnings.map(({ status }) => status), warns ? ["warn"] : []);
  });
}
