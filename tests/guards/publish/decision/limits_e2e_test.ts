import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { builtWorlds } from "../world.ts";

const fresh = builtWorlds();
const steps = (count, step, separator = "\n") =>
  Array.from({ length: count }, (_, n) => step(n)).join(separator);

Deno.test("large commands are read, and those past a limit are refused by it", async () => {
  const world = await fresh();
  const heredoc = (size) =>
    `cat > notes.md <<'EOF'\n${"Then git push, it's $(easy).\n".repeat(size / 29)}EOF\n`;
  assertAllowed(await world.judge(heredoc(1e6)));
  assertBlocked(await world.judge(heredoc(1e6) + "git push"), "would publish");
  assertBlocked(await world.judge(heredoc(3e6)), "2 MiB");
  const nested = (depth) => `${"echo $(".repeat(depth)}true${")".repeat(depth)}`;
  assertAllowed(await world.judge(nested(20)));
  for (const command of [nested(5000), "( ".repeat(50_000), `${"eval ".repeat(500)}x`]) {
    assertBlocked(await world.judge(command), "64 levels");
  }
  assertAllowed(
    await world.judge("for a in {0,1}{0,1}{0,1}{0,1}{0,1}{0,1}; do ".repeat(5) + "x; " + "done; ".repeat(5)),
  );
  assertBlocked(await world.judge(":\n".repeat(100_001)), "steps");
});

Deno.test("a long line of directory changes is read to its end", async () => {
  const world = await fresh();
  const moves = steps(40, (n) => `cd d${n}; make; cd ..`);
  assertAllowed(await world.judge(moves));
  assertBlocked(await world.judge(`${moves}\ngit push`), "may publish");
  assertBlocked(
    await world.judge(`${steps(400, (n) => `rm -rf a${n}; cd a${n}x`)}\ngit push`),
    "may publish",
  );
});

// Each is large enough that work which grew with the square of its size would pass the guard's deadline.
Deno.test("many words, commands or pushes are read to the end", async () => {
  const world = await fresh();
  await world.assertBlocks({
    "has several commands": [
      `tool ${"approve ".repeat(150_000)}; git push`,
      `${steps(20_000, (n) => `git add f${n}`)}\ngit push`,
      `touch ${"/.git".repeat(300_000)}/x; git push`,
    ],
    "no approval": [`git push ${"| cat ".repeat(50_000)}`],
    "one of several publishes": [steps(500, () => "git push", " && ")],
    "sets git's": [`git -c a.${"b".repeat(1e6)}.c=1 push`],
  });
  assertAllowed(await world.judge(steps(900, () => "git push"), "other"));
});

Deno.test("past each of the guard's own limits, the block names it", async () => {
  const world = await fresh();
  await world.assertBlocks({
    "pushes and deploys than the limit of 1000": [steps(50_000, () => "git push")],
    "folders than the limit of 500": [steps(5000, (n) => `git -C d${n} ship`)],
    "paths than the limit of 64 MiB": [`cd ${"a/".repeat(2000)} && rm ${"f ".repeat(100_000)}`],
    "longer than the limit of 4096": [`git ${"-C a ".repeat(200_000)} push`, [
      `git push ${"a@".repeat(5e5)}`,
      "other",
    ]],
    "settings than the limit of 100": [`git ${"-c a.b=c ".repeat(101)} push`, [
      "GIT_CONFIG_COUNT=101 git push",
      "other",
    ]],
    "64 levels": [`yarn ${"workspace a ".repeat(20_000)} x`],
  });
});
