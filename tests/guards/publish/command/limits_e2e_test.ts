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
  assertBlocked(
    await world.judge("for a in {0,1}{0,1}{0,1}{0,1}{0,1}{0,1}; do ".repeat(5) + "x; " + "done; ".repeat(5)),
    "steps",
  );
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
