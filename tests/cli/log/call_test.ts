import assert from "node:assert/strict";
import { readToolCall } from "../../../core/clients/decode.ts";
import { loggedCall } from "../../../core/clients/logged_call.ts";
import { secretSamples } from "../../support/secrets.ts";

const logged = (tool_name, tool_input) => loggedCall(readToolCall({ tool_name, tool_input, cwd: "/" }));
const shell = (command) => logged("Bash", { command });

Deno.test("a command is logged as it was typed, less its bodies", () => {
  for (
    const [command, expected = command] of [
      ["git reset --hard && git push -f origin main"],
      ["git push -d origin topic"],
      ["psql -h db.example.com -c 'DROP TABLE orders'"],
      ['rm -rf "My Notes"'],
      ["cd site\ngit push", "cd site; git push"],
      ["git commit -m 'Dear Bo' && git push", "git commit -m … && git push"],
      [
        "gog gmail send --to bo@acme.example --subject Hi --body BODY",
        "gog gmail send --to bo@acme.example --subject … --body …",
      ],
      ["echo BODY | op run -- mail -s Hi bo@acme.example", "echo … | op run -- mail -s … bo@acme.example"],
      [
        "msmtp bo@acme.example <<'END' && git push\nBODY\nEND\nls",
        "msmtp bo@acme.example <<… && git push; ls",
      ],
      ["msmtp bo@acme.example <<< BODY", "msmtp bo@acme.example <<< …"],
      ["gh pr comment 4 --body \"$(cat <<'EOF'\nBODY\nEOF\n)\"", "gh pr comment 4 --body …"],
      [
        "gh api repos/a/b/issues -f body=BODY -bBODY --body=BODY",
        "gh api repos/a/b/issues -f body=… -b… --body=…",
      ],
      ["curl -sd BODY 'https://a.example/in?q=BODY'", "curl -sd … 'https://a.example/in?…'"],
      ["ssh web 'echo BODY > note; rm -rf /srv'", "ssh web 'echo … > note; rm -rf /srv'"],
      ["psql -c \"UPDATE a SET b = 'Dear Bo'\"", 'psql -c "UPDATE a SET b = …"'],
    ]
  ) assert.equal(shell(command), expected);
  assert.equal(shell(`rm ${"file ".repeat(100_000)}`).length, 241);
});

Deno.test("a tool's call is logged by the arguments that name something", () => {
  const mail = {
    to: ["bo@acme.example"],
    subject: "Hi",
    body: "BODY",
    draft: { htmlBody: "BODY", note: "a b" },
  };
  assert.equal(logged("mcp__mail__send_email", mail), "to=bo@acme.example");
  assert.equal(logged("Write", { file_path: "/a b/c", content: "BODY" }), "file_path=/a b/c");
  assert.equal(logged("mcp__db__query", { sql: "DELETE FROM orders" }), "sql=DELETE FROM orders");
  assert.equal(logged("apply_patch", { command: "*** Begin Patch\n+BODY\n*** End Patch" }), "");
});

Deno.test("no secret on a command line reaches the log, however long the line", () => {
  const samples = secretSamples();
  assert.ok(samples.length >= 10);
  for (const [text, secret] of samples) {
    for (const padding of ["", "x".repeat(200)]) {
      const command = `${padding} ${text}`;
      const both = shell(command) + logged("mcp__shell__run", { command });
      assert.ok(!both.includes(secret.slice(-12)), both);
    }
  }
});
