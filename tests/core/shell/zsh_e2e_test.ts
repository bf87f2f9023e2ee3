import assert from "node:assert/strict";
import { readShell } from "../../../core/shell/read.ts";
import { Home } from "../../support/home.ts";
import { program, testNeeding } from "../../support/needs.ts";

/** Each runs `show`, a stand-in that prints its folder and arguments. */
const LINES = [
  "a=(x y); show $a",
  'a=(x y); show "$a" ${a} "${a[@]}"',
  "a=(x y z); show $a[1] ${a[2]}",
  "a=(x y z); show $a[-1]",
  "a=(x y); for d in $a; do show $d; done",
  "v='x y'; show $v",
  "v='x y'; show ${=v} $=v",
  "v='show x'; ${=v}",
  "v=x:y; show ${(s.:.)v}",
  'show ${(f)"$(show x >&2)"}',
  'f=/p/q/r.md; show $f:h "$f:t" ${f:h:t}',
  "f=/p/q/r.md; show $f:r",
  "f=x; show $f:8080 '$f:h'",
  "true | cd sub; show",
  "v=x; echo y | read v; show $v",
  "noglob cd sub; nocorrect show",
  "cdpath=($HOME); cd /; cd sub; show",
  "set -A a x y; show $a",
  "repeat 2 show x",
  "emulate sh -c 'show x'",
  "for d (x y) show $d",
  "for d in x y; show $d",
  "for d (x y) { show $d }",
  "for f in su*(N/); do show $f; done",
  "show (sub|none)(N)",
  "cat =(show x)",
  "{ show x }",
];

/** A pattern for each run that the reader finds, in which an unknown word stands for anything. */
function readings(line, cwd) {
  const found = [];
  const pattern = ({ text, known }) => known ? `<${RegExp.escape(text)}>` : ".*";
  readShell(line, { cwd, env: { HOME: cwd } }, () => ({
    command({ words, cwd }) {
      if (words[0]?.text === "show") {
        found.push(new RegExp(`^${[cwd, ...words.slice(1)].map(pattern).join("")}$`));
      }
    },
    unreadable: () => assert.fail(`${line} is unreadable`),
  }));
  return found;
}

testNeeding([program("zsh")], "the reader finds each command that zsh really runs", async () => {
  using home = new Home();
  home.mkdir("sub");
  home.write("bin/show", `#!/bin/sh\nprintf '<%s>' "$PWD" "$@" >>"$HOME/log"; echo >>"$HOME/log"\n`);
  Deno.chmodSync(home.path("bin/show"), 0o755);
  for (const line of LINES) {
    home.write("log", "");
    await home.run(["zsh", "-fc", `cd; PATH=~/bin:$PATH; ${line}`]);
    const [ran, found] = [Deno.readTextFileSync(home.path("log")).match(/.+/g), readings(line, home.dir)];
    assert.ok(ran, `${line} ran nothing`);
    for (const run of ran) assert.ok(found.some((one) => one.test(run)), `${line} ran ${run}, not ${found}`);
  }
});
