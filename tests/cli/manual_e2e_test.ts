import assert from "node:assert/strict";
import { PROGRAMS } from "../../cli/lib/programs.ts";
import { VERSION } from "../../core/lib/version.ts";
import { World } from "../screening/world.ts";
import { blocksIn } from "../support/checkout.ts";
import { FORM, Home, ROOT } from "../support/home.ts";
import { StandIn } from "../support/provider.ts";

const PAGES = ["README.md", ...[...Deno.readDirSync(`${ROOT}/docs`)].map(({ name }) => `docs/${name}`)];

Deno.test("every command and program has help with an example, and the manual uses only options that they have", async () => {
  using home = new Home();
  const { stdout } = await home.succeed(["--help"]);
  const helps = new Map();
  for (const [, name] of stdout.matchAll(/^ {2}([a-z]+) /gm)) {
    helps.set(name, (await home.succeed([name, "--help"])).stdout);
  }
  assert.ok(helps.size >= 14);
  await home.succeed(["build", "--all", "--form", FORM]);
  for (const { name } of PROGRAMS) {
    const [help, version] = await Promise.all(
      ["--help", "--version"].map((flag) => home.run([home.path(`dist/${name}`), flag])),
    );
    assert.equal(version.all, `${name} ${VERSION}\n`);
    assert.match(help.stdout, /\nExamples?:\n/, name);
  }
  for (const [name, help] of helps) assert.ok(/\nExamples?:\n/.test(help) && !help.includes("\x1b"), name);
  assert.match((await home.gatehouse(["docter"])).stderr, /Did you mean "doctor"/);

  const lines = PAGES.flatMap((page) => blocksIn(page, "sh")).flatMap((
    block,
  ) => [...block.matchAll(/(?<!-n )(?:gatehouse|deno task) (?!test|bench)([a-z]+)([^\n#&|]*)/g)]);
  assert.ok(lines.length > 25);
  for (const [line, name, rest] of lines.filter(([line]) => !line.includes("--project"))) {
    assert.ok(helps.has(name), line);
    for (const option of rest.replace(/'.*'/, "").match(/--[a-z-]+/g) ?? []) {
      assert.ok(helps.get(name).includes(option), line);
    }
  }
});

Deno.test("a program outside the checkout runs the manual's and the library's examples, and screens a message", async () => {
  using home = new Home();
  using provider = new StandIn();
  new World(home, provider);
  const [config] = blocksIn("docs/library.md", "json");
  home.write("app/deno.json", config.replace("../gatehouse", ROOT));
  // With our own locked versions it needs no registry.
  const { workspace, ...lock } = JSON.parse(Deno.readTextFileSync(`${ROOT}/deno.lock`));
  home.write("app/deno.lock", {
    ...lock,
    workspace: { links: { [`jsr:@gatehouse/gatehouse@${VERSION}`]: workspace } },
  });
  const comments =
    (await home.run(["grep", "-rh", "^ \\*", `${ROOT}/core`, `${ROOT}/guards`, `${ROOT}/screening`])).stdout
      .replace(/^ \* ?/gm, "");
  const examples = [
    ...PAGES.flatMap((page) => blocksIn(page, "ts")),
    ...[...comments.matchAll(/```ts\n([^]*?)```/g)].map(([, code]) => code),
  ];
  assert.ok(examples.length >= 7);
  for (const example of examples) {
    const { code, all } = await home.deno([
      "run",
      "--quiet",
      "--cached-only",
      "-A",
      home.write("app/main.ts", example),
    ], {
      cwd: home.path("app"),
    });
    assert.deepEqual([code, all.includes("Assertion failed")], [0, false], example + all);
  }
  assert.ok(provider.texts.includes("Could you summarise the minutes?"));
});
