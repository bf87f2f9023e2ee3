/** Work that is lost to a copy, a move, a mirror or an emptying. No command here is run. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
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
    "conf/.env": "A=1\nB=2\nC=3\n",
    "response.json": "{}\n",
    "env.sh": "echo A=1 > .env\n",
    "reset.sh": "cp .env.example .env\n",
  });
  for (const name of ["src/index.js", "README.md", "notes.txt"]) home.write(`other/${name}`, "Another.\n");
  home.write("copy/index.js", home.read("app/src/index.js"));
  Deno.utimeSync(home.path("other/notes.txt"), 1, 1);
  home.write(".bashrc", "alias a=b\n");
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
      echo a | tee notes.txt
      : > notes.txt; for n in 1 2; do echo $n >> notes.txt; done
      sort notes.txt > sorted && mv sorted notes.txt
      sed s/1/2/ .env > same.txt && mv same.txt .env
      t=$(mktemp); sort notes.txt > "$t"; mv "$t" notes.txt
      mv notes.txt.new notes.txt
      cp /tmp/index.fixed.js src/index.js
      cp dist/index.js src/index.js`,
  });
});

Deno.test("a redirection is asked about if it copies, reads its own file, or replaces a private one", async () => {
  await assertActions(await world(), {
    ask: `echo KEY=2 > .env
      cat > conf/.env <<E⏎A=1⏎E
      { echo A=1; echo B=2; } > .env
      : > .env; echo A=1 >> .env
      sed s/a/b/ .env.example > .env
      bash -c 'echo A=1 > .env'
      echo 'export A=1' | tee ~/.bashrc
      openssl rand -hex -out .env 32
      yes | ssh-keygen -N '' -f .env
      cat README.md > notes.txt
      dd if=README.md of=notes.txt
      sort ./notes.txt > notes.txt
      tr a b < notes.txt > notes.txt
      git show HEAD:src/index.js > src/index.js
      git diff | git apply -R
      git diff src | git apply --reverse`,
    allow: `echo A=1 >> .env
      echo A=1 | tee -a ~/.bashrc
      echo A=1 > .env.local
      cat > conf/.env <<E⏎A=1⏎B=2⏎C=4⏎E
      echo "$(sed s/1/2/ .env)" > .env
      cp .env .env.old && echo A=1 > .env
      ls .env 2>/dev/null || echo A=1 > .env
      sh env.sh
      ssh-keygen -N '' -f .env
      openssl rsa -in .env -out .env
      cat same.txt > notes.txt
      cat README.md >> notes.txt
      echo notes.txt > notes.txt
      sort README.md > README.md
      git show HEAD:README.md > README.md
      git show HEAD:notes.txt > notes.txt
      git show :2:src/index.js > src/index.js
      git diff README.md | git apply -R
      git diff | git apply -R --check
      git apply -R fix.patch`,
  });
});

Deno.test("what is fetched is asked about if it lands on work that is nowhere else", async () => {
  await assertActions(await world(), {
    ask: `curl -fsSLo notes.txt https://example.com/a
      curl -O --output-dir src https://example.com/index.js
      curl localhost:3000/env -o .env
      wget -qO ~/.bashrc https://example.com/a
      scp -P 22 web:/srv/.env .
      scp -r web:/srv/app/src .
      rsync -a web:/srv/app/ ./
      docker cp web:/app/.env .env
      kubectl -n shop cp web:/app/a notes.txt
      aws s3 cp s3://a/notes.txt .
      gcloud storage cp gs://a/b notes.txt
      rclone copyto remote:a notes.txt
      rclone copy ../other .`,
    allow: `curl -o new.txt https://example.com/a
      curl -o README.md https://example.com/a
      curl -o response.json https://example.com/a
      curl -o notes.txt localhost:3000/notes
      curl -C - -o notes.txt https://example.com/a
      curl --no-clobber -O https://example.com/notes.txt
      wget https://example.com/notes.txt
      wget -nc -O notes.txt https://example.com/a
      mv notes.txt notes.txt.old && curl -o notes.txt https://example.com/a
      scp notes.txt web:notes.txt
      scp web:/var/log/out.log .
      scp -r web:/srv/kept .
      scp 'web:/srv/results/*' .
      rsync -a web:/srv/results/ ./
      docker cp notes.txt web:/app/
      aws s3 cp --dryrun s3://a/notes.txt .
      rclone copy --ignore-existing ../other .`,
  });
});

Deno.test("find and rclone are judged by the files that they pick", async () => {
  await assertActions(await world(), {
    ask: String.raw`find ../other -name '*.js' -exec cp {} src/ \;
      find ../other -type f -exec mv -t . {} +
      find ../other -name '*.txt' | xargs -I{} mv {} .
      find . -name .env -exec cp .env.example {} \;
      find src -name '*.js' -exec truncate -s 0 {} +
      for f in $(find ../other -name '*.txt'); do cp $f .; done
      rclone purge kept
      rclone delete --include '*.txt' .
      rclone sync ../copy kept`,
    allow: String.raw`find ../other -name '*.md' -exec cp {} . \;
      find ../other -maxdepth 1 -type f -exec cp {} src/ \;
      find . -name '*.txt' -exec cp {} {}.orig \;
      find . -name notes.txt -exec cp {} . \;
      find ../other -type f -exec cp -n {} . \;
      find . -name '*.log' -exec truncate -s 0 {} +
      rclone purge dist
      rclone purge -n kept
      rclone delete --include '*.log' .`,
  });
});

Deno.test("a backup may be brought up to date, but not restored or pruned unasked", async () => {
  using home = new Home();
  const app = await makeApp(home);
  for (const folder of ["papers", "disk", "backups", "drafts"]) {
    home.write(`${folder}/a.md`, `In ${folder}.\n`);
  }
  home.write("disk/gone.md", "Only here.\n");
  for (const name of ["disk/a.md", "disk/gone.md"]) Deno.utimeSync(home.path(name), 1, 1);
  Deno.utimeSync(home.path("papers/a.md"), 4e9, 4e9);
  await assertActions(app, {
    ask: `rsync -a ~/disk/ ~/papers/
      rsync -a ~/backups/ ~/papers/
      rsync -a ~/papers/ ~/drafts/
      rsync -a --delete ~/papers/ ~/disk/
      cp ~/papers/a.md ~/disk/`,
    allow: `rsync -a ~/papers/ ~/disk/
      rsync -a --delete --exclude gone.md ~/papers/ ~/disk/
      rsync -r --delete ~/papers/ ~/backups/
      cp ~/papers/a.md ~/backups/`,
  });
});

/** A zip's list and its last record, for one file. */
function zipOf(name) {
  const bytes = Buffer.alloc(46 + name.length + 22);
  bytes.write("PK\x01\x02");
  bytes.writeUInt16LE(name.length, 28);
  bytes.write(`${name}PK\x05\x06`, 46);
  for (const count of [14, 12]) bytes.writeUInt16LE(1, bytes.length - count);
  bytes.writeUInt32LE(46 + name.length, bytes.length - 10);
  return bytes;
}

