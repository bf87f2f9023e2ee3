import assert from "node:assert/strict";
import { startingWithNone } from "../../../screening/hook/matchers.ts";
import { seeded } from "../../support/random.ts";

Deno.test("the matcher that leaves servers out matches every other name", () => {
  const { below, pick } = seeded(5);
  const word = () => Array.from({ length: 1 + below(4) }, () => pick([..."ab_-."])).join("");
  for (let round = 0; round < 500; round++) {
    const [prefixes, name] = [Array.from({ length: below(4) }, word), word()];
    assert.equal(
      new RegExp(`^${startingWithNone(prefixes)}`).test(name),
      !prefixes.some((prefix) => name.startsWith(prefix)),
      `${prefixes} ${name}`,
    );
  }
});
