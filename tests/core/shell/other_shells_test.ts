import assert from "node:assert/strict";
import { readShell } from "../../../core/shell/read.ts";

async function commandsIn(text) {
  const seen = [];
  const command = ({ words, cwd, writes }) =>
    void seen.push(
      words.length > 0
        ? `${cwd.text}: ${words.map(({ text }) => text).join(" ")}`
        : `> ${writes.map(({ text }) => text)}`,
    );
  await readShell(text, { cwd: "/a", env: { HOME: "/h" } }, () => ({ command, unreadable() {} }));
  return [...new Set(seen)].sort();
}

Deno.test("what zsh and bash read differently is read both ways", async () => {
  assert.deepEqual(await commandsIn("chdir /site; git push"), ["/a: git push", "/site: git push"]);
  assert.deepEqual(await commandsIn("chdir /site && git push"), ["/site: git push"]);
  assert.deepEqual(await commandsIn("git >! push"), ["/a: git", "/a: git push", "> /a/push"]);
  assert.deepEqual(await commandsIn("date >>!~/log"), ["/a: date", "> /h/log"]);
  assert.deepEqual(await commandsIn("date > '!' x"), ["/a: date x", "> /a/!"]);
});