Deno.test("unpacking is asked about if the archive lists a file that is nowhere else", async () => {
  using home = new Home();
  const app = await makeApp(home, { isDirty: true });
  const long = `${"long/".repeat(30)}a.md`;
  for (const name of ["README.md", "src/index.js", long]) home.write(`old/v1/${name}`, "Another.\n");
  app.write({ [long]: "Mine.\n", "../broken.tgz": "\x1f broken" });
  Deno.writeFileSync(home.path("a.zip"), zipOf("src/index.js"));
  const { code, all } = await home.run([
    "sh",
    "-ec",
    `tar czf a.tgz -C old/v1 ./README.md ./src; tar cf v1.tar -C old v1; tar cf own.tar -C app notes.txt
    tar cf gnu.tar -C old/v1 long; tar cf pax.tar --format=pax -C old/v1 long
    mkdir tool; echo 1 >tool/README.md; touch -t 200001010000 tool/README.md`,
  ]);
  assert.equal(code, 0, all);
  await assertActions(app, {
    ask: `tar xzf ../a.tgz
      tar xfz ../a.tgz src
      tar -xz < ../a.tgz
      cd && tar -C app --strip-components=1 -xf v1.tar
      tar xf ../gnu.tar
      tar xf ../pax.tar
      unzip -qo ../a.zip
      unzip -oj ../a.zip -d src`,
    allow: `tar tzf ../a.tgz
      tar xzf ../a.tgz README.md
      tar xzf ../a.tgz --exclude '*.js'
      tar xkf ../a.tgz
      tar xzf ../a.tgz -C dist
      tar xzf ../a.tgz -C ../tool
      tar xf ../v1.tar
      tar xf ../own.tar
      tar xf ../broken.tgz
      tar xf ../missing.tgz
      git stash && tar xzf ../a.tgz
      unzip ../a.zip
      unzip -o ../a.zip -x 'src/*'
      unzip -o ../broken.tgz`,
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

Deno.test("deleting a file to write it again is a rewrite", async () => {
  await assertActions(await world(), {
    ask: `rm .env && echo A=1 > .env
      rm notes.txt same.txt; npm test > notes.txt
      npm test > notes.txt; rm notes.txt
      rm notes.txt; : > notes.txt
      rm notes.txt && touch notes.txt
      rm notes.txt && cat README.md > notes.txt
      rm src/index.js; git show HEAD:src/index.js > src/index.js`,
    allow: `rm -f notes.txt; npm test > notes.txt
      rm notes.txt && npm test | tee -a notes.txt`,
  });
});

Deno.test("git may restore a file whose edits the line has moved aside", async () => {
  await assertActions(await world(), {
    ask: `mv src/index.js README.md && git checkout .
      mv src/index.js README.md && git checkout -- '*.md' src
      mv src/index.js /tmp/ || git checkout src
      mv notes.txt /tmp/ && git checkout src`,
    allow: `mv src/index.js src/mine.js && git checkout src/index.js
      mv src/index.js /tmp/ && git reset --hard`,
  });
});

Deno.test("what a tool writes whole is nobody's work", async () => {
  using home = new Home();
  const app = await makeApp(home);
  const texts = {
    "package-lock.json": "{}",
    "go.sum": "a",
    "api/a.pb.go": "// Code generated by protoc-gen-go. DO NOT EDIT.",
    "api/a.ts": "/* eslint-disable */\n/**\n * This file was auto-generated.\n * Do not edit it.\n */",
    "gen.go": "package main\nconst head = `\n// Code generated by gen. DO NOT EDIT.`",
    "part.sh": "# BEGIN code generated by a tool. Do not edit.",
    "start.rb": "# This file was generated by a scaffold. Edit it as you like.",
    ".env": "# This file is generated. Do not edit.",
    "a.approved.txt": "Approved.",
  };
  app.write(texts);
  await app.git("add", "-A");
  await app.git("commit", "-qm", "Add files");
  for (const [name, text] of Object.entries(texts)) app.write({ [name]: `${text}\nmore\n` });
  app.write({
    "api/b.snap": "A",
    "a.min.js": "a",
    "a.received.txt": "A",
    "b.received.txt": "B",
    "generated/a.png": "A",
  });
  home.write("other/a.snap", "A");
  await assertActions(app, {
    ask: `git checkout gen.go
      rm part.sh
      rm start.rb
      git restore .env
      rm -r generated
      rm ../other/a.snap
      git checkout .
      mv b.received.txt a.approved.txt`,
    allow: `git checkout -- package-lock.json go.sum
      rm -rf node_modules package-lock.json && npm install
      rm -rf api && buf generate
      curl -o a.min.js https://example.com/a.min.js
      mv a.received.txt a.approved.txt`,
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
    const command of [
      "npm test > out.log",
      "mv a b",
      "mv notes.txt src/",
      "cp -r src lib",
      ": > new",
      "fd a",
      "npm test > notes.txt",
      "echo A=1 >> .env",
      "git show HEAD:a > b",
    ]
  ) {
    assert.equal(await loadsMore(command), false, command);
  }
  assert.equal(await loadsMore("mv a notes.txt"), true);
  for (
    const command of [
      ": > out.log",
      "cp *.md src/",
      "sort notes.txt > t && mv t notes.txt",
      "sh run.sh",
      "curl -o response.json example.com",
      "curl example.com > notes.txt",
      "find . -name '*.md' -exec cp {} src \\;",
    ]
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
  // The download never runs. awk stands in for it, in words that are not read as a write.
  await agent.run(
    `test -d nowhere && curl -O https://example.com/got.txt; awk 'BEGIN { print 1 > "got.txt" }'`,
  );
  assert.deepEqual([await actionOn("rm got.txt"), await actionOn("rm got.txt", {})], ["allow", "ask"]);
  // The owner's file, which a step that was allowed has since replaced.
  await agent.run("cat package.json > notes.txt");
  assert.equal(await actionOn("curl -o notes.txt https://example.com/a"), "allow");
  app.write({ "README.md": "The owner's edit.\n" });
  assert.equal(await actionOn("cp package.json README.md"), "ask");
});
