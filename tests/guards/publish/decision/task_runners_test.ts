import { assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds } from "../world.ts";
import { RECIPES } from "./recipes.ts";

const fresh = freshWorlds();
const GATED = "no approval";

for (const [runner, { files, pushes, passes }] of Object.entries(RECIPES)) {
  Deno.test(`${runner}: a push is found wherever a call reaches it, and nowhere else`, async () => {
    const world = await fresh();
    world.site.write(files);
    world.other.write(files);
    await world.assertBlocks({ "a push that would publish": pushes });
    await world.assertAllows([...passes, [pushes[0], "other"]]);
  });
}

Deno.test("a runner's file is found from another folder, through a link, and as editors save it", async () => {
  const world = await fresh();
  const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  world.site.write({
    Makefile: saved("out: build\n\tgit \\\n\t  push\nbuild:\n\thugo\n"),
    Justfile: saved("out:\n\tgit push\n"),
    "Taskfile.yaml": saved("tasks:\n  out: git push\n"),
    "deno.jsonc": saved('{\n// Tasks\n"tasks": {"out": "git push",}}\n'),
  });
  await world.assertBlocks({
    [GATED]: [
      ...["make", "just", "task out", "deno task out"].map((command) => [command, "link"]),
      ...["just", "task out", "deno task out"].map((command) => [command, "site/content"]),
      ...[
        "make -C ../site",
        "make --directory={SITE}/content -C .. out",
        "just ../site/out",
        "just -f {SITE}/Justfile out",
        "task -d ../site out",
        "task out --taskfile {SITE}/Taskfile.yaml",
        "deno task --cwd ../site out",
        "deno task -c ../site/deno.jsonc out",
      ].map((command) => [command, "out"]),
    ],
    "a push that would publish": [
      "printf 'a:\\n\\tgit push\\n' | make -f -",
      "printf 'a:\\n\\tgit push\\n' > new.mk && make -f new.mk",
      "printf 'more:\\n\\tgit push\\n' >> Makefile; make more",
      ['make -C "$DIR" out', "out"],
    ],
  });
  await world.assertAllows([["make", "site/content"], "task add Buy milk"]);
});

Deno.test("a recipe that cannot be worked out is blocked if it mentions a publish", async () => {
  const world = await fresh();
  world.site.write({
    Makefile: "SEND_live = git push\nodd:\n\t$(wordlist 1,2,git push now)\nnamed:\n\t$(SEND_$(WHERE))\n" +
      "quiet:\n\t$(wordlist 1,2,git status now)\n",
    justfile:
      "py:\n  #!/usr/bin/env python3\n  os.system('git push')\nfine:\n  #!/usr/bin/env python3\n  print(1)\n",
    "Taskfile.yml": "tasks:\n  a: [git push\n",
    "deno.json": '{"tasks": {"a": "git push"',
  });
  await world.assertBlocks({
    "mentions a publish": ["make odd", "make named", "just py", "task a", "deno task a"],
  });
  await world.assertAllows(["make quiet", "just fine"]);
});

Deno.test("recipes that loop are read once, and those that multiply are refused by the limit's name", async () => {
  const world = await fresh();
  const levels = (line) => Array.from({ length: 40 }, (_, n) => line(n, n + 1)).join("\n");
  world.site.write({
    Makefile: `A = $(A)\na: b\n\t$(A)\n\t$(MAKE) a\nb: a\n${levels((n, m) => `t${n} u${n}: t${m} u${m}`)}\n` +
      `${levels((n) => `ifdef X${n}\nOPTS += -${n}\nendif`)}\nopts:\n\thugo $(OPTS)\nt40:\n\tgit push\n`,
    "bomb.mk": `${levels((n, m) => `V${n} = $(V${m})$(V${m})`)}\nV40 = ${
      "x".repeat(9000)
    }\na:\n\techo $(V0)\n`,
    "self.mk": "include self.mk\n",
    "big.mk": "#".repeat(1024 * 1024 + 1),
    justfile: `v0 := "${"x".repeat(9000)}"\n${levels((n, m) => `v${m} := v${n} + v${n}`)}\na:\n  echo\n`,
    "Taskfile.yml": "includes: {me: .}\ntasks:\n  a: {deps: [b]}\n  b: {deps: [a]}\n",
  });
  await world.assertAllows(["make a", "make opts", "task a"]);
  await world.assertBlocks({ [GATED]: ["make u0"], "limit of 32 MiB": ["make -f bomb.mk", "just a"] });
  assertBlocked(await world.judge("make -f self.mk"), "limit of 64 levels");
  assertBlocked(await world.judge("make -f big.mk"), "limit of 1 MiB");
});
