import assert from "node:assert/strict";
import { checkClient } from "../../../cli/doctor/wiring.ts";
import { programNamed, PROGRAMS } from "../../../cli/lib/programs.ts";
import { narrowed } from "../../../cli/settings/conditions.ts";
import { entriesFor } from "../../../cli/settings/entries.ts";
import { withEntries } from "../../../cli/settings/merge.ts";
import { DEFAULT_CLIENT as client } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { matchesAny, namesCovering } from "../../../hooks/lib/text/path_patterns.ts";
import { before, HOOKS } from "../../hooks/world.ts";
import { Home, SETTINGS } from "../../support/home.ts";
import { seeded } from "../../support/random.ts";
import { fitsRule, startedFor } from "../../support/started.ts";

const reminder = programNamed("pre-tool-temporal-reminder");

function rig(home, program = reminder) {
  const host = bareHost(home.dir);
  home.write(SETTINGS.claude, "{}");
  return {
    configure: (paths, long_session_detector = true) =>
      home.write(HOOKS, {
        hooks: { long_session_detector, pre_tool_temporal_reminder: { enabled: true, paths } },
      }),
    wire(dir = ".gatehouse/bin") {
      const entries = entriesFor(
        { program, path: home.path(`${dir}/${program.name}`), form: "script" },
        client,
        host,
      );
      home.write(SETTINGS.claude, withEntries(home.read(SETTINGS.claude), entries, client));
    },
    starts: (file_path, tool = "Edit") => startedFor(home, client, before(tool, { file_path })).length,
    faults: async () =>
      (await checkClient(client, [program], host, "setup", "quick")).checks
        .filter(({ status }) => status === "fail").map(({ detail }) => detail).join("\n"),
  };
}

Deno.test("the reminder is wired for its files, and doctor notices when its paths outgrow that", async () => {
  using home = new Home();
  const { configure, wire, starts, faults } = rig(home);
  configure();
  wire();
  const files = ["/p/a.ts", "/p/CONTEXT.md", "/p/lessons/2030-01-02-a.md", "/p/journal/a.md"];
  assert.deepEqual([files.map((file) => starts(file)), starts("/p/a.ipynb", "NotebookEdit")], [
    [0, 1, 1, 0],
    1,
  ]);
  const wired = home.read(SETTINGS.claude);
  wire();
  assert.deepEqual([home.read(SETTINGS.claude), await faults()], [wired, ""]);

  configure(["CONTEXT.md"]);
  assert.equal(await faults(), "");
  configure(["journal/*.md"]);
  assert.match(await faults(), /needs calls that fit "Edit\(\/\/\*\*\/journal\)"/);
  wire();
  assert.deepEqual([files.map((file) => starts(file)), await faults()], [[0, 0, 0, 1], ""]);

  configure(["**"]);
  assert.match(await faults(), /needs every call.*has the condition/);
  wire();
  assert.deepEqual(files.map((file) => starts(file)), [1, 1, 1, 1]);
  configure();
  assert.equal(await faults(), "", "an entry with no condition misses nothing");
});

Deno.test("a hook that is wired by hand, or that reports a faulty config, has no condition", () => {
  using home = new Home();
  const { configure, wire, starts } = rig(home);
  configure();
  wire("dist");
  assert.equal(starts("/p/a.ts"), 1);
  configure(undefined, false);
  wire();
  assert.equal(starts("/p/a.ts"), 1);
});

Deno.test("no program that can stop a call is given a condition, and doctor fails one that has it", async () => {
  const asked = { event: "pre_tool", tools: { builtin: ["shell"] }, concerns: { commandStart: "git" } };
  const deniers = PROGRAMS.filter(({ denies, onFailure }) => denies || onFailure === "block");
  for (const program of deniers) assert.deepEqual(narrowed(asked, program, client), [asked], program.name);
  assert.deepEqual(narrowed(asked, reminder, client).map(({ condition }) => condition), [{
    if: "Bash(git*)",
  }]);

  using home = new Home();
  const { wire, faults } = rig(home, programNamed("self-guard"));
  wire();
  home.write(SETTINGS.claude, home.read(SETTINGS.claude).replace('"type"', '"if": "Bash(git *)", "type"'));
  assert.match(await faults(), /needs every call.*"Bash\(git \*\)"/);
});

Deno.test("every path that a pattern matches fits the condition that is made of it", () => {
  const { below, pick } = seeded(17);
  const pieces = [
    ["a", "a"],
    ["b.md", "b.md"],
    ["/", "/"],
    ["/", "/"],
    ["*", "", "x"],
    ["?", "y"],
    ["**", "", "x/y"],
    ["**/", "", "x/"],
    ["YYYY", "2030"],
    ["-MM", "-01"],
    ["-DD", "-02"],
    ["{a,c}", "a", "c"],
    ["{a/,c}", "a/", "c"],
    ["[é) ", "[é) "],
  ];
  let checked = 0;
  for (let round = 0; round < 3000; round++) {
    const chosen = Array.from({ length: 1 + below(5) }, () => pick(pieces));
    const pattern = chosen.map(([piece]) => piece).join("");
    const file_path = `/p/${chosen.map(([, ...texts]) => pick(texts)).join("")}${pick(["", "/z"])}`;
    const names = namesCovering([pattern]);
    if (!names || !matchesAny(file_path, [pattern], "/home/dana")) continue;
    checked++;
    const [rule] = client.settings.conditions.rules("Edit", { names });
    assert.ok(fitsRule(rule, before("Edit", { file_path })), `${pattern} ${rule} ${file_path}`);
  }
  assert.ok(checked > 500, String(checked));
});
