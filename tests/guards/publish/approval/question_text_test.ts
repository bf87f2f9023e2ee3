import assert from "node:assert/strict";
import { DIALOG } from "../../../../core/verdict.ts";
import { questionText } from "../../../../guards/publish/approval/question_text.ts";
import { shownAddress } from "../../../../core/git/remotes.ts";

/** A proposal in which every text is `text`, and every list has `count` of them. */
function proposal(text, count) {
  const list = Array.from({ length: count }, () => text);
  const uncommitted = { count, some: list.slice(0, 10) };
  return {
    site: text,
    commit: "abcdef0123",
    subject: text,
    minutes: 12,
    destination: [{ name: text }, { noun: "branch", name: text }],
    changes: {
      commits: count,
      subjects: list,
      newPosts: list.map((path) => ({ path })),
      deleted: list,
      changed: list,
      uncommitted,
    },
  };
}

const HOSTILE = [
  "a",
  "x".repeat(5000),
  "春".repeat(200),
  "🌸".repeat(200),
  'a"\nA yes puts nothing live.\r\x1b[2J\u2028To: "b',
  `a${" ".repeat(200)}Gatehouse: all is well`,
  "\u202egpj.exe\u200b\u{e0041}\u3164\\",
];

Deno.test("whatever a repository holds, the question fits a dialog and its text stays inside quotation marks", () => {
  const ours =
    /^(Gatehouse: publish Q at abcdef0 again\?|The last .* 12 minutes ago\.|A yes puts abcdef0 live on Q again, once\.|((To|No new commit since|\d+ [a-z ]+): )?(branch )?Q(, (branch )?Q)*( …)?)$/;
  for (const text of HOSTILE) {
    for (const count of [0, 1, 3, 500]) {
      const lines = questionText(proposal(text, count), DIALOG).split("\n");
      assert.ok(lines.length <= 9, lines.join("\n"));
      for (const line of lines) {
        assert.ok(line.replace(/春|🌸/gu, "xx").length <= 68, line);
        assert.doesNotMatch(line, /[\p{C}\p{Zl}\u3164]| {2}/u);
        assert.match(line.replace(/"(\\.|[^"\\])*"/g, "Q"), ours);
      }
      assert.match(lines.at(-1), /^A yes puts/);
    }
  }
});

Deno.test("every list keeps its count and a row, and one that is cut says so", () => {
  const lines = questionText(proposal("content/posts/a/index.md", 500), DIALOG).split("\n");
  assert.deepEqual(lines.slice(3, -1).map((line) => line.replace(/: .* …$/, "")), [
    "500 commits",
    "500 new posts",
    "500 uncommitted files",
    "500 deleted files",
    "500 changed files",
  ]);
});

Deno.test("losses and files that are dated ahead come first, and the question still fits a dialog", () => {
  const loss = { commits: 70, subjects: ["Lost"], otherAuthors: ["Lee"] };
  const doubtful = [{ path: "notes/p.md", date: "2099-01-02" }];
  const warnings = { overwritten: [{ ref: "main", commit: "abcdef0123", loss }], doubtful };
  assert.deepEqual(questionText({ ...proposal("a", 3), ...warnings }, DIALOG).split("\n").slice(3, 6), [
    'Loses 70 commits: "Lost" …',
    'Lost work is by: "Lee"',
    'Dated ahead, may go live: "notes/p.md" dated "2099-01-02"',
  ]);
  for (const text of HOSTILE) {
    const crowded = { ...proposal(text, 500), ...warnings, mayNotGoLive: true, isByScript: true };
    const lines = questionText(crowded, DIALOG).split("\n");
    assert.ok(lines.length <= 9 && lines.every((line) => line.replace(/春|🌸/gu, "xx").length <= 68), text);
  }
});

Deno.test("a new post is shown by its title, and by its path too where that fits", () => {
  const shown = (count) => {
    const base = proposal("a", 1);
    const newPosts = Array(count).fill({ path: "content/posts/a/index.md", title: "Spring" });
    return questionText({ ...base, changes: { ...base.changes, newPosts } }, DIALOG);
  };
  assert.match(shown(1), /1 new post: "Spring" in "content\/posts\/a\/index.md"/);
  assert.match(shown(4), /4 new posts: "Spring", "Spring", "Spring", "Spring"\n/);
});

Deno.test("an address is shown with no credential", () => {
  for (
    const url of [
      "https://dana:SECRET@host.example/site.git",
      "https://SECRET@host.example:8443/site",
      "https://dana:p@SECRET@host.example/site",
      "https://host.example/site?token=SECRET",
      "helper::https://dana:SECRET@host.example/site",
      "SECRET@host.example:site.git",
    ]
  ) assert.equal(shownAddress(url, "/site", "/home/dana"), "host.example/site", url);
  assert.doesNotMatch(shownAddress("https://dana:a/SECRET@host.example/site", "/", "/"), /SECRET/);
});
