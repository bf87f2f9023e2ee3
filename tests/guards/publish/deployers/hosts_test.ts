import assert from "node:assert/strict";
import { Repo } from "../../../support/git.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds, POST, post, printedCommands, SITES } from "../world.ts";

const fresh = freshWorlds();
const lines = (text) => text.trim().split(/\s*\n\s*/);
const UNAPPROVED = "it has no approval";

Deno.test("each tool's own ways of going live are asked about as typed", async () => {
  const world = await fresh();
  await world.assertBlocks({
    [UNAPPROVED]: lines(`
      vercel --new-option ls --prod
      vercel deploy --target "$TARGET"
      vercel $FLAGS
      vercel -n --dry --prod
      vercel --prod --dry=false
      vercel rollback
      vercel alias a.vercel.app site.example
      vercel redeploy a.vercel.app
      vercel rr approve --dpl 1
      pnpm dlx vercel@latest --prod
      npm exec vercel -- --prod
      yarn vercel --prod
      ./node_modules/.bin/vercel --prod
      doppler run -p vercel -- npx vercel --prod
      ntl deploy -p
      netlify --new-option x deploy --trigger
      firebase deploy --except functions
      firebase deploy --only "$WHAT"
      firebase deploy --dry-run --no-dry-run
      firebase $VERB
      firebase hosting:channel:deploy live
      npx wrangler --profile work pages deploy dist
      npx wrangler --x-provision false pages deploy dist
      npx wrangler --new-option x pages --other y deploy dist
      wrangler2 --new-option x deploy
      flyctl launch
      npx @railway/cli up -e eu
      npx surge
      surge site.example rollback
      ghp-import -n -p dist
      python3 -m ghp_import -np dist
      uv run --with mkdocs mkdocs gh-deploy
      uvx mkdocs@1.6 gh-deploy
      poetry run mike deploy --push 1.0
      bundle exec kamal deploy -d production
      node node_modules/@docusaurus/core/bin/docusaurus.mjs deploy
      npx sst deploy --stage production
      npx ng deploy
      npx angular-cli-ghpages --dir dist
      neocities push dist
      bundle exec s3_website push
      bundle exec middleman deploy
      curl -T dist/index.html ftp://web.example/
      fnm exec -- vercel --prod
      nix develop -c gh-pages -d dist
      hexo g -d
      hexo d
      invoke clean publish
      deno run -A jsr:@deno/deployctl deploy --prod main.ts
      npx @azure/static-web-apps-cli deploy -da api --env=PROD
      SWA_CLI_DEPLOY_ENV=production swa deploy
      npx @aws-amplify/cli publish
      heroku pipelines:promote -a staging
      rsync -h -e 'ssh -n' dist/ web:/srv --new-option x
      rsync -a dist/ "$DEST"
      sshpass -e scp -r dist web:
      gsutil cp -n dist/index.html gs://site
      rclone sync dist r2:site
      az storage blob upload-batch -s dist -d web
      lftp ftp://web -e 'mirror -R dist /srv ; quit'
    `),
  });
});

Deno.test("previews, dry runs, downloads and a tool's name as data pass", async () => {
  const world = await fresh();
  await world.assertAllows(lines(`
    vercel --token "$TOKEN" --yes
    vercel --prod=false
    vercel --prod --skip-domain
    vercel --debug ls --prod
    vercel logs "$URL"
    vercel alias ls
    vercel --prod --help
    netlify deploy --alias prod -m --prod
    firebase deploy --except hosting,apphosting
    firebase deploy --dry-run
    wrangler deploy --dry-run
    wrangler secret put KEY
    kamal deploy -d staging
    surge list
    surge site.example revs
    ghp-import -n dist
    hexo generate
    hugo --minify $HUGO_FLAGS
    deno run -A main.ts --prod
    swa deploy --env production -dr
    curl https://api.netlify.com/api/v1/sites
    rsync -a web:/srv/ dist/
    rsync -a dist/ /tmp/a:b --chown www:www
    rsync -a dist/ "$TMPDIR/copy"
    scp ../other/notes.txt web:
    aws s3 cp s3://site/index.html .
    gsutil rsync -n dist gs://site
    pnpm add -D gh-pages surge
    pip install ghp-import mkdocs
    mkdir surge vercel
    git checkout gh-pages
    echo vercel --prod
  `));
});

