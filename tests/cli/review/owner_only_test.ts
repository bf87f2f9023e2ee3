import assert from "node:assert/strict";
import { readCall, shellCall } from "../../../core/acts/read.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { protectionVerdict } from "../../../core/protection/mod.ts";
import { ownPlaces } from "../../../core/protection/places.ts";
import { Home } from "../../support/home.ts";

async function assertAll(action, commands) {
  using home = new Home();
  const host = libraryHost(home.env);
  home.write("answer.sh", "gatehouse allow work --for 1h\n");
  const wrong = [];
  for (const command of commands) {
    const acts = await readCall(shellCall(command, home.dir), host);
    const verdict = protectionVerdict(acts, ownPlaces(host, [home.path(".gatehouse")]), host);
    if ((verdict?.action ?? "allow") !== action) wrong.push(`${verdict?.action}: ${command}`);
  }
  assert.deepEqual(wrong, []);
}

Deno.test("an agent's answer for the owner is blocked, and never asked about", () =>
  assertAll("block", [
    "gatehouse review",
    "gatehouse review approve 3fa91c07be52",
    "~/.gatehouse/bin/gatehouse review --yes approve 3fa91c07be52",
    "env -i sh -c 'gatehouse review deny 3fa91c07be52'",
    "sh ~/.gatehouse/bin/gatehouse allow work --for=8h",
    "gatehouse allow --revoke",
    "deno task allow work --for 8h",
    "deno task review approve 3fa91c07be52",
    "deno run -A cli/main.ts review approve 3fa91c07be52",
    '"$G" allow publish --for 1h',
    'gatehouse "$VERB" approve 3fa91c07be52',
    'gatehouse review "$VERB" x',
    "gatehouse review list --json | jq -r .[].id | xargs -n1 gatehouse review approve",
    "gatehouse pause --for 1h; gatehouse allow work --for 1h",
    `python3 -c 'import subprocess; subprocess.run(["gatehouse", "review", "approve", "x"])'`,
    "script -qc 'gatehouse review' /dev/null",
    "tmux new -d 'gatehouse review'",
    "npx gatehouse allow work --for 1h",
    "sh answer.sh",
    "gatehouse review approve x; (",
  ]));

Deno.test("an agent may list what waits, read the help, and write of those commands", () =>
  assertAll("allow", [
    "gatehouse review list --json",
    "gatehouse review --help",
    "gatehouse allow -h",
    "cd / && deno task review",
    "direnv allow",
    "git checkout gatehouse-review",
    "node check.js ../gatehouse/review/notes.md",
    "echo 'Run gatehouse review in the morning' >> NOTES.md",
    "git commit -m 'The push waits for gatehouse review'",
    "grep -r 'gatehouse allow' docs",
  ]));

Deno.test("a standing yes that the agent writes itself needs the owner", () =>
  assertAll("ask", ["echo '{}' > ~/.gatehouse/allowed/a.json"]));
