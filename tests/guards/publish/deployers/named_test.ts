import assert from "node:assert/strict";
import { noteSites } from "../../../../guards/publish/note_sites.ts";
import { configChecks } from "../../../../guards/publish/doctor/config_checks.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, POST, post, printedCommands, STATE } from "../world.ts";

const fresh = freshWorlds();
const lines = (text) => text.trim().split(/\s*\n\s*/);
const NAMED = "is named for deploying";

Deno.test("in a site, what is named for deploying and cannot be read is asked about", async () => {
  const world = await fresh();
  const commands = lines(`
    node deploy.js
    node -r dotenv/config scripts/deploy-site.mjs --force
    node deploy/index.js
    node cli.js deploy
    node deployment.js
    docker compose run deploy
    docker compose -f ci.yml run --rm -e A=1 web rake deploy
    docker compose up -d db publish
    docker exec web ./deploy.sh
    docker stack deploy -c stack.yml web
    podman run --rm acme/deploy:2
    node deploy.js --dry-run
    npx tsx scripts/publishPosts.ts
    bun run scripts/ship.ts
    bun deploy.ts
    deno run -A deploy.ts
    python3 deploy.py
    python3 -m deploy
    uv run deploy.py
    uv run python manage.py deploy
    ruby bin/release
    go run ./cmd/deploy
    ./test-and-deploy
    bash missing/ship.sh
    rake deploy
    bundle exec rake clean site:publish
    cap production deploy
    mise run deploy
    mise deploy
    npx nx deploy web
    nx run web:deploy
    nx run-many --target=deploy
    ./gradlew build deploy
    invoke deploy
    ansible-playbook -i hosts deploy.yml
    cdk deploy --all
    npx cdk --profile work deploy
    serverless deploy
    az webapp deploy
    shopify theme publish
    release-it
    npx semantic-release
    git deploy
    java -jar deploy.jar
    ssh web 'cd /srv && ./deploy.sh'
    node deploy.js preview --prod
    $c --prod
    c=$(cat tool); $c deploy
  `);
  await world.assertBlocks({
    [NAMED]: [...commands, ["rake deploy", "wt"], ["cd ../site && rake deploy", "out"]],
  });
  await world.assertAllows([...commands, 'cd "$DIR" && rake deploy'].map((command) => [command, "other"]));
});

Deno.test("such a word as data, or in the name of a test or a rehearsal, passes", async () => {
  const world = await fresh();
  world.site.write({
    "package.json": { scripts: { "test:deploy-utils": "node run.js" } },
    "ship.js": 'if (process.argv.includes("--dry-run")) process.exit();',
  });
  await world.assertAllows(lines(`
    cat deploy.md
    cargo build --release
    cargo test deploy
    git checkout release
    git commit -m deploy
    npm run test:deploy-utils
    npm run deploy
    npm install release-it
    npm test -- deploy
    npm publish
    make deploy
    mkdir deploy
    chmod +x deploy.sh
    bash -n deploy.sh
    node --check deploy.js
    vim deploy.js
    sed -n 1,5p deploy.sh
    pytest tests/deploy
    python3 -m pytest deploy
    python3 -m py_compile deploy.py
    node --test deploy.test.js
    node scripts/release-notes.js
    node scripts/relationship.js
    node lint.js deploy.js
    node ship.js --dry-run
    npx eslint deploy
    release-it --dry-run
    cdk deploy --help
    rake deploy:staging
    rake -T deploy
    ./gradlew assembleRelease
    kubectl get deploy
    docker logs deploy
    docker compose logs deploy
    docker compose -p deploy up
    docker exec deploy cat deploy.sh
    docker run --name deploy -v ./deploy:/srv web:release
    docker compose run web pytest tests/deploy
    kubectl get deployment web
    node deployment-status.js
    kubectl scale deploy web
    ssh deploy cat /srv/deploy.log
    yamllint deploy
    nx test deploy
    lsb_release -a
    $EDITOR deploy.sh
    cmake --preset release
    gh release list
    npx prisma migrate deploy
    $NPM install --prod
  `));
});

