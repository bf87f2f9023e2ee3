// What Linux can show of macOS: its linked folders, bash as sh, and zsh as the login shell.
import assert from "node:assert/strict";
import { clientNamed } from "../../core/clients/mod.ts";
import { builtCommand } from "../support/command.ts";
import { Repo } from "../support/git.ts";
import { FORM, Home } from "../support/home.ts";
import { likeMacos, MAC_TMPDIR } from "../support/like_macos.ts";
import { condaProgram, loopbackOnly, program, testNeeding } from "../support/needs.ts";
import { startedFor } from "../support/started.ts";
import { assertAllowed, assertBlocked } from "../support/verdicts.ts";

const [zsh, bash, fish] = [program("zsh"), program("bash"), condaProgram("fish")];

testNeeding([loopbackOnly, zsh, bash, fish], "with a linked home, /tmp and TMPDIR, and zsh", async (t) => {
  using home = new Home();
  const app = await Repo.create(home, "app");
  app.write({ "notes.md": "Ideas" });
  await Repo.create(home, "site", { "hugo.toml": "" });
  home.mkdir("acme");
  home.write(".zshenv", "setopt no_unset no_clobber extended_glob\n");
  home.write(".zprofile", "export EDITOR=vi\n");
  const linked = `${home.parent}/dana`;
  Deno.symlinkSync("home", linked);
  const env = { ...home.denoEnv, HOME: linked, SHELL: zsh.path };
  const run = (argv, options) =>
    home.run(likeMacos(argv, home.parent), { ...options, env: { ...env, ...options?.env } });
  const typed = (line, options) => run([zsh.path, "-lc", line], options);
  const real = (await typed("cd -P ~ && pwd")).stdout.trim();
  assert.match(real, /^\/private\/.*\/home$/);

  const options = "--client claude --client codex --actions recommended --site ~/site";
  const setup = await typed(
    `'${await builtCommand()}' setup --form ${FORM} ${options} --workspace ~/acme=dana@acme.example`,
  );
  // Codex has yet to trust its entries.
  assert.equal(setup.code, 3, setup.all);
  assert.match(setup.stdout, /an agent in ~\/app tries[^]*nowhere else: notes\.md/);

  await t.step("the line that setup gives puts the command on the PATH of each shell", async () => {
    for (const shell of [zsh, bash, fish]) {
      const options = { env: { SHELL: shell.path } };
      const { stdout } = await run([`${linked}/.gatehouse/bin/gatehouse`, "setup"], options);
      const [, file, line] = /add this line to ~\/(\S+) .*\n {2}(.*)/.exec(stdout);
      home.write(file, `${line}\n`);
      const found = await run([shell.path, "-ic", "command -v gatehouse"], options);
      assert.equal(found.stdout.trim().split("\n").at(-1), `${linked}/.gatehouse/bin/gatehouse`, found.all);
    }
    const { stdout } = await run([zsh.path, "-ic", "gatehouse setup"]);
    assert.match(stdout, /are up to date/);
    assert.doesNotMatch(stdout, /PATH|new terminal/);
  });

  await t.step("doctor finds no fault", async () => {
    const { checks } = JSON.parse((await typed("~/.gatehouse/bin/gatehouse doctor --json")).stdout);
    assert.ok(checks.length > 20);
    assert.deepEqual(checks.filter(({ status }) => status === "fail" || status === "warn"), []);
  });

  /** Codex runs its entries in the login shell. */
  function send(tool_name, tool_input, cwd) {
    const input = { hook_event_name: "PreToolUse", session_id: "s", tool_name, tool_input, cwd };
    const [{ handler }] = startedFor(home, clientNamed("codex"), input);
    return typed(handler.command, { input });
  }
  const judged = (command, cwd = `${linked}/app`) => send("Bash", { command }, cwd);

  await t.step("the guards know the owner's folders by each spelling", async () => {
    for (const dir of [linked, home.dir, real]) {
      assertBlocked(await judged(`rm ${dir}/app/notes.md`), "notes.md");
      assertBlocked(await judged("git push", `${dir}/site`), "would publish");
      assertBlocked(await judged(`chmod -x ${dir}/.gatehouse/bin/dispatcher`), "Gatehouse's own");
      const mail = await send("mcp__mail__send_email", { from_email: "dana@home.example" }, `${dir}/acme`);
      assertBlocked(mail, "must act as dana@acme.example");
    }
  });

  await t.step("a temporary folder may be deleted by each spelling", async () => {
    home.write(`${home.parent}/folders/zz/dana/T/job/result.md`, "Text");
    home.write(`${home.parent}/job/result.md`, "Text");
    const spellings = [`${MAC_TMPDIR}job`, `${MAC_TMPDIR}/job`, `${home.parent}/job`];
    for (
      const dir of ['"$TMPDIR/job"', "${TMPDIR}job", ...spellings.flatMap((one) => [one, `/private${one}`])]
    ) {
      assert.equal((await typed(`cat ${dir}/result.md`)).stdout, "Text");
      assertAllowed(await judged(`rm -rf ${dir}`));
    }
  });
});
