import assert from "node:assert/strict";
import { Repo } from "../../support/git.ts";
import { freshWorlds, stop } from "../world.ts";

const [GUARD, END] = ["repo_guard_stop", "session_end_checkpoint"];
const fresh = freshWorlds(GUARD, END);
const [REPORT, RECORD] = ["last-report", "session-end-last"].map((name) =>
  `.synthesis/repo-guard/${name}.json`
);
const ending = (cwd, session_id = "s") => ({ hook_event_name: "SessionEnd", session_id, cwd });

Deno.test("unsynced work is recorded quietly, and the repository is neither changed nor made to run anything", async () => {
  const world = await fresh();
  const { home } = world;
  assert.equal(await world.says(GUARD, stop("", { cwd: home.dir })), "");
  assert.throws(() => home.read(REPORT), Deno.errors.NotFound);
  const repo = await Repo.create(home, "my repo", { "a b.txt": "1", ".gitattributes": "* filter=x=y\n" });
  const check = (session_id) => world.says(GUARD, stop("", { cwd: home.mkdir("my repo/sub"), session_id }));
  await check("one");
  assert.deepEqual(home.json(REPORT).repos, [{
    name: "my repo",
    path: repo.dir,
    branch: "main",
    head: await repo.head(),
    clean: true,
    issues: [],
  }]);

  await repo.commit();
  await repo.git("push");
  await repo.git("reset", "HEAD~");
  await repo.commit({}, "Another");
  repo.write({
    "a b.txt": "2",
    ...Object.fromEntries(Array.from({ length: 11 }, (_, n) => [`new${n}`, ""])),
  });
  for (const key of ["filter.x=y.clean", "filter.x=y.process", "core.fsmonitor"]) {
    await repo.git("config", key, `touch ${home.path("ran")}`);
  }
  await repo.git("config", "filter.x=y.required", "true");
  const untouched = home.snapshot(repo.dir);
  assert.equal(await check("two"), "");
  assert.deepEqual(home.snapshot(repo.dir), untouched);
  assert.throws(() => home.read("ran"), Deno.errors.NotFound);
  const { dirty_count, repos: [{ issues }] } = home.json(REPORT);
  assert.deepEqual([dirty_count, issues[0].files.length, issues[0].files[0]], [1, 10, "a b.txt"]);
  assert.deepEqual(issues.map(({ type, count, total }) => [type, count ?? total]), [["uncommitted", 12], [
    "unpushed",
    1,
  ], ["behind", 1]]);
  assert.equal([...Deno.readDirSync(home.path(REPORT.replace(".json", ".sessions")))].length, 2);

  await repo.git("branch", "--unset-upstream");
  await check("three");
  assert.deepEqual(home.json(REPORT).repos[0].issues[1], {
    type: "unpushed",
    detail: "1 unpushed commit",
    count: 1,
  });

  home.write("my repo/.git/HEAD", await repo.head());
  world.configure({ [GUARD]: { notify_unsynced: true } });
  assert.match(
    (await world.ask(GUARD, stop("", { cwd: repo.dir }))).systemMessage,
    /12 uncommitted files; HEAD is on no branch/,
  );
});

Deno.test("a repository that git cannot read is said once a session, and never blocks", async () => {
  for (const file of ["index", "HEAD"]) {
    const world = await fresh();
    const repo = await Repo.create(world.home, "repo");
    world.home.write(`repo/.git/${file}`, "damaged");
    const check = (session_id) => world.ask(GUARD, stop("", { cwd: repo.dir, session_id }));
    assert.match((await check("s")).systemMessage, /could not be checked/);
    assert.match(
      await world.says(GUARD, stop("", { cwd: world.home.mkdir("repo/a/b"), session_id: "below" })),
      /could not be checked/,
    );
    const lost = () => world.says(GUARD, stop("", { cwd: undefined, session_id: "lost" }));
    assert.deepEqual([/has no cwd/.test(await lost()), await lost()], [true, ""]);
    assert.deepEqual([(await check("s")).text, (await check("t")).text !== ""], ["", true]);
    assert.equal(world.home.json(REPORT).repos[0].issues[0].type, "error");
    assert.deepEqual(Object.keys(await world.ask(GUARD, "{")), ["systemMessage", "text"]);
    assert.match(await world.doctor(GUARD), /git_runs=true/);
  }
});

Deno.test("a session's end records its repository as verified, not git, or unverifiable", async () => {
  const world = await fresh();
  const { home } = world;
  const repo = await Repo.create(home, "repo");
  await repo.commit();
  const recorded = async (cwd) => {
    // Git has a third of a second, which a machine that runs every test at once may miss.
    for (let tries = 0; tries < 20; tries++) {
      await world.ask(END, ending(cwd));
      if (home.json(RECORD).elapsed_ms < 350) break;
    }
    return home.json(RECORD);
  };
  const { generated_at, elapsed_ms, ...record } = await recorded(repo.dir);
  assert.ok(Date.parse(generated_at) && elapsed_ms > 0);
  const repository = {
    state: "verified",
    root: repo.dir,
    dirty: false,
    head: await repo.head(),
    upstream_counts: "1\t0",
  };
  assert.deepEqual(record, {
    schema_version: 1,
    session_id: "s",
    reason: "other",
    cwd: repo.dir,
    repository,
  });
  const unknown = { root: null, dirty: null, head: null, upstream_counts: null };
  assert.deepEqual((await recorded(home.dir)).repository, { state: "not-git", ...unknown });
  assert.deepEqual((await recorded(home.path("gone"))).repository, { state: "unverifiable", ...unknown });

  // Git waits for ever on a config that is a pipe.
  Deno.removeSync(`${repo.dir}/.git/config`);
  await home.run(["mkfifo", `${repo.dir}/.git/config`]);
  await world.ask(END, ending(repo.dir));
  assert.equal(home.json(RECORD).repository.state, "unverifiable");
  await home.run(["timeout", "1", "sh", "-c", `: > ${repo.dir}/.git/config`]);

  assert.equal((await world.run(END, [], { input: "{" })).code, 1);
  Deno.removeSync(home.path(RECORD));
  home.mkdir(`${RECORD}/in the way`);
  assert.equal((await world.run(END, [], { input: ending(home.dir) })).code, 1);
  assert.match(await world.doctor(END), /evidence_budget_seconds=1\.5[^]*warning=a turn was skipped/);
});