Deno.test("a script that is named for deploying passes only if each step is known to be harmless", async () => {
  const world = await fresh();
  world.site.write({
    "package.json": {
      scripts: {
        build: "node make-pages.js",
        deploy: "npm run build && node up.js && node purge.js",
        ship: "npm run build && netlify deploy",
        release: "node stamp.js && vercel --prod",
      },
    },
    "deploy.sh": "#!/bin/sh\nset -e\nhugo\nssh web 'cd /srv && git pull'\n",
    "publish.sh":
      "#!/bin/sh\nset -e\nrm -rf public\nhugo --minify\ncp CNAME public/\ncp CNAME /private/tmp/\ncp CNAME /var/folders/zz/T/\necho done\n",
    "ship.sh": "hugo\ncp -r public/. /var/www/site\n",
    "bin/deploy": "#!/usr/bin/env python3\nimport uploader\n",
    justfile: "deploy:\n  #!/usr/bin/env python3\n  import uploader\n",
    Makefile: "deploy: send\nsend:\n\tpython3 send.py\n",
  });
  await world.assertBlocks({
    [NAMED]: [
      "npm run deploy",
      "yarn deploy",
      "./deploy.sh",
      "sh ship.sh",
      "bin/deploy",
      "just deploy",
      "make deploy",
    ],
    "to Vercel": ["npm run release"],
  });
  await world.assertAllows(["npm run ship", "yarn ship", "./publish.sh", "make -n deploy", "npm run build"]);
});

Deno.test("one approval covers such a command, as the block prints it", async () => {
  const world = await fresh();
  world.site.write({ "package.json": { scripts: { deploy: "node up.js && node purge.js" } } });
  for (
    const command of ["node deploy.js", "mise run deploy", "npx release-it", "npm run deploy", "git ftp push"]
  ) {
    world.forgetPublishes();
    const printed = printedCommands(await world.judge(`hugo && ${command}`));
    assert.deepEqual(printed, [`cd ${world.site.dir} && ${command}`]);
    await world.approve();
    assertAllowed(await world.judge(printed[0], "out"), command);
    assertBlocked(await world.judge(command), "rapid redeploy");
  }
});

Deno.test("a script is read wherever it lies, and as its runner reads it", async () => {
  const world = await fresh();
  await world.home.run([
    "git",
    "clone",
    "-q",
    (await world.site.git("remote", "get-url", "origin")).trim(),
    "copy",
  ], { cwd: world.home.dir });
  world.home.write("up.sh", "# a\0b\ncd ~/site\nvercel --pr\0od\n");
  for (const dir of ["wt", "copy"]) {
    world.home.write(`${dir}/package.json`, '{"scripts": {/* live */ "up": "vercel --prod",},}');
    world.home.write(`${dir}/up.sh`, "vercel --prod\n");
    await world.assertBlocks({ "to Vercel": [["bun run up", dir], ["./up.sh", dir]] });
  }
  await world.assertBlocks({ "to Vercel": [["bash ~/up.sh", "out"]] });
});

Deno.test("an alias goes live only if it names a live branch, and taking a site down is asked about", async () => {
  const world = await fresh();
  await world.assertBlocks({
    "a deploy, to": lines(`
      netlify deploy --alias main
      netlify deploy --alias "$BRANCH"
      firebase deploy --except hosting
      vercel redirects promote 3
      vercel routes publish
      vercel api /v13/deployments -X POST
      gcloud functions deploy api
      cf deploy
      git ftp push`),
    "a removal, from": ["vercel remove site", "netlify sites:delete", "wrangler pages project delete site"],
  });
  await world.assertAllows(lines(`
    netlify deploy --alias "pr-$N"
    vercel flags inspect "$F"
    vercel metrics --prod
    vercel api /v2/user
    vercel api /v2/user -X GET -F a=b
    vercel routes list
    surge status
    firebase hosting:channel:deploy "$BRANCH"
    wrangler deploy --dryRun`));
  world.configure({ sites: { "~/site": { live_branches: ["draft"] } } });
  assertBlocked(await world.judge("netlify deploy --alias draft"), "to Netlify");
  assertAllowed(await world.judge("netlify deploy --alias main"));
});

Deno.test("a removal is asked about as what it is, whatever the posts' dates", async () => {
  const world = await fresh();
  world.site.write({ [POST]: post("2099-01-01") });
  await world.approve("site", "--action", "vercel remove site");
  assertAllowed(await world.judge("vercel remove site"));
  world.forgetPublishes();
  world.configure({ confirm: "principal" });
  assert.match(JSON.stringify(await world.ask("netlify sites:delete")), /take down .*remove all or part of/);
});

Deno.test("a site whose path is wrong is not left unguarded in silence", async () => {
  const world = await fresh();
  for (const path of ["~/sitte", "~/old/site"]) {
    world.configure({ auto_deploy_repos: [path] });
    await world.assertBlocks({
      "correct or remove that path": ["git push", "vercel --prod", "gh pr merge 1", ["git push", "wt"]],
    });
    await world.assertAllows(["git push --dry-run", "git status"]);
    const { action, notice } = await world.ask("git push", "other");
    assert.equal(action, "allow");
    assert.match(notice, /is not guarding/);
  }
});

