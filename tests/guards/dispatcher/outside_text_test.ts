import assert from "node:assert/strict";
import { readCall } from "../../../core/acts/read.ts";
import { readToolCall } from "../../../core/clients/decode.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { marksNamedBy } from "../../../guards/dispatcher/marks.ts";
import { followOutsideText } from "../../../guards/dispatcher/outside_text.ts";
import { later } from "../../support/clock.ts";
import { Home } from "../../support/home.ts";

/** Whether a call's result would be screened as an earlier command's. Nothing is run. */
async function isScreened(home, given, { result = "", client = "claude", session_id = "s" } = {}) {
  const [tool_name, tool_input] = typeof given === "string" ? ["Bash", { command: given }] : given;
  const payload = { tool_name, tool_input, cwd: home.mkdir("app"), session_id, tool_response: result };
  const [call, host] = [readToolCall(payload), libraryHost(home.env)];
  const caller = { host, client: clientNamed(client), acts: await readCall(call, host) };
  const follow = (kind) => followOutsideText({ kind, call, payload }, caller, marksNamedBy(call, host));
  await follow("pre_tool");
  return (await follow("post_tool")).length > 0;
}

async function expect(home, expected, ...calls) {
  for (const call of calls) assert.equal(await isScreened(home, call), expected, JSON.stringify(call));
}

Deno.test("a file is followed however a network command saves it", async () => {
  for (
    const [command, file] of [
      ["curl -sSLo page.html https://a.example", "page.html"],
      ["curl -O 'https://a.example/docs/a.md?v=2' --output-dir dl", "dl/a.md"],
      ["wget https://a.example", "index.html"],
      ["wget -P dl https://a.example/a.txt", "dl/a.txt.1"],
      ["wget -r https://a.example/docs/", "a.example/docs/b.html"],
      ["http -o out.json a.example", "out.json"],
      ["scp web:/var/log/mail.log .", "mail.log"],
      ["rsync -a web:/srv/logs .", "logs/today.txt"],
      ["timeout 9 curl https://a.example > ../out.txt", "../out.txt"],
      ["gh api repos/a/b/issues | jq . | sort > issues.json", "issues.json"],
      ["gh pr diff 3 | tee pr.diff", "pr.diff"],
      ["for n in 1 2; do curl -o p$n.html https://a.example/$n; done", "p2.html"],
      ['curl -o "$SCRATCH/page.html" https://a.example', '"$SCRATCH/page.html"'],
    ]
  ) {
    using home = new Home();
    await expect(home, false, `cat ${file}`, command);
    assert.ok(await isScreened(home, `cat ${file}`), command);
  }
});

Deno.test("whatever shows a download is screened, and no other file, build or test", async () => {
  using home = new Home();
  await isScreened(home, "npm test > test.log; curl -o dl/page.html https://a.example; ls > list.txt");
  for (const file of ["dl/page.html", "page.html", "test.log", "list.txt"]) home.write(`app/${file}`, "text");
  await expect(
    home,
    true,
    ["Read", { file_path: home.path("app/dl/page.html") }],
    ["Grep", { pattern: "a", path: "dl/page.html" }],
    "cd dl && sed -n 1,9p 'page.html'",
    "tr a b < dl/page.html",
    "head dl/*.html",
    "cat dl/*",
    `python3 -c "print(open('dl/page.html').read())"`,
    "pandoc dl/page.html > page.txt",
    "cat page.txt",
  );
  await expect(
    home,
    false,
    ["Read", { file_path: home.path("app/page.html") }],
    "cat *.html test.log list.txt",
    "git add dl/page.html && git commit -m Page",
    "python3 -m pytest dl/page.html",
    "npm run build dl/page.html",
    "wc -l dl/page.html",
    "cp page.html own.html; mv dl/page.html kept.html",
    "cat own.html",
  );
  await expect(home, true, "cat kept.html");
});

Deno.test("a file is the owner's if the download never changed it, or once the download is removed", async () => {
  using home = new Home();
  home.write("app/notes.md", "text");
  {
    using _ = later(1);
    await expect(home, false, "curl -o notes.md https://a.example", "cat notes.md");
  }
  await expect(home, false, "curl -o a.md https://a.example", "rsync -a web:/srv/ .", "rm a.md");
  home.write("app/a.md", "text");
  await expect(home, false, "cat a.md");
});

Deno.test("a network command's output is followed into the background, and a build's is not", async () => {
  for (
    const [client, started, ...readers] of [
      [
        "claude",
        (id) => ({ stdout: "", backgroundTaskId: id }),
        (id) => ["Read", { file_path: `/tmp/tasks/${id}.output` }],
        (id) => `tail /tmp/tasks/${id}.output`,
        (task_id) => ["TaskOutput", { task_id }],
      ],
      [
        "gemini",
        (id) => ({ llmContent: `Command moved to background (PID: ${id}). Output hidden.` }),
        (id) => ["read_background_output", { pid: Number(id) }],
      ],
      [
        "copilot",
        (id) => ({ text_result_for_llm: `<command started in background with shellId: ${id}>` }),
        (shellId) => ["read_bash", { shellId, delay: 1 }],
      ],
      [
        "qwen",
        (id) => ({ llmContent: `output file: /tmp/shell-bg_${id}.output\nstatus` }),
        (id) => ["read_file", { file_path: `/tmp/shell-bg_${id}.output` }],
      ],
    ]
  ) {
    using home = new Home();
    await isScreened(home, "curl https://a.example", { client, result: started("41") });
    await isScreened(home, "npm run build", { client, result: started("42") });
    for (const reader of readers) {
      const answers = [
        await isScreened(home, reader("41"), { client }),
        await isScreened(home, reader("42"), { client }),
      ];
      assert.deepEqual(answers, [true, false], `${client}: ${JSON.stringify(reader("ID"))}`);
    }
    if (client === "copilot") {
      assert.ok(!await isScreened(home, readers[0]("41"), { client, session_id: "t" }));
    }
  }
});
