import assert from "node:assert/strict";
import { fixture } from "../../support/home.ts";
import { localWorlds } from "../local_world.ts";
import { claude, jsonl, stop, TRANSCRIPTS } from "../world.ts";

const KEY = "bare_filename_detector";
const fresh = localWorlds(KEY);

Deno.test("other ways to name a file, and things that are not files", async () => {
  const world = fresh();
  assert.deepEqual(
    await world.misjudged(KEY, true, [
      "See ~/notes/résumé.md:3:7.",
      "_plan.md_",
      "(“a.py”)",
      "__init__.py changed",
      "| a.ts | done |",
      "README.md's title",
      "已更新README.md文件",
      "    indented.go",
      "[x](lexer.ts:88)",
      "[x](~/a)",
      "[a.md][1]\n\n[1]: docs/a",
      "[a.md] is no link",
      "src/Node.js",
      "> from a.txt",
      "my\\_file.sql#L3",
      "an odd ` then a.rb",
      "wait...main.go—done",
      "tests/test_api.py::test_login",
      "package.json:scripts",
      "README.md✅",
      "a.ts(3,7)",
      "**/srv/a.md**",
    ]),
    [],
  );
  assert.deepEqual(
    await world.misjudged(KEY, false, [
      "[a.md](</srv/my app/a.md>)",
      "[a.md][1]\n\n[1]: /srv/a.md",
      "![a.md](https://a.example/b.md)",
      "[top](#top)",
      "<https://a.example/a.md>",
      "www.a.example/a.html",
      "github.com/a/b/README.md",
      ["dana", "host.sh"].join("@"),
      "src/*.ts and lib/*.js",
      "**/*.md",
      "any .json file",
      "VUE.JS, docs.rs and React/Next.js",
      "``a ` b.md``",
      "```\nopen a.md",
      "1. Run:\n   ```\n   a.sh\n   ```",
      "<details>\n`a.md`\n</details>",
      "a.json5 and Node.js-based",
      "[app/[id]/page.tsx](/srv/app/[id]/page.tsx), [[...all].tsx](/srv/(shop)/[...all].tsx)",
      "packages/*/src/index.ts and apps/*/package.json",
      "Claim[^1].\n\n[^1]: Measured.",
      "| a | b |\n|-|-|\n| `a.ts` | it`s |\n| `b.ts` | y |",
      "localhost:3000/index.html and example.co.uk/a.html",
      "It calls res.json(), db.sql(query) and handlers[name](event).",
      "Use .d.ts and .test.ts files.",
      "",
    ]),
    [],
  );
  assert.match(
    await world.says(KEY, stop("See app/(shop)/[id]/a.tsx.")),
    /it: app\/\(shop\)\/\[id\]\/a\.tsx\.$/m,
  );
  world.configure({ [KEY]: { extensions: [".c", "js", "tar.gz"], ignore_names: ["Mine.js"] } });
  assert.match(
    await world.says(KEY, stop("a.md, mine.js, Node.js, a.tar.gz and b.c")),
    /it: a\.tar\.gz, b\.c\.$/m,
  );
});

Deno.test("a finding gives six names, is logged, and follows mode; a retry is never sent back", async () => {
  const world = fresh();
  const reply = [..."abcdefgha"].map((name) => `${name}.md`).join(" ");
  // With no --client, the turn_id shows that Codex sent it.
  const { stdout } = await world.run(KEY, [], { input: stop(reply, { turn_id: "7" }) });
  assert.match(JSON.parse(stdout).reason, /a\.md, .*f\.md and 2 more/);
  const [{ timestamp, violations, ...record }] = world.log(".codex/bare-filename-log.jsonl");
  assert.deepEqual([record, violations[7], timestamp.endsWith("Z")], [
    { version: 1, session_id: "s", cwd: "/", turn_id: "7" },
    { token: "h.md", kind: "filename" },
    true,
  ]);
  const keys = async (extra) => Object.keys(await world.ask(KEY, stop("a.md", extra)));
  assert.deepEqual(await keys({ stop_hook_active: true }), ["systemMessage", "text"]);
  world.configure({ [KEY]: { mode: "notify" } });
  const { systemMessage, reason } = await world.ask(KEY, stop("a.md"));
  assert.deepEqual(
    [systemMessage.split(": ").at(-1), reason],
    ["a.md.", undefined],
    "the owner gets no orders",
  );
  world.configure({ [KEY]: { mode: "log" } });
  assert.deepEqual(await keys(), ["text"]);
  assert.equal(world.log(".claude/bare-filename-log.jsonl").length, 3);
  assert.equal(Deno.statSync(world.home.path(".claude/bare-filename-log.jsonl")).mode & 0o777, 0o600);
});

