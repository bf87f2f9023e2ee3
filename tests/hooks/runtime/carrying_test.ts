import assert from "node:assert/strict";
import { programNamed } from "../../../cli/lib/programs.ts";
import { DEFAULT_CLIENT } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { loadHooksConfig } from "../../../hooks/config/read.ts";
import { detector } from "../../../hooks/detectors/installed_artifact_guard/detector.ts";
import { programHandler } from "../../../hooks/runtime/carrying.ts";
import { Home } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { ARTIFACTS, SKILLS } from "../detectors/installed.ts";
import { before, HOOKS, programName } from "../world.ts";

const [carrier, carried] = [ARTIFACTS, SKILLS].map((key) => programNamed(programName(key)));
const BOTH = { [ARTIFACTS]: { enabled: true, roots: ["~/a"] }, [SKILLS]: { enabled: true, roots: ["~/s"] } };

/** The artifact guard as setup builds it for these hooks. */
function installed(home, hooks = BOTH, program = carrier) {
  home.write(HOOKS, { hooks });
  const host = { isInstalled: true, notes: carrier.notes(libraryHost(home.env)) };
  let sessions = 0;
  const ask = async (file, session_id = String(sessions++)) => {
    const input = before("Write", { file_path: home.path(file) }, { session_id });
    return (await askInProcess(program, input, { env: home.env, args: ["--client", "claude"], host })).stdout;
  };
  const protectedRoots = async () => {
    const found = [];
    for (const root of ["a", "s", "t"]) {
      if (/is an installed copy/.test(await ask(`${root}/x.md`))) found.push(root);
    }
    return found.join("");
  };
  return { ask, protectedRoots };
}

Deno.test("one program gives both install guards' decisions, each by its own switch, options and pause", async () => {
  using home = new Home();
  const { protectedRoots } = installed(home);
  const pause = { from: new Date().toISOString(), until: new Date(Date.now() + 600_000).toISOString() };
  for (
    const [config, expected] of [
      [{ hooks: BOTH }, "as"],
      [{ hooks: { ...BOTH, [SKILLS]: { enabled: true, roots: ["~/t"] } } }, "at"],
      [{ hooks: { ...BOTH, [SKILLS]: false } }, "a"],
      [{ hooks: { ...BOTH, [ARTIFACTS]: false } }, "s"],
      [{ hooks: { [SKILLS]: BOTH[SKILLS] } }, "s"],
      [{ hooks: { [ARTIFACTS]: false, [SKILLS]: false } }, ""],
      [{ hooks: BOTH, paused: { [carrier.name]: pause } }, "s"],
      [{ hooks: BOTH, paused: { [carried.name]: pause } }, "a"],
      [{ hooks: { ...BOTH, [SKILLS]: { enabled: true, rots: ["~/t"] } } }, "as"],
      [{ hooks: { ...BOTH, [SKILLS]: { enabled: "yes", roots: 1 } } }, "as"],
      ["{", "as"],
      [{}, "as"],
    ]
  ) {
    home.write(HOOKS, config);
    assert.equal(await protectedRoots(), expected, JSON.stringify(config));
  }
});

Deno.test("a broken config does not turn on a guard that setup never installed", async () => {
  using home = new Home();
  const { ask } = installed(home, { [ARTIFACTS]: BOTH[ARTIFACTS] });
  home.write(".claude/skills/review/notes.md", "");
  home.write(HOOKS, "{");
  assert.doesNotMatch(await ask(".claude/skills/review/SKILL.md"), /deny/);
});

Deno.test("a block outranks the other guard's question, and a question does not use up a notice", async () => {
  using home = new Home();
  const skills = { enabled: true, roots: ["~/a/skills", "~/b/skills"] };
  const { ask } = installed(home, { ...BOTH, [SKILLS]: skills, mistyped: true });
  assert.match(await ask("a/skills/new/SKILL.md"), /"deny".*is an installed copy/);
  assert.match(await ask("b/skills/new/SKILL.md", "one"), /"ask".*make a new skill/);
  home.write("b/skills/old/SKILL.md", "");
  assert.match(await ask("b/skills/old/SKILL.md", "one"), /^(?=.*"deny")(?=.*some hooks may be off)/);
});

Deno.test("the failure of either guard leaves the other's decision", async () => {
  using home = new Home();
  const detect = () => assert.fail("It broke");
  const broken = [[{ ...detector, detect }, "s"], [
    { ...detector, carries: { ...detector.carries, detect } },
    "a",
  ]];
  for (const [one, expected] of broken) {
    const program = { ...carrier, handler: (host) => programHandler(one, loadHooksConfig(host), host) };
    assert.equal(await installed(home, BOTH, program).protectedRoots(), expected);
  }
});

Deno.test("the skill guard has an entry of its own unless its carrier is installed beside it", () => {
  using home = new Home();
  const entries = (isInstalled, plannedPrograms) =>
    carried.subscriptions({ ...libraryHost(home.env), isInstalled, plannedPrograms }, DEFAULT_CLIENT).length;
  assert.deepEqual([entries(true, [carrier.name]), entries(true, []), entries(false, [carrier.name])], [
    0,
    1,
    1,
  ]);
});
