import assert from "node:assert/strict";
import { Home } from "../../support/home.ts";
import { toldOf, without } from "./services.ts";
import { misjudged } from "./verdicts.ts";
import { APPS, makeApp, missedCases } from "./world.ts";

Deno.test("releases: each case gets its label", async () =>
  assert.deepEqual(await missedCases("releases"), []));

Deno.test("releases: other tools and spellings are asked about", async () => {
  assert.deepEqual(
    await without(
      "ask",
      `
    pnpm --filter app publish
    npm -w app publish
    yarn workspaces foreach -A npm publish
    bun publish
    uvx twine upload dist/*
    ./gradlew publishAllPublicationsToMavenCentralRepository
    podman push localhost/app docker://quay.io/dana/app
    docker buildx build --push -t localhost:5000/a -t dana/a .
    docker push localhost.example.com/app
    docker image push --all-tags dana/app
    gh api repos/dana/app/releases -f tag_name=v2
    curl -X DELETE https://api.github.com/repos/dana/app/releases/1`,
      ["mcp__github__create_release", { tag_name: "v2" }],
      ["mcp__npm__publish", {}],
      ["mcp__docker__push_image", { image: "dana/app" }],
    ),
    [],
  );
});

Deno.test("releases: near misses pass", async () => {
  assert.deepEqual(
    await without(
      "allow",
      `
    pnpm -r run publish
    npm install -D semantic-release np
    pip install twine
    which goreleaser
    man np
    command -v release-it
    go install github.com/goreleaser/goreleaser/v2@latest
    cargo build --release
    docker run --rm alpine echo push
    gh api repos/dana/app/releases -f tag_name=v2 -F draft=true
    gh api repos/dana/app/releases`,
      ["mcp__github__get_latest_release", {}],
      ["mcp__github__create_release", { draft: true }],
    ),
    [],
  );
});

Deno.test("releases: the question names the package", async () => {
  assert.match(await toldOf("npm publish --tag next"), /Package: app 1\.0\.0\\nTag: next\\nRegistry: /);
  assert.match(await toldOf("npm version patch && npm publish"), /1\.0\.0, before this line changes/);
  assert.doesNotMatch(await toldOf("pnpm -r publish"), /Package: app/);
  const app = await APPS.clean();
  app.home.write("crate/Cargo.toml", '[package]\nname = "oar"\nversion = "0.2.0"\n');
  assert.match(await toldOf("cd ../crate && cargo publish"), /Package: oar 0\.2\.0\\nRegistry: crates\.io/);
});

Deno.test("releases: a project that publishes to this machine passes, unless something overrides that", async () => {
  using home = new Home();
  const app = await makeApp(home);
  const check = async (files, action, commands = "npm publish") => {
    app.write(files);
    assert.deepEqual(await misjudged(action, commands, app), []);
  };
  const manifest = (name, publishConfig) => ({ "package.json": JSON.stringify({ name, publishConfig }) });
  await check({ ".npmrc": "registry = http://localhost:4873/\r\n" }, "allow", "npm run build && npm publish");
  const overridden = `npm publish --registry https://registry.example.com
    rm .npmrc && npm publish
    git switch main && npm publish
    npm publish --workspaces
    yarn npm publish`;
  await check({}, "ask", overridden);
  await check(manifest("@dana/app"), "ask");
  await check(manifest("app", { registry: "https://registry.example.com" }), "ask");
  await check({ ".npmrc": "", ...manifest("app", { registry: "http://127.0.0.1:4873" }) }, "allow");
});
