import assert from "node:assert/strict";
import { ANCESTRY_FUNCTION, beganAfter } from "../../../../guards/publish/backstop/ancestry.ts";
import { program, testNeeding } from "../../../support/needs.ts";

const QUESTION = Date.parse("2027-01-01T10:00:00.500Z");
const at = (group, second) => `  1  ${group} Fri Jan  1 10:00:0${second} 2027`;
const CLIENT = [at(7, 0), at(7, 0), "client"];

Deno.test("every process between the client and the hook must have begun after the question", () => {
  const judge = (...lines) => beganAfter(lines.join("\n"), QUESTION);
  assert.ok(judge(at(9, 2), at(9, 1), ...CLIENT));
  assert.ok(judge("1 9 1798797601.000000000 -49", ...CLIENT));
  const refused = {
    "a loop": [at(9, 2), at(9, 0), ...CLIENT],
    "a loop that gives each push a group": [at(10, 2), at(9, 0), ...CLIENT],
    "a loop from just before": ["1 9 1798797601.000000000 -51", ...CLIENT],
    "an orphan": [at(9, 2), at(9, 2), at(1, 0), at(1, 0)],
    "the client's own process": [at(7, 2), ...CLIENT],
    "a start that cannot be read": ["1 9 soon", ...CLIENT],
    "no list": [""],
  };
  for (const [name, lines] of Object.entries(refused)) assert.ok(!judge(...lines), name);
});

const SOURCES = {
  "/proc, if there is one": ANCESTRY_FUNCTION,
  ps: ANCESTRY_FUNCTION.replaceAll("/proc/", "/none/"),
};

for (const [source, definition] of Object.entries(SOURCES)) {
  testNeeding([program("ps"), program("bash")], `the hook lists real processes from ${source}`, async () => {
    // With `set -m` the job gets a process group of its own, as a client's command does.
    const list = async (client) => {
      const line = `set -m; QWEN_CODE_LAUNCHER_PID=${client} sh -c "$0" & wait`;
      const options = { args: ["-c", line, `${definition}\nancestry`], env: { TZ: "Asia/Tokyo" } };
      return new TextDecoder().decode((await new Deno.Command("bash", options).output()).stdout);
    };
    const before = Date.now() - 10 * 60_000;
    const listed = await list("$$");
    assert.ok(beganAfter(listed, before), listed);
    assert.ok(!beganAfter(listed, Date.now() + 20), listed);
    assert.ok(!beganAfter(await list("99999999"), before));
    assert.equal(await list(""), "");
  });
}
