import assert from "node:assert/strict";
import { findProgram } from "../../../cli/lib/programs.ts";
import { saveChange } from "../../../cli/settings/document.ts";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { choicesFrom } from "../../../cli/setup/questions.ts";
import { gapsIn } from "../../../cli/status/gaps.ts";
import { CLIENT_NAMES, CLIENTS } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { loadDestinations } from "../../../guards/destinations/config.ts";
import { destinationGuard } from "../../../guards/destinations/program.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

const CONFIG = ".synthesis/agent-guardrails/destinations.json";
const isOn = (home) => destinationGuard.isConfigured(bareHost(home.dir));

function setup(home, options) {
  for (const change of configChanges(options, bareHost(home.dir), () => {})) saveChange(change);
  return loadDestinations(bareHost(home.dir)).value?.known;
}

Deno.test("--known-destination turns the guard on, and lists each value once, as it will match", () => {
  using home = new Home();
  const kept = [
    "@acme.example",
    ["o'neil", "gmail.com"].join("@"),
    "github.com/acme",
    "+1 555 010 0100",
    "#general",
    "10.0.0.8",
  ];
  const typed = [" @ACME.example ", '"Lee, Ann" <ann@x.example>', "https://u:secret@hooks.x.example/a?b=c,d"];
  assert.deepEqual(setup(home, { "known-destination": [...kept, ...typed] }), [
    ...kept,
    "ann@x.example",
    "hooks.x.example",
  ]);
  assert.deepEqual(configChanges({ destinations: true }, bareHost(home.dir)), []);
});

Deno.test("a value that can never match, or that anybody can have, is refused with the reason", () => {
  using home = new Home();
  const refused = [
    [/anybody can have an address/, "@gmail.com", "@Outlook.com", "gmail.com", "@yahoo.co.uk"],
    [/anybody can have an account/, "github.com", "https://hooks.slack.com/"],
    [/a pattern/, "*.acme.example", "*@acme.example", ".acme.example"],
    [/a list/, "a@x.example,b@x.example", "a@x.example; b@x.example"],
    [/quotes/, "“a@x.example”", "'a@x.example'"],
    [/mailto/, "mailto:a@x.example"],
    [/a range/, "10.0.0.0/8"],
    [/no space/, "a @x.example", "a@x.example b@x.example"],
    [/not a whole/, "dana@", "@", "a@@x.example", "a@x..example", "a@x.example.", "https://"],
    [/names nothing/, "", " ", "-"],
  ];
  for (const [reason, ...values] of refused) {
    for (const value of values) {
      assert.throws(() => setup(home, { "known-destination": [value] }), reason, value);
    }
  }
  assert.deepEqual(home.snapshot(), []);
});

Deno.test("--remove-destinations keeps the list and its comments for the next --destinations", () => {
  using home = new Home();
  const remove = () => setup(home, { "remove-destinations": true });
  assert.throws(remove, /is not on/);
  const text = '{\n  // Mine\n  "known": ["@acme.example"]\n}\n';
  home.write(CONFIG, text);
  remove();
  assert.equal(isOn(home), false);
  assert.throws(remove, /is not on/);
  assert.deepEqual(setup(home, { destinations: true }), ["@acme.example"]);
  assert.equal(home.read(CONFIG), text);
});

Deno.test("setup offers the guard once, with yes as the usual answer", async () => {
  for (const [answer, isNewcomer] of [[true, true], [true, false], [false, false]]) {
    using home = new Home();
    if (!isNewcomer) home.write(WORKSPACES, { workspaces: { "~": { account: "dana@acme.example" } } });
    const usuals = [];
    const confirm = (question, usual) => /have not named/.test(question) && (usuals.push(usual), answer);
    for (const _ of ["first", "second"]) {
      const dialogue = { say() {}, ask: () => "", confirm };
      const { edits } = await choicesFrom({ client: ["claude"] }, bareHost(home.dir), dialogue);
      for (const change of edits) saveChange(change);
    }
    assert.deepEqual([usuals, isOn(home)], [[true], answer]);
  }
});

Deno.test("status names the clients with no history, and pause knows the guard by status's name", () => {
  const gaps = gapsIn([{ part: "destinations", programs: [], clients: CLIENT_NAMES, items: [] }], CLIENTS);
  assert.deepEqual(gaps.map(({ client }) => client).sort(), ["cursor", "muse"]);
  assert.equal(findProgram("destinations"), destinationGuard);
});
