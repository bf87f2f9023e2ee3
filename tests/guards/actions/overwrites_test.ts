/** Work that is lost to a copy, a move, a mirror or an emptying. No command here is run. */
import assert from "node:assert/strict";
import { Machine } from "../../../core/acts/lib/machine.ts";
import { NOTHING_LISTED, readCall, shellCall } from "../../../core/acts/read.ts";
import { Families, shellActs } from "../../../core/acts/shell_acts.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { decideActions, readToolCall } from "../../../mod.ts";
import { Home, shared } from "../../support/home.ts";
import { Agent } from "./agent.ts";
import { assertActions } from "./verdicts.ts";
import { judge, makeApp } from "./world.ts";

/** The dirty checkout with a private file and some litter, and beside it another project and a copy of its source. */
const world = shared(async (home) => {
  const app = await makeApp(home, { isDirty: true });
  await app.git("config", "core.excludesFile", home.write("ignored", ".env\n*.log\n"));
  app.write({
    ".env": "KEY=1\n",
    ".env.example": "KEY=\n",
    "out.log": "A run.\n",
    "same.txt": "Kept nowhere else.\n",
    "notes.txt.new": "A draft.\n",
    "dist/index.js": "// built\n",
    "kept/plan.md": "A plan.\n",
    "kept/plan.md.old": "A plan.\n",
    "my docs/é.md": "Mine.\n",
    "run.sh": "cp README.md notes.txt\n",
    "reset.sh": "cp .env.example .env\n",
  });
  for (const name of ["src/index.js", "README.md", "notes.txt"]) home.write(`other/${name}`, "Another.\n");
  home.write("copy/index.js", home.read("app/src/index.js"));
  Deno.utimeSync(home.path("other/notes.txt"), 1, 1);
  Deno.symlinkSync("notes.txt", `${app.dir}/link`);
  return app;
});

Deno.test("a copy or a move is asked about if it lands on work that is nowhere else", async () => {
  await assertActions(await world(), {
    ask: `mv README.md notes.txt
      cp README.md src/index.js
      cp .env.example .env
      mv notes.txt /dev/null
      cp ../other/notes.txt .
      cp -t . ../other/notes.txt
      cp ../other/*.txt ./
      cp -r ../other/src .
      cp -a ../other/. .
      cp -rT ../other/src src
      cp README.md link
      cp README.md 'my docs/é.md'
      cp -if README.md notes.txt
      yes | cp -i README.md notes.txt
      cp "$FROM" notes.txt
      cd src && sudo mv ../README.md index.js
      git mv -f README.md notes.txt
      install -m 644 README.md notes.txt
      ln -sf README.md notes.txt
      rsync -a ../other/ ./
      rsync web:/srv/.env .
      cp dist/index.js .env
      test -f .env.example && cp .env.example .env
      sh reset.sh`,
    allow: `mv notes.txt ideas.txt
      mv notes.txt src
      cp notes.txt README.md
      cp same.txt notes.txt
      cp README.md kept/plan.md
      cp README.md out.log
      cp README.md dist/index.js
      mv README.md link
      cp -r ../copy/. src
      cp ../other/src .
      mv ../other/src .
      cp -n README.md notes.txt
      cp -i README.md notes.txt
      cp --update=none README.md notes.txt
      cp -u ../other/notes.txt .
      mv --backup=t README.md notes.txt
      ln -s README.md notes.txt
      git mv README.md notes.txt
      cp README.md "$TO"
      test -f .env || cp .env.example .env
      [[ ! -e .env ]] && cp .env.example .env
      if [ ! -f ~/app/.env ]; then cp .env.example .env; fi
      mv notes.txt notes.txt.old && cp README.md notes.txt
      cp notes.txt /tmp/ && cp README.md notes.txt
      git stash && cp README.md src/index.js
      mv notes.txt t && mv src/index.js notes.txt && mv t src/index.js
      sh run.sh`,
  });
});

Deno.test("emptying such a file is asked about, and rewriting it never is", async () => {
  await assertActions(await world(), {
    ask: `: > notes.txt
      > notes.txt
      true >| src/index.js
      cat /dev/null > .env
      echo -n > notes.txt
      echo "" > notes.txt
      printf '' > link
      truncate -s 0 notes.txt
      truncate --size=0 *.txt
      cp /dev/null notes.txt
      dd if=/dev/null of=notes.txt
      echo a >> notes.txt; : > notes.txt`,
    allow: `: > README.md
      : > out.log
      : >> notes.txt
      true 2> notes.txt
      truncate -s -1 notes.txt
      truncate -s 0 missing.txt
      echo a > notes.txt
      npm test > notes.txt
      cat > src/index.js <<E⏎a⏎E
      echo a | tee .env
      : > notes.txt; for n in 1 2; do echo $n >> notes.txt; done
      sort notes.txt > sorted && mv sorted notes.txt
      sed s/1/2/ .env > same.txt && mv same.txt .env
      t=$(mktemp); sort notes.txt > "$t"; mv "$t" notes.txt
      mv notes.txt.new notes.txt
      cp /tmp/index.fixed.js src/index.js
      cp dist/index.js src/index.js`,
  });
});

