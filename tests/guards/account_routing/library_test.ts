import assert from "node:assert/strict";
import { decideRouting, parseRoutingConfig, readToolCall } from "../../../mod.ts";

const config = parseRoutingConfig(
  '{"workspaces": {"~/acme": {"account": "dana@acme.example"}}}',
  "/home/dana",
);
const action = (command, cwd = "/home/dana/acme") =>
  decideRouting(readToolCall({ tool_name: "Bash", tool_input: { command }, cwd }), config).action;

Deno.test("the library judges a shell command as the guard does", () => {
  for (const wrapper of ["", "op run -- ", "sudo -u dana "]) {
    assert.equal(action(`${wrapper}gog gmail send --account dana@home.example --to a@b.example`), "block");
    assert.equal(action(`${wrapper}gog gmail send --account dana@acme.example --to a@b.example`), "allow");
  }
  assert.equal(action("cd ~/acme && msmtp a@b.example < note", "/home/dana"), "block");
  assert.equal(action("git status"), "allow");
});
