import assert from "node:assert/strict";
import { checkProjectRules } from "../../../cli/doctor/project_rules.ts";
import { saveChange } from "../../../cli/settings/document.ts";
import { configChanges } from "../../../cli/setup/config_edits.ts";
import { choicesFrom } from "../../../cli/setup/questions.ts";
import { statusOf } from "../../../cli/status/report.ts";
import { parseJsonc } from "../../../core/config/jsonc.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { actionGuard } from "../../../guards/actions/program.ts";
import { ACTIONS, ALL_GROUPS } from "../../guards/actions/world.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

function setup(home, options) {
  for (const change of configChanges(options, bareHost(home.dir))) saveChange(change);
  return structuredClone(parseJsonc(home.read(ACTIONS)));
}

Deno.test("--actions turns groups on, keeps a block and a comment, and names a slip", () => {
  using home = new Home();
  home.write(ACTIONS, '{\n  // Mine\n  "groups": { "cloud": "block", "money": "off" }\n}\n');
  const { groups } = setup(home, { actions: ["Work, money", "cloud"] });
  assert.deepEqual(groups, { cloud: "block", money: "ask", work: "ask" });
  assert.deepEqual(setup(home, { actions: ["recommended"] }).groups, { ...ALL_GROUPS, cloud: "block" });
  assert.match(home.read(ACTIONS), /\/\/ Mine/);
  assert.deepEqual(configChanges({ actions: ["all"] }, bareHost(home.dir)), []);
  assert.throws(() => setup(home, { actions: ["database"] }), /no group "database".*"databases"/);
});

Deno.test("--ask lists a command once, and refuses one that the config would", () => {
  using home = new Home();
  for (const command of ["", " ", "a && b", "a | b", "ENV=prod make", "echo 'open", "“make” x", "a\nb"]) {
    const options = { actions: ["work"], ask: [command] };
    assert.throws(() => setup(home, options), /--ask takes the first words of one command/, command);
  }
  assert.deepEqual(home.snapshot(), []);
  const ask = [" make ship ", "make ship", "psql -c 'vacuum; analyze'"];
  assert.deepEqual(setup(home, { ask }), { rules: [{ command: "make ship" }, { command: ask[2] }] });
});

Deno.test("--remove-actions takes a group, a rule by its id or command, or all", () => {
  using home = new Home();
  const rules = [{ id: "mail", tool: "send_email" }, { command: "make ship" }, { command: "seed" }];
  home.write(ACTIONS, { groups: { work: "ask", cloud: "block" }, rules });
  const remove = (...values) => setup(home, { "remove-actions": values });
  assert.deepEqual(remove("cloud", "mail", "make ship"), {
    groups: { work: "ask", cloud: "off" },
    rules: [rules[2]],
  });
  assert.throws(() => remove("money"), /"money" is not on/);
  assert.deepEqual(remove("all"), { groups: { work: "off", cloud: "off" }, rules: [] });
  assert.equal(actionGuard.isConfigured(bareHost(home.dir)), false);
});

/** Runs setup's dialogue with one answer about actions and a no to the rest, and gives the questions. */
async function questionsOf(home, answer, options = {}) {
  const asked = [];
  const confirm = (
    question,
    usual,
  ) => (asked.push([question, usual]), /before these/.test(question) && answer);
  const dialogue = { say() {}, ask: () => "", confirm };
  const { edits } = await choicesFrom({ client: ["claude"], ...options }, bareHost(home.dir), dialogue);
  for (const change of edits) saveChange(change);
  return asked;
}

const OFFER = ["Ask you before these?", true];

Deno.test("a newcomer is offered the guard first, and a no to everything writes nothing", async () => {
  using home = new Home();
  assert.deepEqual((await questionsOf(home, false))[0], OFFER);
  assert.deepEqual(home.snapshot(), []);
  await questionsOf(home, true);
  assert.deepEqual(home.json(ACTIONS), { groups: ALL_GROUPS });
});

Deno.test("someone who upgrades is offered it once, whatever they answer, and only by plain setup", async () => {
  for (const answer of [true, false]) {
    using home = new Home();
    home.write(WORKSPACES, { workspaces: { "~": { account: "dana@acme.example" } } });
    assert.deepEqual(await questionsOf(home, answer, { hook: ["bare_filename_detector"] }), []);
    assert.deepEqual((await questionsOf(home, answer))[0], OFFER);
    assert.equal(actionGuard.isConfigured(bareHost(home.dir)), answer);
    assert.deepEqual(await questionsOf(home, answer), []);
  }
});

Deno.test("doctor and status check the rules of the checkout that they are run in", async () => {
  using home = new Home();
  const [host, folder] = [bareHost(home.dir), home.mkdir("app/src")];
  const said = async () =>
    (await checkProjectRules(folder, host)).map(({ status, detail }) => `${status} ${detail}`).join("\n");
  home.mkdir("app/.git");
  assert.equal(await said(), "");
  home.write("app/.gatehouse.json", { rules: [{ command: "make ship", matches: ["make shop"] }] });
  assert.match(await said(), /^warn .*app\/\.gatehouse\.json has no effect, since the action guard is off$/);
  home.write(ACTIONS, { groups: { work: "ask" } });
  assert.match(await said(), /^ok .*1 rule\nfail it does not match "make shop"$/);
  home.write("app/.gatehouse.json", { groups: { clod: "block" } });
  const { problems } = await statusOf(host, folder);
  assert.match(problems.find(({ subject }) => subject === "project config").detail, /did you mean "cloud"/);
  home.write("app/src/.gatehouse.json", {});
  assert.match(await said(), /^warn .*src\/\.gatehouse\.json has no effect, since it is not at the root/);
});
