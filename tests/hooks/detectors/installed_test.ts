import assert from "node:assert/strict";
import { programNamed } from "../../../cli/lib/programs.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { localWorlds } from "../local_world.ts";
import { before, HOOKS } from "../world.ts";
import {
  ARTIFACTS,
  ASKED,
  assertDenied,
  COPY,
  OWN,
  SKILLS,
  SOURCE,
  withInstalledSkills,
} from "./installed.ts";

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
        ["Write", { file_path: home.path("dotfiles/claude/skills/review/a/b.md") }],
        ["Write", { file_path: "into/SKILL.md" }],
        ["Write", { file_path: "dangling" }],
        ["NotebookEdit", { notebook_path: "../.codex/skills/a/a.ipynb" }],
        ["apply_patch", {
          command: patch("Update File: a.md\n*** Move to: skills/a/a.md"),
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
  assert.match(await tool(SKILLS, "Write", { file_path: "~/.cursor/skills/a" }), ASKED);
});

Deno.test("the reason quotes the four fields of .source.json, and without them the owner is asked", async () => {
  const { home, tool } = fresh();
  const reason = () => tool(ARTIFACTS, "Write", { file_path: "into/deep/a.md" });
  assert.match(
    await reason(),
    /says: installed_by "installer\[2J", source_repo "https:[^,]*, source_path "review", source_commit "abc123"\.$/,
  );
  assert.match(await tool(ARTIFACTS, "Bash", { command: "rm into/*.md" }), /source_commit "abc123"/);
  assert.match(await tool(ARTIFACTS, "Bash", { command: "rm ~/.gatehouse/bin/*" }), /Gatehouse's own/);
  const note = home.write("work/into/deep/.source.json", { installed_by: "x" });
  assert.match(await reason(), ASKED);
  Deno.removeSync(note);
  Deno.symlinkSync("../.source.json", note);
  assert.match(await reason(), ASKED);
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
      "rm -r ~/.codex/sk*",
      `bash -c "sh -c 'date | tee ${skill}/a'"`,
      `ln -sf /x ${skill}/a`,
      `chmod +x ${skill}/a`,
      `for f in ${skill}/*; do touch "$f"; done`,
      `apply_patch <<'P'\n${patch("Add File: into/a")}\nP`,
      "CDPATH=~/.codex; cd skills; mkdir a",
      "rsync -a --delete empty/ ~/.claude/",
      "cp -r .claude/. ~/.claude/",
      "cp -rT .claude ~/.claude",
      "gsed -i s/a/b/ into/a",
      `rsync -a x/ ${skill}/ --exclude-from list --chmod 644`,
      "rm into/*",
      "echo > into/../review/a",
      "chmod -R 000 ~/.claude",
      "cp -r .claude/* ~/.claude/",
      "cd .claude && mv s* ~/.claude",
      'cp -r "$SRC"/* ~/.codex',
      "git clone x y && rsync -a y/.claude/* ~/.claude/",
      `git mv ${skill} ~/x`,
      "git -C ~/dotfiles rm -r claude/skills/review",
      "git -C ~ -C dotfiles rm -rf .",
      `git checkout HEAD~1 -- ${skill}/a`,
      `git restore --source HEAD ${skill}`,
      `cd ${skill} && git clean -fd`,
      `git clone x ${skill}/sub`,
      `sed -I '' s/a/b/ ${skill}/a`,
      `sed -EI.bak -e s/a/b/ ${skill}/a`,
      `echo x >! ${skill}/a`,
      `echo x >>! ${skill}/a`,
      `>!${skill}/a date`,
      `date &>! ${skill}/a`,
      `cp a ${skill}/a >! log`,
      `chdir ${skill} && rm a`,
      `mkdir ~/.claude/skills/fresh && touch ${skill}/a`,
    ]],
    [UNRESOLVED, [
      'cp -r x "${CODEX_HOME:-$HOME/.codex}/skills/"',
      'echo > "$ROOT/.claude/skills/a"',
      `find ${skill} -name x | xargs rm`,
      `echo 'x > ${skill}/a`,
      `grep -rl a ${skill} | xargs sed -i s/a/b/`,
      'mkdir "$CODEX_HOME/skills/a"',
      'touch ~/"$X"/.claude/skills/a',
      'for f in ~/.claude/skills/*/a; do echo > "$(dirname "$f")/$(basename "$f")"; done',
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
      "cp -r .claude/*.json ~/.claude/",
      "cp -r into/* ~/.claude/",
      "cp -r dist/* ~",
      `git rm --cached ${skill}/a; git mv -n ${skill} b; git restore --staged ${skill}; git diff ${skill}`,
      `cd ${skill} && git checkout main && git log >! /tmp/log`,
      "cd ~/dotfiles && git restore . && git clean -fd",
      'for f in ~/.claude/skills/*/SKILL.md; do head -3 "$f" > /tmp/$(basename $(dirname "$f")).txt; done',
      'for d in ~/.claude/skills/*; do n=${d##*/}; wc -l "$d"/* > ~/"$n".txt; done',
      'for d in ~/.claude/skills/*; do ls "$d" > "$(basename "$d").txt"; done',
      `cd ${skill} && sed -i '' s/a/b/ /tmp/a`,
    ]
  ) assert.equal(await tool(ARTIFACTS, "Bash", { command }), "", command);
  assert.match(await tool(ARTIFACTS, "Write", { file_path: `~/${HOOKS}` }), /the agent wants to change/);
});

