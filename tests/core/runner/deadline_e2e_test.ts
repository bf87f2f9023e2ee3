import assert from "node:assert/strict";
import { programBundle } from "../../../cli/build/bundle.ts";
import { writeBundle } from "../../../cli/build/files.ts";
import { entriesFor } from "../../../cli/settings/entries.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { shellWord } from "../../../core/lib/quote.ts";
import { NO_STAMP, stampArgument } from "../../../core/lib/stamp.ts";
import { readLog } from "../../../core/log/read.ts";
import { shared } from "../../support/home.ts";
import { assertBlocked } from "../../support/verdicts.ts";

const built = shared(async (home) => {
  writeBundle(home.path("code"), await programBundle("tests/core/runner/stuck_main.ts"));
  const grants = `--no-prompt --allow-env=HOME,ON_FAILURE --allow-read=${home.dir} --allow-write=${
    home.path("log/stuck")
  }`;
  const stamp = shellWord(stampArgument({ ...NO_STAMP, log: home.path("log/stuck") }));
  home.write(
    "stuck",
    `#!/bin/sh\nexec ${Deno.execPath()} run --no-config ${grants} ~/code/main.js ${stamp} "$@"`,
    0o755,
  );
  await home.run(["mkfifo", "pipe"]);
  return home;
});

/** Runs the program through the very line that setup would wire for one of its stance. */
async function wired(stance, command) {
  const home = await built();
  const program = {
    name: "stuck",
    ...stance,
    subscriptions: () => [{ event: "pre_tool", timeoutSeconds: 9 }],
  };
  const [{ group }] = entriesFor(
    { program, path: home.path("stuck"), form: "script" },
    clientNamed("claude"),
    bareHost(home.dir),
  );
  const tool_input = { command, path: home.path("pipe"), padding: "x".repeat(70_000) };
  return await home.run(["sh", "-c", group.hooks[0].command], {
    input: { tool_name: "Bash", tool_input },
    env: { ON_FAILURE: stance.onFailure },
  });
}

Deno.test("a guard blocks at its deadline, wherever the time goes", async () => {
  for (
    const result of await Promise.all(
      ["waiting", "counting", "matching", "reading"].map((way) => wired({ onFailure: "block" }, way)),
    )
  ) {
    assertBlocked(result, "within 1 seconds, which is its time limit");
  }
  const logged = readLog((await built()).path("log/stuck")).map((
    { event, cause, client },
  ) => [event, cause, client]);
  assert.deepEqual(logged, Array(4).fill(["block", "limit", "claude"]));
});

Deno.test("the watchdog's kill denies for a hook that denies, and stops nothing for any other", async () => {
  const home = await built();
  await home.run(["rm", "-rf", "log"]);
  const [denying, other] = await Promise.all(
    [true, false].map((denies) => wired({ onFailure: "allow", denies }, "matching")),
  );
  assertBlocked(denying, "its time limit");
  assert.equal(other.code, 1);
  assert.equal(readLog(home.path("log/stuck"))[0].cause, "limit", "it makes the log's folder too");
});
