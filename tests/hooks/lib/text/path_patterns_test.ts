import assert from "node:assert/strict";
import { matchesAny } from "../../../../hooks/lib/text/path_patterns.ts";

Deno.test("a path pattern matches at any depth, dotfiles included, with brackets and parentheses as text", () => {
  for (
    const [pattern, fits, other] of [
      ["app/[id]/(shop).md", "/w/app/[id]/(shop).md", "/w/app/i/shop.md"],
      ["YYYY-MM-DD.md", "/w/2030-01-02.md", "/w/2030-01-xx.md"],
      ["notes/*.md", "/.w/notes/.a.md", "/w/notes/a/b.md"],
      ["notes/**.txt", "/w/notes/a/b.txt", "/w/my-notes/b.txt"],
      ["{a,b}?.md", "/w/b1.md", "/w/c1.md"],
      ["plans/", "/w/plans/a/b", "/w/plans"],
      ["~/plans", "/home/dana/plans/a", "/w/home/dana/plans/a"],
    ]
  ) {
    assert.deepEqual(
      [fits, other].map((path) => matchesAny(path, [pattern], "/home/dana")),
      [true, false],
      pattern,
    );
  }
});
