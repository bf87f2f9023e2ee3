import assert from "node:assert/strict";
import { SITES, STATE } from "../guards/publish/world.ts";
import { before, HOOKS } from "../hooks/world.ts";
import { builtCommand } from "../support/command.ts";
import { Repo } from "../support/git.ts";
import { shared } from "../support/home.ts";
import { program, testNeeding } from "../support/needs.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const git = program("git");
const setpriv = program("setpriv");
/** Root ignores a file's mode unless it gives up the right to. */
const OBEYING_MODES = Deno.uid() === 0
  ? [setpriv.path, "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
  : [];

const installed = shared(async (home) => {
  const site = await Repo.create(home, "site", { "deploy.py": "" });
  await site.git("switch", "-c", "side");
  await site.commit();
  const shim = home.write("shims/git", `#!/bin/sh\nexec ${git.path} "$@"\n`, 0o755);
  home.env.PATH = `${home.path("shims")}:${home.env.PATH}`;
  await home.setup([
    "--site",
    site.dir,
    "--live-branch",
    "main",
    "--publish-command",
    "python3 deploy.py",
    "--client",
    "claude",
  ]);
  const shell = (command, start = []) =>
    home.run([...start, home.path(".gatehouse/bin/publish-guard"), "--client", "claude"], {
      input: before("Bash", { command }, { cwd: site.dir }),
    });
  return { home, site, shim, shell };
});

Deno.test("with live_branches and a side branch checked out, setup and doctor are content", async () => {
  const { home, shell } = await installed();
  assert.equal((await home.doctor()).failures, "");
  assertAllowed(await shell("git push origin side"));
});

Deno.test("a listed command is blocked, with the cause, once the config is misspelt, emptied or gone", async () => {
  const { home, shell } = await installed();
  const text = home.read(SITES);
  for (
    const [lose, cause] of [
      [() => home.write(SITES, text.replace("publish_commands", "publsh_commands")), "publsh_commands"],
      [() => home.write(SITES, "{}"), "auto_deploy_repos"],
      [() => home.write(SITES, ""), "Cannot read config"],
      [() => Deno.removeSync(home.path(SITES)), "is missing"],
    ]
  ) {
    lose();
    assertBlocked(await shell("python3 deploy.py"), cause);
    assertAllowed(await shell("python3 check.py"));
  }
  home.write(SITES, text.replace("python3 deploy.py", "rake ship"));
  assert.match((await home.doctor()).warnings, /"rake ship" is newer than the build.*setup/);
  home.write(SITES, text);
});

testNeeding(Deno.uid() === 0 ? [setpriv] : [], "doctor fails on a ledger that stops publishes", async () => {
  const { home, shell } = await installed();
  const [push, requests] = ["git push origin HEAD:main", ".gatehouse/requests"];
  const doctors = [[await builtCommand(), "doctor"], [home.path(".gatehouse/bin/publish-guard"), "--doctor"]];
  await shell(push);
  for (const [path, mode] of [[requests, 0o500], [`${STATE}/.approval.lock`, 0o400]]) {
    Deno.chmodSync(home.path(path), mode);
    try {
      assertBlocked(await shell(push, OBEYING_MODES), "gatehouse doctor");
      for (const doctor of doctors) {
        const { code, stdout } = await home.run([...OBEYING_MODES, ...doctor], { env: home.denoEnv });
        assert.ok(code === 2 && stdout.includes(path), stdout);
      }
    } finally {
      Deno.chmodSync(home.path(path), mode | 0o200);
    }
  }
  Deno.removeSync(home.path(requests), { recursive: true });
  home.write(requests, "");
  assertBlocked(await shell(push), "gatehouse doctor");
  assert.match((await home.doctor()).failures, /requests is not a folder/);
  Deno.removeSync(home.path(requests));
});

Deno.test("when the git that setup found stops working, doctor says so and setup takes another", async () => {
  const { home, shim, shell } = await installed();
  home.write(shim, "#!/bin/sh\necho 'xcrun: error: invalid active developer path' >&2; exit 1\n");
  assertBlocked(await shell("git push origin side"), "xcrun", "gatehouse doctor");
  assert.match((await home.doctor()).failures, /shims\/git, which no longer works: run `.*setup`/);
  await home.setup([]);
  assertAllowed(await shell("git push origin side"));
});

Deno.test("six pauses at once all take effect, and so do six resumes", async () => {
  const { home } = await installed();
  const keys = [
    "bare_filename_detector",
    "sub_agent_brief_scanner",
    "quote_provenance_checker",
    "long_session_detector",
    "pre_tool_temporal_reminder",
    "repo_guard_stop",
  ];
  home.write(HOOKS, { hooks: Object.fromEntries(keys.map((key) => [key, true])) });
  await Promise.all(keys.map((key) => home.succeed(["pause", key, "--for", "1h"])));
  assert.equal(Object.keys(home.json(HOOKS).paused).length, 6);
  await Promise.all(keys.map((key) => home.succeed(["resume", key])));
  assert.deepEqual(home.json(HOOKS).paused ?? {}, {});
  Deno.removeSync(home.path(HOOKS));
});