Deno.test("each client's recorded transcript gives the user's own prompt and the last reply", async () => {
  for (const [client, path] of Object.entries(TRANSCRIPTS)) {
    const world = fresh();
    // Only the prompt's name is exempt: not those in the client's, a hook's or a tool's text.
    const recording = fixture(`payloads/${client}/transcript.jsonl`).replaceAll(
      "Check my mail",
      "Check @docs/Asked.md:3,",
    )
      .replace(/Name the file|\[client text removed\]|MAILBODY-1/g, "other.md").replace(
        /(The notes file is|Notes are) fine\./g,
        "See asked.md and other.md.",
      );
    const transcript_path = world.home.write(path, `${recording}{broken\n{"half`);
    const given = client === "codex" ? {} : { transcript_path };
    for (const _ of ["first", "again"]) {
      assert.match(await world.says(KEY, stop(null, given), client), /it: other\.md\.$/m, client);
    }
    assert.match(await world.doctor(KEY), /warning=the line at byte \d+ of .* is not JSON/);
  }
  const world = fresh();
  const transcript_path = world.home.write(
    TRANSCRIPTS.claude,
    jsonl([claude.user("a.md"), claude.says("b.md"), claude.user("Next")]),
  );
  assert.equal(await world.says(KEY, stop(null, { transcript_path })), "");
  assert.match(await world.says(KEY, stop("a.md", { transcript_path })), /a\.md/);
});

Deno.test("a reply that Copilot CLI has yet to write is waited for, but not for ever", async () => {
  const record = (type, content, second) => ({
    type,
    data: { content },
    timestamp: `2030-01-02T03:04:0${second}Z`,
  });
  const earlier = jsonl([record("user.message", "Go", 1), record("assistant.message", "See old.md.", 2)]);
  const latest = jsonl([
    record("user.message", "Again", 3),
    record("assistant.message", "See new.md.", 4),
    record("hook.start", undefined, 5),
  ]);
  const stopIn = (world) => ({
    ...JSON.parse(fixture("payloads/copilot/stop.json")),
    timestamp: "2030-01-02T03:04:05.000Z",
    transcript_path: world.home.path(TRANSCRIPTS.copilot),
  });
  for (const written of [undefined, "", earlier, earlier + latest.slice(0, 20)]) {
    const world = fresh();
    if (written !== undefined) world.home.write(TRANSCRIPTS.copilot, written);
    const answer = world.says(KEY, stopIn(world), "copilot");
    await new Promise((resolve) => setTimeout(resolve, 100));
    world.home.write(TRANSCRIPTS.copilot, earlier + latest);
    assert.match(await answer, /it: new\.md\.$/m);
  }
  const unmarked = fresh();
  unmarked.home.write(TRANSCRIPTS.copilot, earlier);
  assert.match(await unmarked.says(KEY, stopIn(unmarked), "copilot"), /it: old\.md\.$/m);
});

Deno.test("a name that stands for a kind of file is no file to link to", async () => {
  const world = fresh();
  assert.deepEqual(
    await world.misjudged(KEY, false, [
      "Bump the version in each package.json.",
      "Every **SKILL.md** needs a description.",
      "A skill is a folder with a SKILL.md in it.",
      "Python needs an empty __init__.py there.",
      "There is no tsconfig.json, and each package has its own README.md.",
      "It reads each project's CLAUDE.md.",
      "The package.json files disagree.",
      "Cursor follows the AGENTS.md convention.",
    ]),
    [],
  );
  assert.deepEqual(
    await world.misjudged(KEY, true, [
      "I updated package.json.",
      "Each test in retry.ts passes.",
      "No changes to main.go.",
      "I added a retry.ts for that.",
      "Each package.json now points to build.sh.",
      "Option A touches main.go.",
      "There is a bug at lexer.ts:88.",
    ]),
    [],
  );
});