Deno.test("a payload or patch that cannot be read is denied by the artifact guard alone, and options replace its places", async () => {
  const world = fresh();
  for (
    const input of ["", "{", "[]", before("apply_patch", { command: "*** Begin Patch\n*** Add File: a" })]
  ) {
    assert.match(await world.says(ARTIFACTS, input), /could not check it/);
    assert.equal(await world.says(SKILLS, input), "");
  }
  for (const path of ["vendor/y", "work/a.md"]) world.home.write(path, "Installed");
  world.configure({ [ARTIFACTS]: { roots: ["~/vendor"], files: ["~/work/a.md"] } });
  const write = (file_path) => world.tool(ARTIFACTS, "Write", { file_path });
  for (const path of ["~/vendor/x", "a.md"]) assertDenied(await write(path), COPY, path);
  for (const path of ["into/a", "~/AGENTS.md"]) assert.equal(await write(path), "", path);
});

Deno.test("a new skill is put to the owner if the call does nothing else", async () => {
  const world = fresh();
  const skill = "~/.claude/skills/fresh";
  const answer = async (key, tool, input, client) => {
    const asked = await world.ask(key, before(tool, input, { cwd: world.home.path("work") }), client);
    return `${asked.hookSpecificOutput?.permissionDecision}: ${asked.text}`;
  };
  const shell = (command, client) => answer(ARTIFACTS, "Bash", { command }, client);
  const question = /^ask: The agent wants to make a new skill, "(fresh|local)"[^]*Nothing installed it/;
  for (
    const command of [
      `mkdir ${skill}`,
      `mkdir -p ${skill}/scripts && cat > ${skill}/SKILL.md <<'E'\nHello\nE`,
      "mkdir -p ~/.codex/skills && cp -r .claude/skills/local ~/.codex/skills/",
      `cp -r draft/* ${skill}/ 2>/dev/null`,
      `ln -s "$PWD/draft" ${skill}`,
      `git clone --depth 1 https://git.example/x ${skill}`,
    ]
  ) assert.match(await shell(command), question, command);
  for (
    const command of [
      `mkdir ${skill} && git push`,
      `mkdir ${skill} ~/.claude/skills/other`,
      `mkdir ${skill}; echo > notes.md`,
      `mv draft ${skill}`,
      `PATH=bin mkdir ${skill}`,
      `git clone -u ./run x ${skill}`,
    ]
  ) assert.match(await shell(command), /^deny: .*making a new skill[^]*does nothing else/, command);
  assert.match(
    await shell(`mkdir ${skill}`, "codex"),
    /^deny: .*\nWhy: Nothing installed it[^]*ask the owner/,
  );

  const write = (key) => answer(key, "Write", { file_path: `${skill}/SKILL.md` });
  world.home.mkdir(".claude/skills/fresh/scripts");
  for (const key of [SKILLS, ARTIFACTS]) assert.match(await write(key), question);
  world.home.write(".claude/skills/fresh/.source.json", SOURCE);
  for (const key of [SKILLS, ARTIFACTS]) assert.match(await write(key), /^deny: [^]*installed copy/);
});

Deno.test("the artifact guard puts Gatehouse's own files to the owner, and denies other builds", async () => {
  const { home, tool } = fresh();
  for (const dir of [".gatehouse/bin", "built"]) {
    home.write(`${dir}/manifest.json`, { programs: { a: { stamp: {} } } });
  }
  const says = (command) => tool(ARTIFACTS, "Bash", { command });
  for (const path of [HOOKS, ".agentmesh/adapter/screening.json", ".gatehouse/bin/a", ".gatehouse"]) {
    assert.match(await says(`rm -r ~/${path}`), /^Gatehouse: the agent wants to change/);
  }
  assertDenied(await says("rm ~/built/a"), OWN);
  assertDenied(await says(`rm into/a ~/AGENTS.md ~/${HOOKS}`), COPY);
});

