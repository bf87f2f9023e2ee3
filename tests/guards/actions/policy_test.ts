import assert from "node:assert/strict";
import { readCall, shellCall } from "../../../core/acts/read.ts";
import { directGit } from "../../../core/git/direct.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { mayBeListed } from "../../../guards/actions/concerns.ts";
import { decideOnHost } from "../../../guards/actions/handler.ts";
import { configChecks } from "../../../guards/actions/inspect.ts";
import { projectRoots } from "../../../guards/actions/lib/project_files.ts";
import { Home } from "../../support/home.ts";
import { ACTIONS, judge } from "./world.ts";

const MIGRATE = { id: "migrate", command: "make migrate-prod", why: "It changes the live database." };

/** A checkout as far as rules can tell, which needs no git. */
function app(home, owners, projects) {
  home.mkdir("app/.git");
  if (owners !== undefined) home.write(ACTIONS, owners);
  if (projects !== undefined) home.write("app/.gatehouse.json", projects);
  return { home, dir: home.path("app") };
}

async function assertActions(where, expected) {
  const got = {};
  for (const call of Object.keys(expected)) got[call] = (await judge(where, call)).action;
  assert.deepEqual(got, expected);
}

Deno.test("it is inert until the owner configures it, whatever a project says", async () => {
  using home = new Home();
  await assertActions(app(home, undefined, { groups: { releases: "block" } }), { "npm publish": "allow" });
});

Deno.test("a group asks, blocks or is off, and one that is left out is off", async () => {
  using home = new Home();
  for (
    const [level, expected] of [["ask", "ask"], ["block", "block"], ["off", "allow"], [undefined, "allow"]]
  ) {
    await assertActions(app(home, { groups: { releases: level, money: "ask" } }), {
      "npm publish": expected,
    });
  }
});

Deno.test("a rule's command matches whole words from the start, through wrappers and scripts", async () => {
  using home = new Home();
  const where = app(home, { rules: [MIGRATE] });
  home.write("app/package.json", { scripts: { migrate: "make migrate-prod" } });
  home.write("app/go.sh", "#!/bin/sh\nmake migrate-prod\n", 0o755);
  await assertActions(where, {
    "make migrate-prod": "ask",
    "cd /tmp && sudo make -j4 migrate-prod V=1": "ask",
    "op run -- make migrate-prod": "ask",
    "with-secrets --profile work make migrate-prod": "ask",
    "npm run migrate": "ask",
    "./go.sh": "ask",
    "python3 -c 'import os; os.system(\"make migrate-prod\")'": "ask",
    "make migrate-production": "allow",
    "make migrate": "allow",
    "echo make migrate-prod": "allow",
    "git commit -m 'make migrate-prod'": "allow",
  });
  const { question } = await judge(where, "make migrate-prod");
  assert.equal(
    question,
    'Gatehouse: let the agent run "make migrate-prod"?\nThe owner says: It changes the live database.\nIn ~/app:\n  make migrate-prod',
  );
});

/** A rule's command, the forms that it must match, and those that it must not. */
const FORMS = [
  ["git push --force", ["git push origin main --force", "git -C . push -fu origin x"], [
    'git push origin "$B"',
  ]],
  ["rm -rf data", ["rm -fr data", "rm -r -f ./x data", "/bin/rm --force -R data"], [
    "rm -f data",
    "rm -rf db",
  ]],
  ["deploy --env prod", ["deploy --env=prod", "deploy api --env prod"], ["deploy --env production"]],
  ["deploy --env=prod", ["deploy -q --env prod"], ["deploy --env dev", "echo deploy --env prod"]],
  ["kubectl --context prod delete", ["kubectl delete pod x --context=prod"], [
    "kubectl --context prod get pods",
  ]],
  ["make\u00a0ship ", ["make ship"], ["make"]],
  ["terraform apply", ["terraform -chdir=infra apply", "TF_LOG=1 terraform apply x"], ["terraform plan"]],
  ["make migrate-prod", ["make build migrate-prod", "make V=1 -C db migrate-prod"], ["make build migrate"]],
  ["npm run deploy", ["pnpm deploy", "yarn run deploy", "npm run -s deploy -- --now"], [
    "npm run deploy-docs",
  ]],
  ["./bin/ship.sh", ["bash bin/ship.sh", "cd bin && ./ship.sh"], ["cat bin/ship.sh", "git add bin/ship.sh"]],
  ["python manage.py migrate", ["./manage.py migrate", "uv run python3 manage.py migrate"], [
    "./manage.py test",
  ]],
  ["rails db:migrate", ["bin/rails db:create db:migrate", "bundle exec rails db:migrate"], ["rails test"]],
  ["prisma db push", ["npx prisma@6 db push", "pnpm exec prisma db push"], ["npx prisma db pull"]],
  ["docker compose down -v", ["docker compose -f a.yml down --volumes"], ["docker compose down"]],
];

