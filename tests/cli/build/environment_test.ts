import assert from "node:assert/strict";
import { BEFORE_BINARY, clearInScript } from "../../../cli/build/environment.ts";
import { Home } from "../../support/home.ts";

const CLEARED = [
  "DENO_INTERNAL_CHILD_ENTRYPOINT",
  "DENO_NEXT_2",
  "NODE_CHANNEL_FD",
  "NODE_OPTIONS",
  "OTEL_DENO",
];
const KEPT = {
  DENO_CERT: "/a b.pem",
  DENO_TLS_CA_STORE: "system",
  KEY: "one\nDENO_a-b=1\nDENO_*=2 DENO_CERT=3 '$(touch x)",
  PATH: "/nowhere",
};

Deno.test("a binary's entry clears the same variables as a script's launcher, and no others", async () => {
  using home = new Home();
  const env = { ...Object.fromEntries(CLEARED.map((name) => [name, "x\ny"])), ...KEPT };
  for (const shell of ["/bin/sh", "/bin/bash"]) {
    for (const before of [BEFORE_BINARY, `${clearInScript()}\n`]) {
      const { stdout, stderr } = await home.run([shell, "-c", `${before}/usr/bin/env -0`], { env });
      const left = Object.fromEntries(stdout.split("\0").map((line) => line.split(/=(.*)/s)));
      assert.deepEqual([stderr, CLEARED.filter((name) => name in left)], ["", []]);
      assert.deepEqual(left, { ...left, ...KEPT });
    }
  }
});