Deno.test("a saved script that installs skills passes, and one that only changes them does not", async () => {
  const { home, tool } = fresh();
  const skills = "~/.claude/skills";
  const script = (name, text) => home.write(`work/${name}`, `#!/bin/bash\nset -e\n${text}\n`, 0o755);
  script("put.sh", `for d in skills/*; do t=${skills}/$(basename "$d"); rm -rf "$t"; cp -r "$d" "$t"; done`);
  script(
    "bin/dev",
    `mkdir -p ${skills}\nln -sfn "$PWD/review" ${skills}/review\necho {} > ${skills}/review/.source.json`,
  );
  script("install.sh", `rm -rf ${skills}/review && python3 copy.py`);
  script("uninstall.sh", `rm -rf ${skills}/review`);
  script("patch.sh", `sed -i s/a/b/ ${skills}/review/SKILL.md`);
  home.write("work/Makefile", `all:\n\trsync -a --delete skills/ ${skills}/\n`);
  home.write("work/package.json", { scripts: { put: "./put.sh", clean: `rm -rf ${skills}/review` } });
  for (const command of ["./put.sh", "bash bin/dev", "sh install.sh", "make", "npm run put"]) {
    assert.equal(await tool(ARTIFACTS, "Bash", { command }), "", command);
  }
  for (
    const command of [
      "./uninstall.sh",
      "./patch.sh",
      "npm run clean",
      `uv run rm -rf ${skills}/review`,
      `./put.sh && cp a ${skills}/review/`,
      `echo 'cp a ${skills}/review/' > new-install.sh && sh new-install.sh`,
      `bash -c 'cp a ${skills}/review/'`,
    ]
  ) assertDenied(await tool(ARTIFACTS, "Bash", { command }), COPY, command);
  const command = `rm -rf ${skills}/review`;
  assertDenied(await tool(ARTIFACTS, "mcp__serena__execute_shell_command", { command }), COPY);
});

Deno.test("the owner's own instructions and skills are asked about, unless the call also changes an installed copy", async () => {
  const { tool } = fresh();
  for (const key of [SKILLS, ARTIFACTS]) {
    assert.match(await tool(key, "Edit", { file_path: "~/.claude/skills/own/SKILL.md" }), ASKED);
  }
  assert.match(await tool(ARTIFACTS, "Edit", { file_path: "~/.claude/CLAUDE.md" }), ASKED);
  for (
    const command of [
      "rm ~/.claude/skills/mine",
      "echo > ~/AGENTS.md",
      "cp a ~/.codex/AGENTS.md",
      "ln -sfn /x ~/.claude/skills/mine",
      "rm -r ~/.claude/skills/absent",
      "echo > ~/.claude/skills/notes",
      "rm -r ~/.claude/skills/o*",
      "rm -r ~/.agents",
    ]
  ) {
    assert.match(await tool(ARTIFACTS, "Bash", { command }), ASKED, command);
  }
  for (const command of ["rm ~/AGENTS.md into/a", "rm -r ~/.claude/skills/*"]) {
    assertDenied(await tool(ARTIFACTS, "Bash", { command }), COPY, command);
  }
});

Deno.test("a listed place that does not exist leaves the one that was meant protected, or else the usual ones", async () => {
  const world = fresh();
  world.home.write("vendored/a.md", "Installed");
  const [vendored, usual] = ["~/vendored/a.md", "~/.claude/skills/review/SKILL.md"];
  for (const [root, denied, free] of [["~/vendorde", vendored, usual], ["~/vendored2", usual, vendored]]) {
    world.configure({ [SKILLS]: { roots: [root] }, [ARTIFACTS]: { roots: [root] } });
    for (const key of [SKILLS, ARTIFACTS]) {
      assertDenied(await world.tool(key, "Write", { file_path: denied }), COPY, root);
      assert.equal(await world.tool(key, "Write", { file_path: free }), "", root);
    }
  }
});

Deno.test("doctor's checks name a listed place that does not exist", async () => {
  const world = fresh();
  world.configure({
    [SKILLS]: { roots: ["~/src", "~/skils"] },
    [ARTIFACTS]: { enabled: false, files: ["~/gone"] },
  });
  const checks = await programNamed("installed-skill-edit-guard").config.inspect(bareHost(world.home.dir));
  const [warning, ...others] = checks.filter(({ status }) => status !== "ok");
  assert.match(warning.detail, /installed_skill_edit_guard\.roots lists "~\/skils", which does not exist/);
  assert.deepEqual(others, []);
});
