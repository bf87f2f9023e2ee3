import assert from "node:assert/strict";
import { parse } from "smol-toml";
import { setTomlValue } from "../../../cli/settings/toml_edit.ts";

Deno.test("a TOML key is added and removed in any spelling of its table", () => {
  for (
    const text of [
      '[a."b c"]\ncommand = "x"',
      '[a]\n"b c" = { command = "x" }\n',
      'a."b c".command = "x"\n',
      "a = {'b c' = {z = 1, command = 'x'}}",
    ]
  ) {
    const added = setTomlValue(text, ["a", "b c"], "list", ["K"], "command");
    assert.deepEqual(parse(added).a["b c"].list, ["K"]);
    assert.equal(setTomlValue(added, ["a", "b c"], "list", undefined, "command"), text);
  }
});