Deno.test("a mirror is asked about for what it would delete or replace", async () => {
  await assertActions(await world(), {
    ask: `rsync -a --delete ../copy/ kept/
      rsync -a --del dist/ kept
      rsync -av --delete-after ../other/src .
      rsync -a --delete --exclude plan.md.old ../copy/ kept
      rsync -a --delete-excluded --exclude 'plan.*' ../copy/ kept
      rsync -a --delete build/ kept/
      rsync -az --delete -e 'ssh -p 2' web:/srv/ kept/
      rsync -az --delete dist/ dana@web:/var/www/shop/
      rsync -a --delete dist/ "$TARGET"
      ssh web 'rsync -a --delete /srv/a/ /srv/b/'
      rclone sync remote:a kept
      aws --profile a s3 sync s3://a kept --delete --page-size 9
      gsutil -m rsync -d -r gs://a kept
      gcloud storage rsync gs://a kept --delete-unmatched-destination-objects`,
    allow: `rsync -a --delete ../copy/ src/
      rsync -a --delete ../copy kept/
      rsync -a --delete src/ dist/
      rsync -a --delete src/ /tmp/mirror/
      rsync -a --delete src/ ../new/
      rsync -a --delete --exclude 'plan.*' ../copy/ kept
      rsync -a --delete --exclude=/plan.md --exclude '*.old' ../copy/ kept
      rsync -an --delete ../copy/ kept/
      rsync -a --delete --backup-dir ../old ../copy/ kept/
      rsync -a ../copy/ kept/
      rsync -a web:/srv/ kept/
      rsync -az dist/ web:/var/www/shop/
      rsync -az --delete dist/ web:/tmp/preview/
      rsync -a --delete src/ "$BUILD_DIR"
      rclone sync --dry-run remote:a kept
      aws s3 sync s3://a kept`,
  });
});

Deno.test("fd is judged as the find that picks the same files", async () => {
  await assertActions(await world(), {
    ask: String.raw`fd -e txt -x rm
      fd '^notes\.txt$' -X rm -f
      fdfind -t f . src --exec rm {}
      fd -td kept -x rm -rf {} \;
      fd '\.(log|txt)$' -x rm
      fd -g '*.txt' --exec-batch rm
      fd 'n[a-z]+s' -x rm
      fd -e ts -x rm {.}.js
      fd -e txt | xargs rm`,
    allow: String.raw`fd -e log -x rm
      fd -HI '\.(log|orig)$' -X rm
      fd README -x rm
      fd -t d __pycache__ -x rm -rf
      fd . dist -x rm
      fd -te -td -x rm -r
      fd -e txt -x wc -l
      fd rm`,
  });
});

Deno.test("the question names the file, and the block a way that then passes", async () => {
  const app = await world();
  const { question, reason } = await judge(app, "cp .env.example .env");
  assert.deepEqual(question.split("\n").slice(0, 2), [
    "Gatehouse: let the agent overwrite files?",
    "Files that are nowhere else: .env",
  ]);
  assert.match(reason, /Next: first move the old file to another name, as in `mv FILE FILE.old`/);
  assert.equal((await judge(app, "mv .env .env.old && cp .env.example .env")).action, "allow");
  assert.match(
    (await judge(app, "rsync -a --delete dist/ web:/srv/")).question,
    /lose on web cannot be seen/,
  );
  assert.match((await judge(app, "rsync -a --delete ../copy/ ./")).question, /1 unpushed commit/);
  assert.doesNotMatch(
    (await judge(app, "rsync -a --delete --exclude .git ../copy/ ./")).question,
    /unpushed/,
  );
});

Deno.test("an everyday write loads no more code, and a harmless overwrite starts no guard", async () => {
  const { home, dir } = await world();
  const host = bareHost(home.dir);
  const loadsMore = (command) => {
    const machine = new Machine(host, dir, NOTHING_LISTED, true);
    shellActs(shellCall(command, dir), [command], machine, new Families(machine));
    return machine.waited();
  };
  for (
    const command of ["npm test > out.log", "mv a b", "mv notes.txt src/", "cp -r src lib", ": > new", "fd a"]
  ) {
    assert.equal(await loadsMore(command), false, command);
  }
  assert.equal(await loadsMore("mv a notes.txt"), true);
  for (
    const command of [": > out.log", "cp *.md src/", "sort notes.txt > t && mv t notes.txt", "sh run.sh"]
  ) {
    const acts = await readCall(shellCall(command, dir), host);
    assert.deepEqual(acts.filter(({ kind }) => kind === "discard"), [], command);
  }
});

Deno.test("the session may overwrite its own files and copies, and put its own drafts in place", async () => {
  using home = new Home();
  const app = await makeApp(home, { isDirty: true });
  const agent = new Agent(home, "claude", app.dir);
  await agent.write("second.js");
  await agent.run("cp notes.txt README.md");
  const actionOn = async (command, fields = agent.payload) => {
    const payload = { tool_name: "Bash", tool_input: { command }, cwd: app.dir, ...fields };
    return (await decideActions(readToolCall(payload), { env: home.env, payload })).action;
  };
  for (
    const command of ["mv second.js src/index.js", "cp notes.txt second.js", "cp package.json README.md"]
  ) {
    assert.deepEqual([await actionOn(command), await actionOn(command, {})], ["allow", "ask"], command);
  }
  app.write({ "README.md": "The owner's edit.\n" });
  assert.equal(await actionOn("cp package.json README.md"), "ask");
});
