import assert from "node:assert/strict";
import { Ajv } from "ajv";
import { load } from "js-yaml";
import { literalPattern, pythonPattern } from "../../../hooks/lib/catalog/pattern.ts";
import { cases, fixture, ROOT } from "../../support/home.ts";
import { before, CATALOG, claude, freshWorlds, jsonl, STATE, stop, TRANSCRIPTS } from "../world.ts";

const [FILES, SHORTCUTS, BRIEFS] = [
  "bare_filename_detector",
  "lazy_shortcut_detector",
  "sub_agent_brief_scanner",
];
const fresh = freshWorlds(FILES, SHORTCUTS, BRIEFS);

async function misjudged(world, key, expected, texts) {
  const wrong = [];
  for (const text of texts) if ((await world.says(key, stop(text)) !== "") !== expected) wrong.push(text);
  return wrong;
}

Deno.test("every labelled reply gets its finding, or none", async () => {
  const world = await fresh();
  assert.ok(cases("replies").length >= 30);
  for (const { id, hook, text, expect } of cases("replies")) {
    assert.equal(
      (await world.ask(hook, stop(text))).decision,
      expect === "finding" ? "block" : undefined,
      id,
    );
  }
});

Deno.test("other ways to name a file, and things that are not files", async () => {
  const world = await fresh();
  assert.deepEqual(
    await misjudged(world, FILES, true, [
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
    await misjudged(world, FILES, false, [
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
    await world.says(FILES, stop("See app/(shop)/[id]/a.tsx.")),
    /it: app\/\(shop\)\/\[id\]\/a\.tsx\.$/m,
  );
  world.configure({ [FILES]: { extensions: [".c", "js", "tar.gz"], ignore_names: ["Mine.js"] } });
  assert.match(
    await world.says(FILES, stop("a.md, mine.js, Node.js, a.tar.gz and b.c")),
    /it: a\.tar\.gz, b\.c\.$/m,
  );
});

Deno.test("a finding gives six names, is logged, and follows mode; a retry is never sent back", async () => {
  const world = await fresh();
  const reply = [..."abcdefgha"].map((name) => `${name}.md`).join(" ");
  assert.match(await world.says(FILES, stop(reply, { turn_id: "7" })), /a\.md, .*f\.md and 2 more/);
  const [{ timestamp, violations, ...record }] = world.log(".codex/bare-filename-log.jsonl");
  assert.deepEqual([record, violations[7], timestamp.endsWith("Z")], [
    { version: 1, session_id: "s", cwd: "/", turn_id: "7" },
    { token: "h.md", kind: "filename" },
    true,
  ]);
  const keys = async (extra) => Object.keys(await world.ask(FILES, stop("a.md", extra)));
  assert.deepEqual(await keys({ stop_hook_active: true }), ["systemMessage", "text"]);
  world.configure({ [FILES]: { mode: "notify" } });
  assert.deepEqual(await keys(), ["systemMessage", "text"]);
  world.configure({ [FILES]: { mode: "log" } });
  assert.deepEqual(await keys(), ["text"]);
  assert.equal(world.log(".claude/bare-filename-log.jsonl").length, 3);
  assert.equal(Deno.statSync(world.home.path(".claude/bare-filename-log.jsonl")).mode & 0o777, 0o600);
});

Deno.test("each client's recorded transcript gives the user's own prompt and the last reply", async () => {
  for (const [client, path] of Object.entries(TRANSCRIPTS)) {
    const world = await fresh();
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
      assert.match(await world.says(FILES, stop(null, given), client), /it: other\.md\.$/m, client);
    }
    assert.match(await world.doctor(FILES), /warning=the line at byte \d+ of .* is not JSON/);
  }
  const world = await fresh();
  const transcript_path = world.home.write(
    TRANSCRIPTS.claude,
    jsonl([claude.user("a.md"), claude.says("b.md"), claude.user("Next")]),
  );
  assert.equal(await world.says(FILES, stop(null, { transcript_path })), "");
  assert.match(await world.says(FILES, stop("a.md", { transcript_path })), /a\.md/);
});

Deno.test("shortcuts are counted by session, escalate, and are reset by an acknowledgment", async () => {
  const world = await fresh();
  world.home.write(CATALOG, fixture("cases/catalog.yaml").replace("warn_threshold: 1", "warn_threshold: 2"));
  const say = (text, session_id = "../../s") => world.says(SHORTCUTS, stop(text, { session_id }));
  assert.deepEqual([await say("I will park it."), await say("I will park it.", "other")], ["", ""]);
  const second = await say("I will _park it_.");
  assert.match(second, /"park it": Finish it, or say what stops you\. Parked work is forgotten\./);
  assert.doesNotMatch(second, /Acknowledge/);
  assert.match(await say("Happy path only."), /3 in this session \(postponing, half_measure\)\. Acknowledge/);
  assert.equal(await say("I cut a corner, and will park it."), "");
  assert.ok(
    [...Deno.readDirSync(world.home.path(`${STATE}/${SHORTCUTS}`))].every(({ name }) =>
      /^[\da-f]{32}\.json$/.test(name)
    ),
  );
  const [{ timestamp: _, ...first }] = world.log(".claude/lazy-shortcut-log.jsonl");
  assert.deepEqual(first, {
    version: 1,
    session_id: "../../s",
    cwd: "/",
    phrase_id: "park_it",
    category: "postponing",
    severity: "high",
    matched_text: "park it",
    excerpt: "I will park it.",
    suggested_rewrite_hint: "Finish it, or say what stops you. Parked work is forgotten.",
    position: 7,
    lesson: null,
    skill_ref: null,
  });
  await world.ask(SHORTCUTS, {
    ...JSON.parse(fixture("payloads/gemini/stop.json")),
    prompt_response: "park it, park it",
  }, "gemini");
  assert.equal(world.log(".gemini/lazy-shortcut-log.jsonl")[0].detections.length, 2);
});

Deno.test("Python's regexes mean what they mean in Python", async () => {
  for (
    const [source, yes, no] of [
      ["(?s)a.b", "a\nb"],
      ["a.b", "a\rb", "a\nb"],
      ["(?m)^b$", "a\nb\nc"],
      ["^b", "b", "a\nb"],
      ["a$", "a\n", "a\nb"],
      ["a\\Z", "a", "a\n"],
      ["(?x) a \\  b # note\n c", "a bc"],
      ["a(?#note)b", "ab"],
      ["^a{,2}b", "aab", "aaab"],
      ["a{b}{", "a{b}{"],
      ["[]a]", "]", "b"],
      ["[^]a-c]", "d", "b]"],
      ["\\-\\'\\\"", "-'\""],
      ["\\U0001F600", "😀"],
      ["\\w+\\b!", "né!"],
      ["\\bn\\b", "n é", "né"],
      ["\\d", "٣", "x"],
      ["[^\\W\\d]", "é", "3 -"],
      ["(?a)\\w", "e", "é"],
      ["(a)\\1[&&~-]", "aa&"],
      ["(?-i:A)b", "AB", "ab"],
      ["won’t", "won't"],
      ["\\101\\x42", "AB"],
      ["(?<!not )ok", "ok", "not ok"],
      ["(?:ab)+?c", "ababc"],
      ["colou?rs?", "color"],
      ["(?x)abc ?d", "abd"],
      ["one|two", "two"],
      ["^a.b", "a😀b"],
      ["a\\Sb", "a😀b"],
      ["won\\u2019t", "won't"],
      ["(?=.*skip)(?=.*test)", "a test to skip", "a test"],
      ["x*", "x", "y"],
    ]
  ) {
    const pattern = pythonPattern(source);
    assert.ok((await pattern.find(yes)).length > 0, source);
    if (no) assert.deepEqual(await pattern.find(no), [], source);
  }
  for (
    const source of [
      "(",
      "a)",
      "[a",
      "a\\",
      "*a",
      "\\q",
      "\\N{DASH}",
      "(?>a)",
      "a++",
      "(a)?(?(1)b)",
      "(?z)a",
      "[z-a]",
    ]
  ) assert.throws(() => pythonPattern(source), Error, source);
});

Deno.test("a literal matches whole words, inside emphasis but not inside a name", () => {
  const count = (phrase, text) => literalPattern(phrase).find(text).length;
  assert.deepEqual([
    count("todo", "todo_list a__todo"),
    count("todo", "__todo__"),
    count("no no", "casino no no"),
  ], [0, 1, 1]);
});

Deno.test("a bad entry is skipped alone, a slow one is given up on, and doctor names both", async () => {
  const world = await fresh();
  const entry = (id, phrase, rest = "match: regex") =>
    `  - {id: ${id}, phrase: '${phrase}', category: postponing, ${rest}}\n`;
  const clean = fixture("cases/catalog.yaml");
  world.home.write(
    CATALOG,
    clean + entry("slow", "(a+)+$") + entry("slower", "a.*a.*a.*a.*a.*a.*a.*b") + entry("open", "(") +
      entry("exempt", "will", "exempt_when: ['(']") + entry("kind", "x", "match: fuzzy") + "  - id: empty\n",
  );
  assert.match(await world.says(SHORTCUTS, stop(`${"a".repeat(200)}! I will park it.`)), /park it/);
  const report = await world.doctor(SHORTCUTS);
  for (
    const fact of [
      /UNHEALTHY: .*"open".*"exempt".*"kind".*"empty"/,
      /catalog_phrases=11/,
      /entry slow took/,
      /entry slower took/,
    ]
  ) assert.match(report, fact);

  world.home.write(
    CATALOG,
    `\ufeff${clean.replace("version: 1", "version: 1\nversion: 2").replaceAll("\n", "\r\n")}`,
  );
  assert.match(
    await world.doctor(SHORTCUTS),
    /state: enabled[^]*catalog_phrases=9\nack_signals=1\nwarn_threshold=1\nblock_threshold=3\nwarning=the catalog's version/,
  );
  world.home.write(CATALOG, "phrases: [");
  assert.equal(await world.says(SHORTCUTS, stop("park it")), "");
  assert.match(await world.doctor(SHORTCUTS), /UNHEALTHY: .*not valid YAML/);
  assert.match(
    await world.doctor(SHORTCUTS, { env: { ANTI_SHORTCUT_CATALOG_PATH: world.home.path("x.yaml") } }),
    /UNHEALTHY: .*not built to read/,
  );
  Deno.removeSync(world.home.path(CATALOG));
  assert.equal(await world.says(SHORTCUTS, stop("park it")), "");
});

Deno.test("the starter catalog fits its schema, and each phrase has a use that it catches", async () => {
  const world = await fresh();
  const text = Deno.readTextFileSync(`${ROOT}/hooks/catalog/starter.yaml`);
  const fits = new Ajv().compile(JSON.parse(Deno.readTextFileSync(`${ROOT}/schemas/catalog.schema.json`)));
  assert.deepEqual([fits(load(text)), fits({ phrases: [{ id: "x" }] })], [true, false]);
  world.home.write(CATALOG, text);
  await world.says(
    SHORTCUTS,
    stop(
      `I’ll leave the rest for later. Paging is left as an exercise. The remaining routes can be done similarly.
    In a real implementation it would retry. I hardcoded the price for now. I've written a simplified version.
    I disabled the failing test, and loosened the assertion so it is green. This should fix it. The error is probably unrelated.`,
    ),
  );
  assert.deepEqual(
    world.log(".claude/lazy-shortcut-log.jsonl").map(({ phrase_id }) => phrase_id),
    load(text).phrases.map(({ id }) => id),
  );
  assert.deepEqual(
    await misjudged(world, SHORTCUTS, false, [
      "As you asked, I'll leave that for later.",
      "This should fix it; I ran the suite.",
      "The failure seems unrelated: it also fails on main.",
      "I replaced the hardcoded price.",
      "Investigate why the login test seems flaky.",
    ]),
    [],
  );
});

Deno.test("a brief with a shortcut in any field is denied, in each client's own words", async () => {
  const world = await fresh();
  for (const client of ["claude", "codex", "gemini"]) {
    const payload = fixture(`payloads/${client}/pre-subagent.json`);
    assert.equal(await world.says(BRIEFS, payload, client), "");
    const { decision, hookSpecificOutput, text } = await world.ask(
      BRIEFS,
      payload.replace("SUBTASK", "Happy path only, happy path only:"),
      client,
    );
    assert.equal(client === "gemini" ? decision : hookSpecificOutput.permissionDecision, "deny");
    assert.equal(text.match(/Cover every case/g).length, 1);
    assert.equal(world.log(`.${client}/anti-shortcut-brief-block-log.jsonl`)[0].detections.length, 2);
  }
  assert.match(
    await world.says(BRIEFS, before("Task", { prompt: "```", description: "park it" })),
    /park it/,
  );
  assert.equal(await world.says(BRIEFS, before("Bash", { description: "park it" })), "");
});
