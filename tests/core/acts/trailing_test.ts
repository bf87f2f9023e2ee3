import assert from "node:assert/strict";
import { actsInText } from "../../../core/acts/in_text.ts";
import { shellCall } from "../../../core/acts/read.ts";
import { bareHost } from "../../../core/lib/host.ts";

const kindsIn = (command) =>
  actsInText(shellCall(command, "/home/dana/app"), bareHost("/home/dana"))
    .map(({ kind, change }) => change ?? kind).filter((kind) =>
      !/^(tool|run|read|unknown|discard)$/.test(kind)
    );

Deno.test("a send or a removal among an unknown program's arguments is taken to run", () => {
  assert.deepEqual(kindsIn("with-secrets gog gmail send --to a@b.example"), ["send"]);
  assert.deepEqual(kindsIn("with-secrets msmtp a@b.example"), ["send"]);
  assert.deepEqual(kindsIn("with-secrets rm -r ~/notes"), ["remove"]);
});

Deno.test("a program's name that is only a package, a verb or a file is not", () => {
  for (const command of ["brew install msmtp mutt", "npm i mail nodemailer@6.1", "docker rm web"]) {
    assert.deepEqual(kindsIn(command), [], command);
  }
  assert.deepEqual(kindsIn("rm fish git push"), ["remove"]);
});

Deno.test("a launcher changes no file that it only hands to its command", () => {
  const acts = actsInText(shellCall("op run -- ls /srv/notes", "/home/dana"), bareHost("/home/dana"));
  const written = acts.flatMap(({ kind, targets }) =>
    kind === "write" ? targets.map(({ real }) => real) : []
  );
  assert.ok(!written.includes("/srv/notes"), written.join());
});