Deno.test("a site under a wholly new name is known by its commit or its remote, however often setup runs", async () => {
  const world = await fresh();
  const { home, site } = world;
  const git = (...args) => home.run(["git", ...args]);
  await site.git("remote", "set-url", "origin", "https://dana:secret@host.example/dana/pages.git");
  await noteSites(world.facts().host);
  assert.doesNotMatch(home.read(`${STATE}/known-sites.json`), /secret/);
  await home.run(["mv", "site", "journal"]);
  await git("-C", "journal", "remote", "set-url", "origin", "git@host.example:dana/journal.git");
  await git("init", "fresh");
  await git("-C", "fresh", "remote", "add", "origin", "git@host.example:dana/pages");
  for (const path of ["~/site", "~/mistyped"]) {
    world.configure({ auto_deploy_repos: [path] });
    await noteSites(world.facts().host);
    await world.assertBlocks({
      "correct or remove that path": [["git push", "journal"], ["vercel --prod", "journal"], [
        "git push",
        "fresh",
      ]],
    });
    await world.assertAllows([["git push", "other"]]);
  }
  world.configure({ auto_deploy_repos: ["~/journal"] });
  await world.assertAllows([["git push", "fresh"]]);
});

const MEND = "correct or remove that path";

Deno.test("a missing site is not taken for another from its template, one with a like name, or one that was removed", async () => {
  const world = await fresh();
  const { home, site } = world;
  await home.run(["git", "clone", "--no-local", "-o", "upstream", site.origin.dir, "sibling"]);
  await home.run(["git", "-C", "sibling", "remote", "add", "origin", "git@host.example:dana/sibling"]);
  await home.run(["git", "-C", "sibling", "config", "branch.main.remote", "origin"]);
  await home.run(["git", "init", "vite"]);
  await site.git("remote", "rename", "origin", "upstream");
  await site.git("remote", "add", "origin", "git@host.example:dana/pages");
  world.configure({ auto_deploy_repos: ["~/site", "~/other"] });
  await noteSites(world.facts().host);
  await home.run(["mv", "site", "journal"]);
  world.configure();
  await noteSites(world.facts().host);
  await world.assertAllows(
    ["sibling", "vite", "other"].flatMap((dir) => [["git push", dir], ["vercel --prod", dir]]),
  );
  await world.assertAllows([["gh pr merge 1 -R dana/sibling", "journal"]]);
  await world.assertBlocks({
    [MEND]: [
      ["git push", "journal"],
      ["git push git@host.example:dana/pages main", "other"],
      ["gh pr merge 1 -R dana/pages", "out"],
      ["rsync -a ~/journal/dist/ web:/srv", "out"],
    ],
  });
  for (
    const [tool_name, tool_input, dir] of [
      ["mcp__github__merge_pull_request", { owner: "dana", repo: "pages", pullNumber: 1 }, "out"],
      ["mcp__netlify__deploy-site", { deployDirectory: "dist" }, "journal"],
    ]
  ) {
    assertBlocked(await world.guard([], { input: { tool_name, tool_input, cwd: home.path(dir) } }), MEND);
  }
});

Deno.test("damaged notes matter only while a site is missing, and setup mends them", async () => {
  const file = `${STATE}/known-sites.json`;
  for (const [path, text] of [[file, "{ cut"], [file, ""], [file, "[]"], [`${file}/inner`, "x"]]) {
    const world = await fresh();
    const doctor = async () => JSON.stringify(await configChecks(world.facts()));
    world.home.write(path, text);
    await world.assertAllows([["git push", "other"]]);
    await world.home.run(["mv", "site", "journal"]);
    assertBlocked(await world.judge("vercel --prod", "journal"), "is damaged", MEND);
    world.configure({ auto_deploy_repos: ["~/journal"] });
    await world.assertAllows([["git push", "other"]]);
    assert.match(await doctor(), /known-sites.json is damaged/);
    await noteSites(world.facts().host);
    assert.doesNotMatch(await doctor(), /damaged/);
  }
});

Deno.test("a path that is mistyped only in the list of pushed sites still guards the push", async () => {
  const world = await fresh();
  const sites = { "~/site": { label: "Blog" } };
  for (const path of ["~/site.", "~/stie"]) {
    world.configure({ auto_deploy_repos: [path], sites });
    assertBlocked(await world.judge("git push"), MEND);
  }
  world.configure({ auto_deploy_repos: ["~/other", "~/journal"], sites });
  assertAllowed(await world.judge("git push"));
});
