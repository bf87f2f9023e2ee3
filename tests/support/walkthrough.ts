/** docs/walkthrough.md as a script, and the check of its output against what the page shows. */
import assert from "node:assert/strict";
import { ROOT } from "./home.ts";

const PAGE = Deno.readTextFileSync(`${ROOT}/docs/walkthrough.md`);

/** Each block of commands, with the blocks of output that follow it. */
const [OPENING, ...STEPS] = PAGE.split(/^```sh\n/m).slice(1).map((part) => ({
  commands: part.split(/^```/m)[0],
  shown: [...part.matchAll(/^```text\n([^]*?)^```/gm)].map(([, text]) => text),
}));

const MARK = "== next step ==";

/** The first block starts a shell, which gets the others as its input and stops at a command that fails. */
export const WALKTHROUGH = `{
${OPENING.commands}} <<'END_OF_PAGE'
{
set -e
${STEPS.map(({ commands }) => `echo '${MARK}'\n${commands}`).join("")}} </dev/null 2>&1
END_OF_PAGE
`;

const general = (text) => text.replace(/\b[\da-f]{7}\b/g, "COMMIT").replace(/\s+/g, " ").trim();

export function assertAsShown(output, practiceHome) {
  const printed = output.replaceAll(practiceHome, "~").split(MARK).slice(1);
  assert.equal(printed.length, STEPS.length, output);
  assert.ok(STEPS.flatMap(({ shown }) => shown).length >= 10);
  for (const [index, { commands, shown }] of STEPS.entries()) {
    for (const text of shown) {
      const pattern = text.split("…").map((piece) => RegExp.escape(general(piece))).join(".*");
      assert.ok(
        new RegExp(pattern).test(general(printed[index])),
        `${commands}\nThe page shows:\n${text}\nIt printed:${printed[index]}`,
      );
    }
  }
}