Deno.test("a deploy is a site's by where it runs or what it names, and nothing else is gated", async () => {
  const world = await fresh();
  await world.home.run([
    "git",
    "clone",
    "-q",
    (await world.site.git("remote", "get-url", "origin")).trim(),
    "copy",
  ], {
    cwd: world.home.dir,
  });
  await Repo.create(world.home, "site/public");
  await world.assertBlocks({
    [UNAPPROVED]: [
      ...["wt", "link", "copy", "site/content", "site/public"].map((cwd) => ["fly deploy", cwd]),
      ...lines(`
        vercel --cwd ../site --prod
        vercel ../link/dist --prod
        netlify deploy --prod --dir ~/site/unbuilt
        mkdocs gh-deploy -f ../wt/mkdocs.yml
        hugo -s ../site deploy
        pnpm --dir ../site exec firebase deploy
        scp ../site/dist/index.html web:
        rsync -a ../link/dist/* web:/srv
      `).map((command) => [command, "other"]),
    ],
    "not known until it runs": [['cd "$DIR" && vercel --prod', "out"], 'cd "$DIR" && scp a web:'],
    "mentions a publish": ["vercel --prod '"],
    "follows, or is wrapped in": ["make deploy && firebase deploy", "echo a | xargs vercel --prod"],
    "has an expansion": ['vercel --prod --token "$(cat token)"'],
  });
  const elsewhere = ["vercel --prod", "wrangler deploy", "rsync -a . web:/srv", "vercel --prod '"];
  await world.assertAllows([
    ...["other", "out"].flatMap((cwd) => elsewhere.map((command) => [command, cwd])),
    ['cd "$DIR" && scp a web:', "other"],
    "cd ../other && fly deploy",
  ]);
  world.configure({ auto_deploy_repos: ["~/site/content"] });
  await world.assertBlocks({ [UNAPPROVED]: ["fly deploy", ["fly deploy", "site/content/posts"]] });
  await world.assertAllows([["fly deploy", "site/dist"]]);
  world.home.write(SITES, "{");
  assertBlocked(await world.judge("fly deploy"), "may publish");
});

Deno.test("the printed command keeps the launcher and the variables, and one approval covers it once", async () => {
  const world = await fresh();
  for (
    const [command, plain = command] of [
      ['pnpm dlx vercel@latest --prod --token "$TOKEN"', 'pnpm dlx vercel@latest --prod --token "${TOKEN}"'],
      ["GIT_USER=dana npx docusaurus deploy"],
      ["uv run python3 -m mkdocs gh-deploy -m 'A post'"],
      ["scp -r dist/* web:/srv"],
      ["npx surge"],
    ]
  ) {
    world.forgetPublishes();
    const printed = printedCommands(await world.judge(`npm run build && ${command}`));
    assert.deepEqual(printed, [`cd ${world.site.dir} && ${plain}`]);
    await world.approve();
    assertAllowed(await world.judge(printed[0], "out"), command);
    assertBlocked(await world.judge(command), "rapid redeploy");
  }
});

Deno.test("a deploy is held to the dates on disk, and to the approved folder", async () => {
  const world = await fresh();
  await world.approve("site", "--artifact", world.home.path("site/dist"));
  assertBlocked(await world.judge("netlify deploy --prod -d content"), "is for the files in");
  assertAllowed(await world.judge("rsync -a dist/ web:/srv"));
  world.site.write({ [POST]: post("2099-01-01") });
  assertBlocked(await world.judge("firebase deploy"), "2099");
});

