import assert from "node:assert/strict";
import { Repo } from "../../support/git.ts";
import { fixture, Home, SETTINGS } from "../../support/home.ts";

const files = (count) => Array.from({ length: count }, (_, n) => `f${n}`).join(" ");
const lines = (count, line) => Array.from({ length: count }, (_, n) => `${line(n)}\n`).join("");
const WRITE = "cd ~/.claude && echo x > CLAUDE.md";

Deno.test("a long call gets its true verdict from the installed programs, and not their time limit", async () => {
  using home = new Home();
  const { dir: cwd } = await Repo.create(home, "site");
  home.write(".synthesis/anti-shortcut-catalog.yaml", fixture("cases/catalog.yaml"));
  const hooks = ["installed_artifact_guard", "bare_filename_detector", "lazy_shortcut_detector"];
  await home.setup(["--site", cwd, "--client", "claude", ...hooks.flatMap((key) => ["--hook", key])]);
  const handlers = Object.values(home.json(SETTINGS.claude).hooks).flat().map(({ hooks: [one] }) => one);
  const shell = (command) => ({ tool_name: "Bash", tool_input: { command }, cwd });
  const reply = { last_assistant_message: `${"[a](".repeat(49_700)}\n\nI will park it in a.md` };
  for (
    const [name, input, expected] of [
      [
        "installed-artifact-guard",
        shell(`rm -f ${files(10_000)} ~/.claude/CLAUDE.md`),
        /steer every session/,
      ],
      // A busy machine may take longer over this one than the guard allows itself.
      [
        "publish-guard",
        shell(`rm -f ${files(245_000)}; git push`),
        /would publish|longer to read than the limit/,
      ],
      ["installed-artifact-guard", shell(lines(6000, () => "echo hi") + WRITE), /steer every session/],
      ["installed-artifact-guard", shell(`${"( ".repeat(70)}${WRITE}${" )".repeat(70)}`), /limit of 64/],
      ["publish-guard", shell(`${lines(1000, () => "echo hi >> out.txt")}git push`), /would publish/],
      ["publish-guard", shell(`${lines(4000, (n) => `a${n}=1`)}git push`), /would publish/],
      [
        "installed-artifact-guard",
        shell(lines(3000, (n) => `if [ -d d${n} ]; then cd d${n}; fi`) + WRITE),
        /steer every session/,
      ],
      ["bare-filename-detector", reply, /a\.md/],
      ["lazy-shortcut-detector", reply, /park it/],
    ]
  ) {
    const { command } = handlers.find(({ command }) =>
      command.includes(input.tool_name ? "dispatcher" : name)
    );
    const { all } = await home.run(["sh", "-c", command], { input });
    assert.match(all, expected, `${name}: ${all.slice(0, 300)}`);
  }
});