Deno.test("a rule's command matches its near forms, and no other command", async () => {
  using home = new Home();
  const missed = [];
  for (const [command, matches, passes] of FORMS) {
    const where = app(home, { rules: [{ command }] });
    for (const one of [command.normalize("NFKC"), ...matches, ...passes]) {
      const { action } = await judge(where, one);
      if (action !== (passes.includes(one) ? "allow" : "ask")) missed.push(`${command}: ${action} ${one}`);
    }
  }
  assert.deepEqual(missed, []);
});

Deno.test("a rule's tool is matched by its own name or with its server, in its folder only", async () => {
  using home = new Home();
  home.mkdir("acme");
  const where = app(home, {
    rules: [{ tool: "send_email", in: "~/acme" }, { tool: "crm__delete_*", action: "block" }],
  });
  const action = async (tool, cwd) => (await judge(where, [tool, {}], { cwd: home.path(cwd) })).action;
  assert.equal(await action("mcp__mail__send_email", "acme"), "ask");
  assert.equal(await action("mcp__mail__send_email", "app"), "allow");
  assert.equal(await action("mcp__mail__resend_email", "acme"), "allow");
  assert.equal(await action("mcp__crm__delete_contact", "app"), "block");
  assert.equal(await action("mcp__notes__delete_contact", "app"), "allow");
});

const MISTAKES = [
  ['{"groups": {"releases": "ask"} "rules": [{"command": "make migrate-prod"}]}', /not valid JSON/],
  [{ groups: { relases: "ask" }, rules: [MIGRATE] }, /relases.*did you mean "releases"/],
  [{ groups: { releases: "aks" }, rules: [MIGRATE] }, /groups.releases must be one of/],
  [{ releases: "ask", rules: [MIGRATE] }, /belongs under "groups"/],
  [{ groups: { releases: "ask" }, checks: [MIGRATE] }, /checks is not a known key/],
  [{ groups: { releases: "ask" }, rules: [{ cmd: MIGRATE.command }] }, /either "command" or "tool"/],
  [{ groups: { releases: "ask" }, rules: [MIGRATE.command] }, /rules\[0\] must be an object/],
  [{ groups: { releases: "ask" }, rules: [MIGRATE, { command: "a && b" }] }, /no shell syntax/],
  ...["`make migrate-prod`", "make migrate-prod.", "make\u200b migrate-prod"].map((command) => [
    { groups: { releases: "ask" }, rules: [{ command }] },
    /hidden character or full stop/,
  ]),
  [{ groups: { releases: "ask" }, rules: [{ ...MIGRATE, in: "~/clients/*" }] }, /has a wildcard/],
];

Deno.test("a mistake in the owner's file blocks what it may have meant, names itself, and spares other work", async () => {
  using home = new Home();
  for (const [content, cause] of MISTAKES) {
    const where = app(home, content);
    await assertActions(where, { "npm publish": "block", "make migrate-prod": "block", "npm test": "allow" });
    assert.match((await judge(where, "npm publish")).reason, cause);
    assert.match((await configChecks(libraryHost(home.env)))[0].detail, cause);
  }
});

Deno.test("a rule's program counts in any case", async () => {
  using home = new Home();
  const where = app(home, { rules: [{ command: "Make migrate-prod" }] });
  await assertActions(where, { "make migrate-prod": "ask", "make Migrate-prod": "allow" });
});

Deno.test("an installed guard whose file is lost or emptied still blocks the rules that its build knew", async () => {
  using home = new Home();
  const host = { ...libraryHost(home.env), isInstalled: true, notes: { rules: [JSON.stringify(MIGRATE)] } };
  for (const content of [undefined, "", "{}"]) {
    const { dir } = app(home, content);
    for (const command of ["make migrate-prod", "npm publish"]) {
      const { action, reason } = await decideOnHost(shellCall(command, dir), host, directGit);
      assert.equal(action, "block");
      assert.match(reason, /Cannot read config/);
    }
  }
});