Deno.test("no block repeats a secret", async () => {
  const world = await fresh();
  world.configure({ gate_workers: true });
  for (
    const command of lines(`
      vercel --prod --token s3cret
      vercel --prod -ts3cret -e KEY=s3cret
      cd "$DIR" && vercel --prod --token=s3cret
      T=s3cret; netlify deploy --prod --auth "$T"
      FIREBASE_TOKEN=s3cret firebase deploy
      env GIT_PASS=s3cret docusaurus deploy
      swa deploy --env production -d s3cret
      gh-pages -d dist -r https://x:s3cret@host.example/a.git
      sshpass -p s3cret rsync -a dist/ web:
      curl -X POST https://api.netlify.com/build_hooks/s3cret
      azcopy sync dist 'https://a.example/web?sig=s3cret'
      wrangler deploy --var KEY:s3cret
    `)
  ) {
    const { code, all } = await world.judge(command);
    assert.deepEqual([code, all.includes("s3cret")], [2, false], all);
  }
});

Deno.test("gate_workers keeps every change to a Worker for the owner, in any folder", async () => {
  const world = await fresh();
  world.configure({ gate_workers: true });
  const changes = ["rollback", "secret put KEY", "delete", "--profile a d1 migrations apply db --remote"];
  await world.assertBlocks({
    gate_workers: ["site", "out"].flatMap((cwd) => changes.map((verb) => [`wrangler ${verb}`, cwd])),
  });
  await world.assertAllows([
    "wrangler secret list",
    "wrangler d1 migrations apply db",
    "wrangler delete --dry-run",
  ]);
});

Deno.test("publish_commands gates what starts with those words, in that site", async () => {
  const world = await fresh();
  const publish_commands = [
    "rake send",
    "./scripts/up.sh",
    "python3 send.py --live",
    "npm run out",
    "git push",
  ];
  world.configure({ auto_deploy_repos: ["~/site", "~/other"], sites: { "~/site": { publish_commands } } });
  world.site.write({
    "scripts/up.sh": "git push -f origin HEAD:pages\nrsync -a dist/ web:\n",
    "package.json": { scripts: { out: "git -C ../other push" } },
  });
  await world.assertBlocks({
    [UNAPPROVED]: [
      ...lines(`
        rake send now
        rake --trace send
        timeout 60 bundle exec rake send
        bash scripts/up.sh
        cd scripts && ./up.sh
        uv run python ./send.py --live
      `),
      ["rake send", "wt"],
      ["~/site/scripts/up.sh", "out"],
      ["rake -C ../site send", "out"],
    ],
    "is wrapped in": ["sh -c 'rake send'"],
    "one of several publishes": ["pnpm out"],
    'uses "--no-verify"': ["git push --no-verify"],
  });
  await world.assertAllows([
    ...["rake sending", "rake test send", "python3 send.py", "echo rake send", "chmod +x scripts/up.sh"],
    ...["git checkout -- scripts/up.sh", "bash -n scripts/up.sh", "./up.sh"],
    ["rake send", "other"],
  ]);
  await world.approve();
  assertAllowed(await world.judge("./scripts/up.sh"));
  assertBlocked(await world.judge("rake send"), "rapid redeploy");
});

Deno.test("an entry of publish_commands that could gate nothing is reported", async () => {
  const world = await fresh();
  for (const entry of ["", "make && ./up", "A=1 ./up"]) {
    world.configure({ sites: { "~/site": { publish_commands: [entry] } } });
    assertBlocked(await world.judge("git push"), "the first words of one command");
  }
  world.configure({ sites: { "~/site": { publish_commands: ["git tag"] } } });
  assertBlocked(await world.judge("git tag v1"), "a listed publish command");
});

Deno.test("a tool's name as an option's value, and the tools' everyday commands, pass", async () => {
  const world = await fresh();
  await world.assertAllows(lines(`
    gh pr create --base gh-pages -d --title Notes
    linkcheck -b gh-pages -d dist
    npx sst deploy --stage dev
    npx ng build
    npm install -D angular-cli-ghpages --save-exact
    curl -O ftp://web.example/file
    curl -T /etc/hostname ftp://web.example/`));
});
