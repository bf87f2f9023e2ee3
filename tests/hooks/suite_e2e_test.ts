import assert from "node:assert/strict";
import { CLIENTS, DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import { clientsOf } from "../../hooks/runtime/detector.ts";
import { DETECTORS } from "../../hooks/programs.ts";
import { Repo } from "../support/git.ts";
import { fixture, Home, SETTINGS } from "../support/home.ts";
import { oldDeno, testNeeding } from "../support/needs.ts";
import { ALL_DENIED, probe } from "../support/probe.ts";
import { assertInert, inertConfigs, provocations } from "./provocations.ts";
import {
  before,
  CATALOG,
  freshWorlds,
  HOOKS,
  jsonl,
  programName,
  stop,
  TRANSCRIPTS,
  World,
} from "./world.ts";

const KEYS = DETECTORS.map(({ key }) => key);
const fresh = freshWorlds(...KEYS);
const LOG_FOLDERS = {
  claude: ".claude",
  codex: ".codex",
  gemini: ".gemini",
  muse: ".local/share/muse",
  copilot: ".copilot",
  opencode: ".config/opencode",
  qwen: ".qwen",
  cursor: ".cursor",
};

Deno.test("a built hook that is not enabled says nothing and writes nothing", async () => {
  const world = await fresh();
  await Repo.create(world.home, "repo");
  const [absent, disabled, ...broken] = inertConfigs(KEYS);
  await assertInert(world, KEYS, disabled);
  const runningGit = DETECTORS.filter(({ helpers }) => helpers).map(({ key }) => key);
  for (const config of [absent, ...broken]) await assertInert(world, runningGit, config);
});

Deno.test("no payload makes a built Stop hook fail or block, and doctor names what was skipped", async () => {
  const world = await fresh();
  world.home.write(HOOKS, `\ufeff// Mine\r\n${world.home.read(HOOKS)}`);
  const odd = stop(7, { session_id: {}, cwd: [], transcript_path: world.home.write("elsewhere.jsonl", "") });
  for (
    const { key, helpers } of DETECTORS.filter(({ subscriptions }) => subscriptions({})[0].event === "stop")
  ) {
    for (const input of helpers ? ["", "[]", {}, odd] : ["", odd]) {
      assert.equal((await world.ask(key, input)).decision, undefined, key);
    }
    assert.match(await world.doctor(key), /state: enabled[^]*warning=a payload was skipped/);
    assert.equal((await world.run(key, ["--clint", "codex"])).code, 1);
  }
});

Deno.test("each hook that reads text fires, stays quiet and keeps its state inside its sandbox", async () => {
  const world = await fresh();
  const payloads = provocations(world);
  for (
    const [key, finding, harmless] of [
      ["bare_filename_detector", /cannot open from it: a\.md/, stop("Done.")],
      ["lazy_shortcut_detector", /a corner was cut\.\n- "park it"/, stop("Done.")],
      ["sub_agent_brief_scanner", /invites a shortcut\.\n- "park it"/, before("Agent", { prompt: "Do it." })],
      // It reports an id once.
      [
        "quote_provenance_checker",
        /unsourced.*\n.*a\.md: 1712345678\.123456/,
        payloads.quote_provenance_checker,
      ],
    ]
  ) {
    assert.match(await world.says(key, payloads[key]), finding);
    assert.equal(await world.says(key, harmless), "", key);
    assert.doesNotMatch(await world.doctor(key), /UNHEALTHY|warning=/);
  }
});

Deno.test("a built hook may read each client's transcript", async () => {
  for (const [client, path] of Object.entries(TRANSCRIPTS)) {
    const world = await fresh();
    const recording = fixture(`payloads/${client}/transcript.jsonl`).replaceAll(" fine.", " in a.md.");
    const transcript_path = world.home.write(path, recording);
    const given = client === "codex" ? {} : { transcript_path };
    assert.match(
      await world.says("bare_filename_detector", stop(null, given), client),
      /it: a\.md\.$/m,
      client,
    );
  }
});

Deno.test("a built hook gives up on a slow regex, and names a catalog outside its grant", async () => {
  const world = await fresh();
  const { home } = world;
  const key = "lazy_shortcut_detector";
  home.write(
    CATALOG,
    `${home.read(CATALOG)}  - {id: slow, phrase: '(a+)+$', category: postponing, match: regex}\n`,
  );
  assert.match(await world.says(key, stop(`${"a".repeat(200)}! I will park it.`)), /park it/);
  assert.match(await world.doctor(key), /entry slow took/);
  assert.match(
    await world.doctor(key, { env: { ANTI_SHORTCUT_CATALOG_PATH: home.path("x.yaml") } }),
    /UNHEALTHY: .*not built to read/,
  );
});

Deno.test("the date is that of the process's time zone, and idle sessions are pruned", async () => {
  const world = await fresh();
  // These two are always on different days.
  const [west, east] = ["Etc/GMT+12", "Etc/GMT-14"].map((TZ) => ({ env: { TZ } }));
  for (
    const [key, input, atFirst, nextDay] of [
      ["long_session_detector", stop(""), /^$/, /the date has changed.* GMT-1200/],
      ["pre_tool_temporal_reminder", before("Edit", { file_path: "CONTEXT.md" }), /GMT\+1400/, /GMT-1200/],
    ]
  ) {
    assert.match(await world.says(key, input, "claude", east), atFirst);
    assert.equal(await world.says(key, input, "claude", east), "");
    assert.match(await world.says(key, input, "claude", west), nextDay);
    const [path] = world.stateFiles(key);
    Deno.utimeSync(path, 0, 0);
    await world.ask(key, { ...input, session_id: "next" });
    assert.ok(!world.stateFiles(key).includes(path));
  }
});

Deno.test("each hook uses every grant that it has", async () => {
  const world = await fresh();
  const { home } = world;
  await Repo.create(home, "repo");
  const { programs } = home.json("dist/manifest.json");
  for (const detector of DETECTORS) {
    const { key, log, asks } = detector;
    const { flags, stamp, files } = programs[programName(key)];
    const main = Object.keys(files).find((path) => path.endsWith("/main.js"));
    // Only a script's bundle can be run apart from its launcher, which would turn Deno's audit off.
    if (main === undefined) continue;
    const used = [];
    const clients = log
      ? Object.fromEntries(clientsOf(detector).map(({ name }) => [name, LOG_FOLDERS[name]]))
      : Object.fromEntries((asks ? CLIENTS : [DEFAULT_CLIENT]).map(({ name }) => [name, ""]));
    const newSkill = before("Write", { file_path: home.path(".claude/skills/new/SKILL.md"), content: "" });
    for (const [client, folder] of Object.entries(clients)) {
      if (log) home.write(`${folder}/${log}`, "\n".repeat(5e6));
      const args = [
        "run",
        "--no-config",
        ...flags,
        home.path(`dist/${main}`),
        `--built=${JSON.stringify(stamp)}`,
        "--client",
        client,
      ];
      for (const input of ["{", provocations(world, client)[key], ...asks ? [newSkill] : []]) {
        await home.deno(args, { input, env: { DENO_AUDIT_PERMISSIONS: home.path("audit") } });
        used.push(...world.log("audit"));
      }
      if (log) {
        assert.deepEqual(
          [world.log(`${folder}/${log}`).length, home.read(`${folder}/${log}.1`).length],
          [1, 5e6],
          key,
        );
      }
    }
    // Deno does not audit a spawn. The repository tests show that git-reader runs.
    const spare = flags.flatMap((flag) => {
      const [, kind, values] = /^--allow-(?!run)(\w+)=(.*)/.exec(flag) ?? [];
      return (values?.split(",") ?? []).filter((grant) =>
        !used.some(({ permission, value }) => permission === kind && value?.startsWith(grant))
      ).map((grant) => `${kind} ${grant}`);
    });
    assert.deepEqual(spare, [], key);
  }
});

Deno.test("setup --hook turns hooks on in every client, offers the catalog, and log reads what they find", async () => {
  using home = new Home();
  const clients = ["claude", "codex", "gemini"].flatMap((name) => ["--client", name]);
  assert.match((await home.gatehouse(["setup", "--hook", "lazy_shortcut_detecter"])).stderr, /Did you mean/);
  home.write(HOOKS, '{\n  // Mine\n  "hooks": { "bare_filename_detector": { "mode": "log" } }\n}\n');
  assert.match(
    (await home.setup(["--hook", "lazy_shortcut_detector", "--dry-run"])).stdout,
    /starter catalog.*--yes/,
  );
  await home.setup(["--hook", "all", "--yes", ...clients]);
  assert.match(home.read(HOOKS), /\/\/ Mine[^]*"mode": "log",\s+"enabled": true/);
  home.write(CATALOG, `${home.read(CATALOG)}# Mine\n`);
  const installed = home.snapshot();
  await home.setup(["--hook", "all", "--yes"]);
  assert.deepEqual(home.snapshot(), installed);

  const atStop = (client) =>
    home.json(SETTINGS[client]).hooks[client === "gemini" ? "AfterAgent" : "Stop"].map((
      { hooks: [handler] },
    ) => handler).filter(({ command }) => !command.includes("/dispatcher"));
  for (const client of ["claude", "codex", "gemini"]) {
    assert.deepEqual(atStop(client).map(({ onFailure }) => onFailure), Array(5).fill(undefined));
    for (const { command } of atStop(client)) {
      await home.run(["sh", "-c", command], { input: stop("It should work now; see a.md") });
    }
  }
  home.write(
    ".claude/bare-filename-log.jsonl.1",
    jsonl([{ timestamp: "2001-01-01T00:00:00Z", violations: [{ token: "old\x1b.md" }] }, "{"]),
  );
  const found = async (...args) =>
    JSON.parse((await home.succeed(["log", "--json", ...args])).stdout).map(({ client, hook }) =>
      `${client} ${hook[0]}`
    );
  assert.deepEqual(await found("--since", "1h"), [
    "claude b",
    "claude l",
    "codex b",
    "codex l",
    "gemini b",
    "gemini l",
  ]);
  assert.deepEqual(
    await found("--hook", "bare-filename-detector", "--client", "claude", "--since", "2000-12-31"),
    ["claude b", "claude b"],
  );
  assert.match(
    (await home.succeed(["log"])).stdout,
    /^2001.* old\\u001b\.md\n[^]*gemini {2}lazy_shortcut_detector {2}It should work now\n$/,
  );

  Deno.removeSync(home.path(".gatehouse/bin/bare-filename-detector"));
  assert.equal((await home.run(["sh", "-c", atStop("gemini")[0].command])).code, 1);
  home.write(CATALOG, "phrases: [{id: a}]");
  home.write(HOOKS, home.read(HOOKS).replace("repo_guard_stop", "repo_guard_stp"));
  assert.match(
    (await home.doctor()).failures,
    /did you mean "repo_guard_stop"[^]*is missing[^]*it has no phrase/,
  );
});

testNeeding([oldDeno], "a hook as a real binary fires, stays quiet, and stays confined", async () => {
  using home = new Home();
  const key = "bare_filename_detector";
  await home.succeed(["build", "--form", "binary", "--compiler", oldDeno.path, programName(key)]);
  const world = new World(home, [key]).configure();
  assert.deepEqual([(await world.ask(key, stop("a.md"))).decision, await world.says(key, stop("Done."))], [
    "block",
    "",
  ]);
  assert.equal(world.log(".claude/bare-filename-log.jsonl").length, 1);
  const { flags } = home.json("dist/manifest.json").programs[programName(key)];
  assert.deepEqual(await probe(home, { form: "binary", compiler: oldDeno.path, flags }), ALL_DENIED);
});
