import assert from "node:assert/strict";
import { shellWord } from "../../../../core/lib/quote.ts";
import { spawn } from "../../../support/home.ts";
import { seeded } from "../../../support/random.ts";
import { freshWorlds } from "../world.ts";

const fresh = freshWorlds();
const ROUNDS = Number(Deno.env.get("GATEHOUSE_ROUNDS") ?? 150);

function grammar({ pick, chance }) {
  const folder = () =>
    pick([
      "{SITE}",
      "{OTHER}",
      "{OTHER}",
      "{OUT}",
      "{LINK}",
      "{WT}",
      "../site",
      "../other",
      "..",
      "content",
      "missing",
      '"$d"',
      "~/other",
    ]);
  const push = () => `${pick(["push", "push", "'push'", "up"])} -q origin HEAD:main`;
  const leaves = [
    () => `git ${push()}`,
    () => `git ${push()}`,
    () => `git -C ${folder()} ${push()}`,
    () =>
      `${
        pick(["env", "command", "nice", "timeout 9", "X=1", `env -C ${folder()}`, `GIT_DIR=${folder()}/.git`])
      } git ${push()}`,
    () => `echo ${folder()} | xargs -I@ git -C @ ${push()}`,
    () => `${pick(["cd", "cd", "pushd", "cd -P"])} ${folder()}`,
    () => `cd ${folder()}`,
    () => `d=${folder()}`,
    () =>
      pick([
        "popd",
        "cd -",
        "true",
        "false",
        "f",
        "git status -s",
        "echo git push",
        "$c",
        "export d",
        "return",
        "break",
      ]),
    () => `c=${shellWord(`git ${push()}`)}`,
  ];
  const command = (depth) => {
    if (depth === 0 || chance(15)) return pick(leaves)();
    const one = () => command(depth - 1);
    return pick([
      () => `${one()} ${pick(["&&", "&&", "||"])} ${one()}`,
      () => `{ ${one()}; ${one()}; }`,
      () => `{ ${one()}\n${one()}\n${one()}; }`,
      () => `{ ${one()}; } | { ${one()}; }`,
      () => `( ${one()} )`,
      () => `{ ! ${one()}; }`,
      () => `x=$( ${one()} )`,
      () => `if ${one()}; then ${one()}; else ${one()}; fi`,
      () => `for d in ${folder()} ${folder()}; do ${one()}; done`,
      () => `case ${pick(["a", "$d"])} in a) ${one()};; *) ${one()};; esac`,
      () => `{ f() { ${one().replace(/\bf\b/g, "true")}; }; ${one()}; f; }`,
      () => `${pick(["eval", "bash -c", "sh -c", "bash <<<", "echo"])} ${shellWord(one())}`,
      () => `{ ${pick(["bash", "cat"])} <<'E${depth}'\n${one()}\nE${depth}\n}`,
    ])();
  };
  return () => [`${command(2)}; ${command(2)}`, pick(["site", "other", "other", "out", "link", "wt"])];
}

Deno.test("no command that the guard allows pushes the site when bash runs it", async () => {
  const world = await fresh();
  const { home, site } = world;
  home.write(".gitconfig", "[alias]\n up = push\n");
  const before = await site.origin.head();
  const next = grammar(seeded(Number(Deno.env.get("GATEHOUSE_SEED") ?? 3)));
  const seen = { pushed: 0, allowed: 0, cautious: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    const [command, cwd] = next();
    const { code } = await world.judge(command, cwd);
    // Not through `home`, since no push changes a verdict and git need not be asked again.
    await spawn(["bash", "-c", world.fill(command)], { cwd: home.path(cwd), env: home.env });
    const pushed = home.read(`${site.origin.dir}/refs/heads/main`).trim() !== before;
    assert.ok(!pushed || code === 2, `allowed in ${cwd}:\n${command}`);
    seen[pushed ? "pushed" : code === 0 ? "allowed" : "cautious"]++;
    if (pushed) Deno.writeTextFileSync(`${site.origin.dir}/refs/heads/main`, `${before}\n`);
  }
  // Otherwise a grammar that never pushes, or a guard that always blocks, would pass.
  assert.ok(seen.pushed > ROUNDS / 5 && seen.allowed > ROUNDS / 5, JSON.stringify(seen));
});
