import assert from "node:assert/strict";
import { localWorlds } from "../local_world.ts";
import { before, HOOKS } from "../world.ts";
import { ARTIFACTS, assertDenied, COPY, OWN, SKILLS, withInstalledSkills } from "./installed.ts";

const empty = localWorlds(SKILLS, ARTIFACTS);
const fresh = () => withInstalledSkills(empty());
const UNRESOLVED = /names a protected place, and what it writes cannot be worked out/;
const patch = (header) => `*** Begin Patch\n*** ${header}\n*** End Patch`;

Deno.test("both guards deny an edit of an installed skill, however it is reached, and pass all else", async () => {
  const { home, tool } = fresh();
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
  assertDenied(await tool(SKILLS, "Write", { file_path: "~/.cursor/skills/a" }), COPY);
});

Deno.test("the reason quotes the four fields of .source.json, or says that the owner is unknown", async () => {
  const { home, tool } = fresh();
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
  const { tool } = fresh();
  const skill = "~/.claude/skills/review";
  const denied = [
    [COPY, [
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
      `apply_patch <<'P'\n${patch("Add File: into/a")}\nP`,
      "CDPATH=~/.codex; cd skills; mkdir a",
      "echo > ~/AGENTS.md",
      "cp a ~/.codex/AGENTS.md",
      "rsync -a --delete empty/ ~/.claude/",
      "cp -r .claude/. ~/.claude/",
      "cp -rT .claude ~/.claude",
      "gsed -i s/a/b/ into/a",
      `rsync -a x/ ${skill}/ --exclude-from list --chmod 644`,
      "rm into/*",
      "echo > into/../review/a",
      "ln -sfn /x ~/.claude/skills/mine",
      "chmod -R 000 ~/.claude",
    ]],
    [OWN, [
      `echo {} > ~/${HOOKS}`,
      "rm ~/.agentmesh/adapter/screening.json",
      "rm -r ~/.gatehouse",
    ]],
    [UNRESOLVED, [
      'cp -r x "${CODEX_HOME:-$HOME/.codex}/skills/"',
      'echo > "$ROOT/.claude/skills/a"',
      `find ${skill} -name x | xargs rm`,
      `echo 'x > ${skill}/a`,
      `grep -rl a ${skill} | xargs sed -i s/a/b/`,
      'mkdir "$CODEX_HOME/skills/a"',
      'touch ~/"$X"/.claude/skills/a',
    ]],
    [/only imports AGENTS\.md/, [
      "echo more >> CLAUDE.md",
    ]],
  ];
  for (const [why, commands] of denied) {
    for (const command of commands) assertDenied(await tool(ARTIFACTS, "Bash", { command }), why, command);
  }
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
  assertDenied(await tool(ARTIFACTS, "Write", { file_path: `~/${HOOKS}` }), OWN);
});

Deno.test("a payload or patch that cannot be read is denied by the artifact guard alone, and options replace its places", async () => {
  const world = fresh();
  for (
    const input of ["", "{", "[]", before("apply_patch", { command: "*** Begin Patch\n*** Add File: a" })]
  ) {
    assert.match(await world.says(ARTIFACTS, input), /could not check it/);
    assert.equal(await world.says(SKILLS, input), "");
  }
  world.configure({ [ARTIFACTS]: { roots: ["~/vendor"], files: ["~/work/a.md"] } });
  const write = (file_path) => world.tool(ARTIFACTS, "Write", { file_path });
  for (const path of ["~/vendor/x", "a.md"]) assertDenied(await write(path), COPY, path);
  for (const path of ["into/a", "~/AGENTS.md"]) assert.equal(await write(path), "", path);
});