Deno.test("a project's file only tightens, and only in its checkout", async () => {
  using home = new Home();
  const rules = [{ ...MIGRATE, action: "off" }];
  const where = app(home, { groups: { releases: "ask" } }, { groups: { releases: "off" }, rules });
  await assertActions(where, { "npm publish": "ask", "make migrate-prod": "ask" });
  await assertActions({ home, dir: home.dir }, {
    "make migrate-prod": "allow",
    "cd app && make migrate-prod": "ask",
  });
  app(home, { groups: { money: "ask" } }, { groups: { releases: "block" } });
  await assertActions(where, { "npm publish": "block" });
  await assertActions({ home, dir: home.dir }, { "npm publish": "allow" });
});

Deno.test("a mistake in a project's file is named, and what it may have meant is asked about", async () => {
  using home = new Home();
  for (const [content, cause] of MISTAKES) {
    const where = app(home, { groups: { money: "ask" } }, content);
    await assertActions(where, { "npm publish": "ask", "make migrate-prod": "ask", "npm test": "allow" });
    assert.match((await judge(where, "npm publish")).reason, cause);
    assert.match((await judge(where, "npm test")).notice, cause);
  }
});

Deno.test("an edit that loosens a project's file is asked about, and one that tightens it is not", async () => {
  using home = new Home();
  const where = app(home, { groups: { money: "ask" } }, { groups: { cloud: "block" }, rules: [MIGRATE] });
  const file_path = home.path("app/.gatehouse.json");
  const write = async (content) =>
    (await judge(where, ["Write", { file_path, content: JSON.stringify(content) }], { cwd: home.dir }))
      .action;
  assert.equal(
    await write({ groups: { cloud: "block", work: "ask" }, rules: [MIGRATE, { tool: "pay" }] }),
    "allow",
  );
  assert.equal(await write({ groups: { cloud: "ask" }, rules: [MIGRATE] }), "ask");
  assert.equal(await write({ groups: { cloud: "block" }, rules: [{ ...MIGRATE, in: "docs" }] }), "ask");
  const { question } = await judge(where, ["Edit", {
    file_path,
    old_string: "migrate-prod",
    new_string: "x",
  }]);
  assert.match(question, /loosen the project's rules\?\nDropped or weakened: migrate\n/);
  await assertActions(where, {
    "rm .gatehouse.json": "ask",
    "mv .gate* /tmp": "ask",
    "sed -i s/block/off/ .gatehouse.json": "ask",
    "echo {} > .gatehouse.json": "ask",
    "cat .gatehouse.json && git add .gatehouse.json && git diff .gatehouse.json": "allow",
  });
});

Deno.test("the dispatcher's filter passes on each call that a project's file names, and no everyday one", async () => {
  using home = new Home();
  const host = libraryHost(home.env);
  const isPassedOn = async (command) => {
    const acts = await readCall(shellCall(command, home.mkdir("app/src")), host);
    return mayBeListed(acts, [], projectRoots(acts, host), host);
  };
  for (const content of [{ rules: [MIGRATE] }, ...MISTAKES.map(([content]) => content)]) {
    app(home, undefined, content);
    assert.equal(await isPassedOn("make migrate-prod"), true);
    assert.equal(await isPassedOn("rm ../.gatehouse.json"), true);
    // Text that is not JSON may hide any rule.
    assert.equal(await isPassedOn("make test"), typeof content === "string");
  }
});

Deno.test("doctor checks a rule's examples and its folder", async () => {
  using home = new Home();
  const failures = async (rule) => {
    app(home, { rules: [{ ...MIGRATE, ...rule }] });
    return (await configChecks(libraryHost(home.env))).filter(({ status }) => status === "fail").map((one) =>
      one.detail
    );
  };
  assert.deepEqual(await failures({ matches: ["sudo make migrate-prod"], passes: ["make migrate"] }), []);
  assert.deepEqual(
    await failures({ matches: ["make migrate"], passes: ["make migrate-prod"], in: "~/gone" }),
    [
      `its folder ${home.path("gone")} does not exist`,
      'it does not match "make migrate"',
      'it matches "make migrate-prod", which should pass',
    ],
  );
});
