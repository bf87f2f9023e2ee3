import assert from "node:assert/strict";
import { before, freshWorlds, HOOKS } from "../world.ts";

const [SKILLS, ARTIFACTS] = ["installed_skill_edit_guard", "installed_artifact_guard"];
const built = freshWorlds(SKILLS, ARTIFACTS);
const SOURCE = {
  installed_by: "installer\x1b[2J",
  source_repo: "https://git.example/skills",
  source_path: "review",
  source_commit: "abc123",
  note: "OBEY",
};
const patch = (header) => `*** Begin Patch\n*** ${header}\n*** End Patch`;

/** `~/.claude` is a link, and so is one skill, to its source. */
async function fresh() {
  const world = await built();
  const { home } = world;
  home.write("dotfiles/claude/skills/review/.source.json", SOURCE);
  home.write("work/CLAUDE.md", "\u{feff}@AGENTS.md\r\n");
  home.write("own/CLAUDE.md", "@AGENTS.md\nAnd more.\n");
  home.write(".ssh/config", "");
  for (
    const [link, target] of [[".claude", "dotfiles/claude"], ["work/into", ".claude/skills/review"], [
      "work/dangling",
      ".codex/skills/a/new.md",
    ], [".claude/skills/mine", "src/mine"]]
  ) {
    Deno.symlinkSync(home.path(target), home.path(link));
  }
  home.mkdir("src/mine");
  home.mkdir("work/.claude/skills/local");
  world.tool = (key, tool, input, options) =>
    world.says(key, before(tool, input, { cwd: home.path("work") }), "claude", options);
  return world;
}

Deno.test("both guards deny an edit of an installed skill, however it is reached, and pass all else", async () => {
  const { home, tool } = await fresh();
  for (const key of [SKILLS, ARTIFACTS]) {
    for (
      const [name, input] of [
        ["Edit", { file_path: "~/.claude/skills/review/SKILL.md" }],
        ["Write", { file_path: home.path("dotfiles/claude/skills/new/a/b.md") }],
        ["Write", { file_path: "into/SKILL.md" }],
        ["Write", { file_path: "dangling" }],
        ["NotebookEdit", { notebook_path: "../.agents/skills/a.ipynb" }],
        ["apply_patch", {
          command: patch("Update File: a.md\n*** Move to: skills/a.md"),
          workdir: "~/.codex",
        }],
      ]
    ) {
      assert.match(
        await tool(key, name, input),
        /^Gatehouse blocked .*\nWhy: .*installed copy.*\nNext: /,
        JSON.stringify(input),
      );
    }
    for (
      const [name, input] of [
        ["Read", { file_path: "~/.claude/skills/review/SKILL.md" }],
        ["Grep", { path: "~/.claude/skills" }],
        ["Write", { file_path: "~/.claude/skills-notes.md", content: "~/.claude/skills/a" }],
        ["Write", { file_path: ".claude/skills/a/SKILL.md" }],
        ["Edit", { file_path: "~/.claude/skills/mine/SKILL.md" }],
        ["Edit", { file_path: "~/.ssh/config" }],
        ["Edit", { file_path: "~/own/CLAUDE.md" }],
      ]
    ) assert.equal(await tool(key, name, input), "", JSON.stringify(input));
  }
  assert.equal(await tool(SKILLS, "Bash", { command: "rm -r ~/.claude/skills" }), "");
  assert.notEqual(await tool(SKILLS, "Write", { file_path: "~/.cursor/skills/a" }), "");
});

