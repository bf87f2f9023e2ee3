import assert from "node:assert/strict";
import { shellLine } from "../../../core/lib/quote.ts";
import { spawn } from "../../support/home.ts";
import { seeded } from "../../support/random.ts";

Deno.test("any text reaches a real shell as the one word that it was", async () => {
  const random = seeded(2);
  const pieces = [..."'\"\\$`!*?~#;&|<>(){}[] \t\n=é-a", "$HOME", "${HOME}", "$&"];
  const words = Array.from(
    { length: 500 },
    () => Array.from({ length: random.below(6) }, () => random.pick(pieces)).join(""),
  );
  const line = shellLine(words);
  assert.doesNotMatch(line, /\$[\w{]/);
  for (const shell of ["/bin/sh", "/bin/bash"]) {
    const { stdout } = await spawn([shell, "-c", `printf '%s\\0' ${line}`]);
    assert.deepEqual(stdout.split("\0").slice(0, -1), words);
  }
});
