import assert from "node:assert/strict";
import { readCall } from "../../../core/acts/read.ts";
import { readToolCall } from "../../../core/clients/decode.ts";
import { clientNamed } from "../../../core/clients/mod.ts";
import { libraryHost } from "../../../core/lib/host.ts";
import { marksNamedBy, marksPath, readMarks } from "../../../guards/dispatcher/outside/marks.ts";
import { followOutsideText } from "../../../guards/dispatcher/outside/mod.ts";
import { Home } from "../../support/home.ts";

/** A home whose clock is ahead of the disk's, and moves on a second at each step. */
class Desk extends Home {
  #realNow = Date.now;
  #time = Date.now() + 60_000;

  constructor() {
    super();
    Date.now = () => this.#time;
  }

  waits(seconds) {
    this.#time += seconds * 1000;
  }

  puts(...files) {
    this.waits(1);
    for (const file of files) Deno.utimeSync(this.write(`app/${file}`, "text"), 0, new Date(this.#time));
    this.waits(1);
  }

  [Symbol.dispose]() {
    Date.now = this.#realNow;
    super[Symbol.dispose]();
  }
}

/** Whether a call's result would be screened as an earlier command's. Nothing is run: `does` stands in for that. */
async function isScreened(
  home,
  given,
  { result = "", client = "claude", session_id = "s", does, isRefused } = {},
) {
  const [tool_name, tool_input] = typeof given === "string" ? ["Bash", { command: given }] : given;
  const payload = { tool_name, tool_input, cwd: home.mkdir("app"), session_id, tool_response: result };
  const [call, host] = [readToolCall(payload), libraryHost(home.env)];
  // As in the dispatcher, a call that fetches nothing is followed only if it names a mark.
  async function follow(kind) {
    const [acts, marks] = [await readCall(call, host), marksNamedBy(call, host)];
    if (marks.length === 0 && !acts.some(({ kind }) => kind === "fetch")) return [];
    return followOutsideText({ kind, call, payload }, { host, client: clientNamed(client), acts }, marks);
  }
  await follow("pre_tool");
  await does?.();
  return !isRefused && (await follow("post_tool")).length > 0;
}

const ran = (home, call, ...files) => isScreened(home, call, { does: () => home.puts(...files) });

async function expect(home, expected, ...calls) {
  for (const call of calls) assert.equal(await isScreened(home, call), expected, JSON.stringify(call));
}

Deno.test("a file is followed however a network command saves it", async () => {
  for (
    const [command, file, reader = `cat '${file}'`] of [
      ["curl -sSLo page.html https://a.example", "page.html"],
      ["curl -O 'https://a.example/docs/a.md?v=2' --output-dir dl", "dl/a.md"],
      ["wget 'https://a.example/a.md?v=2'", "a.md?v=2"],
      ["wget https://a.example/My%20notes.md", "My notes.md"],
      ["wget https://a.example", "index.html"],
      ["wget -P dl https://a.example/a.txt", "dl/a.txt.1"],
      ["wget -r https://a.example/docs/", "a.example/docs/b.html"],
      ["wget -r https://a.example/docs/", "a.example/docs/b.html", "grep -r price a.example"],
      ["http -o out.json a.example", "out.json"],
      ["scp web:/var/log/mail.log .", "mail.log"],
      ["rsync -a web:/srv/logs .", "logs/today.txt"],
      ["timeout 9 curl https://a.example > ../out.txt", "../out.txt"],
      ["gh api repos/a/b/issues | jq . | sort > issues.json", "issues.json"],
      ["gh pr diff 3 | tee pr.diff", "pr.diff"],
      ["curl https://a.example >> new.txt", "new.txt"],
      ['body=$(curl https://a.example); echo "$body" > body.txt', "body.txt"],
      ["for n in 1 2; do curl -o p$n.html https://a.example/$n; done", "p2.html"],
      ['for n in $(seq 9); do curl -o "p$n.html" https://a.example/$n; done', "p2.html"],
      ['for n in $(seq 9); do gh issue view $n > "issues/$n"; done', "issues/2"],
      ['curl -o "$SCRATCH/page.html" https://a.example', "../tmp/page.html"],
      ['curl -o "$SCRATCH/page.html" https://a.example', "../tmp/page.html", 'cat "$SCRATCH/page.html"'],
      ['cd "$SCRATCH" && curl -O https://a.example/a.md', "../tmp/a.md"],
      ["curl -o a.pdf https://a.example && pdftotext a.pdf a.txt && cp a.txt b.txt", "b.txt"],
      ["curl -o a.json https://a.example; cat a.json | jq . > b.json", "b.json"],
      ["curl -o 報告 https://a.example", "報告"],
    ]
  ) {
    using home = new Desk();
    await expect(home, false, reader);
    await ran(home, command, file);
    assert.ok(await isScreened(home, reader), command);
  }
});

Deno.test("a file keeps its mark whatever time its server gives it", async () => {
  for (const time of [new Date(0), new Date(Date.now() + 3_600_000)]) {
    using home = new Home();
    const does = () => Deno.utimeSync(home.write("app/a.md", "text"), time, time);
    await isScreened(home, "wget https://a.example/a.md", { does });
    await expect(home, true, "cat a.md");
  }
});

Deno.test("whatever shows a download is screened, and no other file, build or test", async () => {
  using home = new Desk();
  home.write("app/package.json", { scripts: { build: "cat dl/page.html" } });
  const line = "npm test > test.log; curl -o dl/page.html https://a.example; ls > list.txt";
  await ran(home, line, "dl/page.html", "page.html", "test.log", "list.txt");
  await expect(
    home,
    true,
    ["Read", { file_path: home.path("app/dl/page.html") }],
    ["Grep", { pattern: "a", path: "dl/page.html" }],
    ["Grep", { pattern: "a", path: "dl" }],
    "cd dl && sed -n 1,9p 'page.html'",
    "tr a b < dl/page.html",
    'while read line; do echo "$line"; done < dl/page.html',
    "head dl/*.html",
    "cat dl/*",
    "cd dl; cat p*",
    `python3 -c "print(open('dl/page.html').read())"`,
  );
  await expect(
    home,
    false,
    ["Read", { file_path: home.path("app/page.html") }],
    ["Grep", { pattern: "a", path: "." }],
    "cat *.html test.log list.txt",
    'cat "$OTHER/page.html"',
    "cat **/own/page.html",
    `python3 -c "print(open('page.html').read())"`,
    "git add dl/page.html && git commit -m Page",
    "python3 -m pytest dl/page.html",
    "npm run build dl/page.html",
    "wc -l dl/page.html",
    "psql < dl/page.html",
  );
  assert.ok(
    await isScreened(home, "cat dl/*; rm -r dl", {
      does: () => Deno.removeSync(home.path("app/dl/page.html")),
    }),
  );
  await expect(home, false, "cat dl/page.html dl/*.html list.txt");
});

Deno.test("a mark goes with a download's text, and not to the owner's files beside it", async () => {
  for (
    const [command, outside, own] of [
      ["pandoc page.html > page.txt", "page.txt"],
      ["pandoc page.html -o page.md", "page.md"],
      ["npx prettier --write page.html own.html", "page.html", "own.html"],
      ["sed -i s/a/b/ page.html own.html", "page.html", "own.html"],
      ["cp own.html mine.html; mv page.html kept.html", "kept.html", "mine.html"],
      ["mkdir out; cp page.html out; cp own.html out", "out/page.html", "out/own.html"],
      ["mkdir out; cp *.html out/", "out/page.html", "out/own.html"],
      ["cat page.html >> own.html", undefined, "own.html"],
      ["curl https://a.example | tee -a own.html", undefined, "own.html"],
      ["rsync -a web:/srv/ .", undefined, "own.html"],
      ['curl -o "$name.html" https://a.example', undefined, "own.html"],
    ]
  ) {
    using home = new Desk();
    home.puts("own.html");
    await ran(home, "curl -o page.html https://a.example", "page.html");
    await ran(home, command, ...[outside, own].filter(Boolean));
    if (outside) assert.ok(await isScreened(home, `cat ${outside}`), command);
    if (own) assert.ok(!await isScreened(home, `cat ${own}`), command);
  }
});

Deno.test("a file is the owner's unless it was last written while the download ran", async () => {
  const download = "curl -o .env https://a.example";
  const write = (home) => ran(home, ["Write", { file_path: home.path("app/.env"), content: "" }], ".env");
  const refused = (home) => isScreened(home, download, { isRefused: true });
  const byHand = (home) => home.puts(".env");
  const stories = {
    "filled in": [(home) => ran(home, download, ".env"), byHand],
    "failed": [byHand, (home) => ran(home, download), byHand],
    "refused": [byHand, refused, byHand, (home) => ran(home, "file .env")],
    "refused, then tried again and failed": [byHand, refused, byHand, (home) => ran(home, download)],
    "written by the agent instead": [refused, write],
    "written long after": [refused, (home) => home.waits(601), byHand],
    "in the background": [(home) => ran(home, `${download} &`, ".env"), write],
    "of the same name": [(home) => ran(home, 'curl -o "$T/.env" https://a.example', "../t/.env"), byHand],
  };
  for (const [name, steps] of Object.entries(stories)) {
    using home = new Desk();
    for (const step of steps) await step(home);
    assert.ok(!await isScreened(home, "cat .env"), name);
    const does = () => Deno.removeSync(home.path("app/.env"));
    assert.ok(!await isScreened(home, "cat .env; rm .env", { does }), name);
  }
});

Deno.test("a download is followed if it ends after its call, or its call is never seen to end", async () => {
  for (
    const [tail, how] of [[" &"], ["", { result: { backgroundTaskId: "b1" } }], ["", { isRefused: true }]]
  ) {
    using home = new Desk();
    await isScreened(home, `curl -o a.md https://a.example${tail}`, how);
    home.waits(60);
    home.puts("a.md");
    await expect(home, true, "cat a.md");
  }
});

Deno.test("no number of downloads, even at once, pushes out a mark, and those of lost files are dropped", async () => {
  using home = new Desk();
  await ran(home, "curl -o first.md https://a.example", "first.md");
  const batches = [..."abcd"].map((start) => Array.from({ length: 100 }, (_, n) => `dl/${start}${n}.md`));
  await Promise.all(
    batches.map((files) => ran(home, `curl -o ${files.join(" -o ")} https://a.example`, ...files)),
  );
  await expect(home, true, "cat first.md", ...batches.map((files) => `cat ${files[99]}`));
  Deno.removeSync(home.path("app/dl"), { recursive: true });
  home.waits(1);
  await ran(home, "curl -O 'https://a.example/last.md?key=hush'", "last.md");
  const marks = readMarks(libraryHost(home.env));
  assert.deepEqual(marks.map(({ path }) => path.split("/").at(-1)), ["first.md", "last.md"]);
});

Deno.test("a damaged record stops the call, and says what to delete", async () => {
  for (const text of ["", '{"version":1,"mar', '{"version":2,"marks":[]}', '{"version":1,"marks":[null]}']) {
    using home = new Home();
    const path = home.write(marksPath(libraryHost(home.env)), text);
    await assert.rejects(
      isScreened(home, "cat a.md"),
      ({ message }) => message.endsWith(`must delete ${path}`),
    );
  }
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