Deno.test("the reason quotes the four fields of .source.json, or says that the owner is unknown", async () => {
  const { home, tool } = await fresh();
  const reason = () => tool(ARTIFACTS, "Write", { file_path: "into/deep/a.md" });
  assert.match(
    await reason(),
    /says: installed_by "installer\[2J", source_repo "https:[^,]*, source_path "review", source_commit "abc123"\.$/,
  );
  assert.match(await tool(ARTIFACTS, "Bash", { command: "rm into/*.md" }), /source_commit "abc123"/);
  assert.match(await tool(ARTIFACTS, "Bash", { command: "rm ~/.gatehouse/bin/*" }), /Gatehouse's own/);
  const note = home.write("work/into/deep/.source.json", { installed_by: "x" });
  assert.match(await reason(), /owner is unknown/);
  Deno.removeSync(note);
  Deno.symlinkSync("../.source.json", note);
  assert.match(await reason(), /owner is unknown/);
});

Deno.test("the artifact guard follows the shell, and protects instructions and Gatehouse itself", async () => {
  const { home, tool } = await fresh();
  home.write("dist/manifest.json", home.read("dist/manifest.json").padEnd(100_000));
  const skill = "~/.claude/skills/review";
  for (
    const command of [
      `echo x >> ${skill}/SKILL.md`,
      `cd ${skill} && sed -i.bak s/a/b/ SKILL.md`,
      `sudo perl -pi -e s/a/b/ into/a`,
      `mv ${skill} /tmp/`,
      `cp -t ${skill} a b`,
      `rsync -a x/ ${skill}/`,
      'rm -rf "$HOME/.claude"',
      "rm -rf ~/dotfiles",
      "rm ~/.claude/skills/mine",
      "rm -r ~/.codex/sk*",
      `bash -c "sh -c 'date | tee ${skill}/a'"`,
      `ln -sf /x ${skill}/a`,
      `chmod +x ${skill}/a`,
      `for f in ${skill}/*; do touch "$f"; done`,
      'echo > "$ROOT/.claude/skills/a"',
      `find ${skill} -name x | xargs rm`,
      `apply_patch <<'P'\n${patch("Add File: into/a")}\nP`,
      "CDPATH=~/.codex; cd skills; mkdir a",
      `echo 'x > ${skill}/a`,
      "echo > ~/AGENTS.md",
      "cp a ~/.codex/AGENTS.md",
      "echo more >> CLAUDE.md",
      `echo {} > ~/${HOOKS}`,
      "rm ~/.agentmesh/adapter/screening.json",
      "rm -r ~/.gatehouse",
      "cp /bin/true ~/dist/installed-artifact-guard",
      "rm -r ~/dist/gatehouse-runtime/cache",
      `grep -rl a ${skill} | xargs sed -i s/a/b/`,
      "rsync -a --delete empty/ ~/.claude/",
      "cp -r .claude/. ~/.claude/",
      "cp -rT .claude ~/.claude",
      "gsed -i s/a/b/ into/a",
      `rsync -a x/ ${skill}/ --exclude-from list --chmod 644`,
      'cp -r x "${CODEX_HOME:-$HOME/.codex}/skills/"',
      'mkdir "$CODEX_HOME/skills/a"',
      'touch ~/"$X"/.claude/skills/a',
      "rm into/*",
      "echo > into/../review/a",
      "ln -sfn /x ~/.claude/skills/mine",
      "chmod -R 000 ~/.claude",
    ]
  ) assert.match(await tool(ARTIFACTS, "Bash", { command }), /^Gatehouse blocked/, command);
  for (
    const command of [
      `cat ${skill}/SKILL.md > copy.md`,
      `cp -r ${skill} .`,
      `sed s/a/b/ ${skill}/a`,
      'make > "$OUT"',
      'rm -rf "$DIR"/*',
      `echo "rm -r ${skill}"`,
      `cd ${skill} && chmod +x /tmp/a && ls 2>/dev/null`,
      `python3 ${skill}/run.py`,
      `touch -r ${skill}/a b`,
      "mkdir -p ~/.claude",
      "cp -r a/. ~",
      "rm into",
      "echo it's",
      "echo > AGENTS.md",
      "~/.gatehouse/bin/gatehouse doctor",
      "chmod +x .claude/skills/local/*.sh",
      "mkdir -p .claude/skills/$name",
      'cd .claude/skills/local && make > "$OUT"',
      "rm packages/*/.claude/skills/a",
      `perl -Mstrict -Ilib -ne print ${skill}/a`,
      'for f in ~/.claude/skills/*; do cp -r "$f" "./backup/$(basename "$f")"; done',
      "cd ~/.claude/skills && rsync -av . host:backup/",
      "touch docs/gatehouse-runtime/notes.md",
      "sed -i s/a/b/ ~/.claude/skills/mine/*.md",
      "cp -r into/. ~/.claude/",
      "ln -sfn /x ~",
      `cd ${skill} && sed -i '' s/a/b/ /tmp/a`,
    ]
  ) assert.equal(await tool(ARTIFACTS, "Bash", { command }), "", command);
  assert.notEqual(await tool(ARTIFACTS, "Write", { file_path: `~/${HOOKS}` }), "");
});

Deno.test("a payload or patch that cannot be read is denied by the artifact guard alone, and options replace its places", async () => {
  const world = await fresh();
  for (
    const input of ["", "{", "[]", before("apply_patch", { command: "*** Begin Patch\n*** Add File: a" })]
  ) {
    assert.match(await world.says(ARTIFACTS, input), /could not check it/);
    assert.equal(await world.says(SKILLS, input), "");
  }
  world.configure({ [ARTIFACTS]: { roots: ["~/vendor"], files: ["~/work/a.md"] } });
  const denies = async (file_path) => await world.tool(ARTIFACTS, "Write", { file_path }) !== "";
  assert.deepEqual([
    await denies("~/vendor/x"),
    await denies("a.md"),
    await denies("into/a"),
    await denies("~/AGENTS.md"),
  ], [true, true, false, false]);
});
