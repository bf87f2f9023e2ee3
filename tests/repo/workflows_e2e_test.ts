import assert from "node:assert/strict";
import { builtCommand } from "../support/command.ts";
import { FORM, Home, ROOT } from "../support/home.ts";
import { condaProgram, testNeeding } from "../support/needs.ts";

const [actionlint, shellcheck] = ["actionlint", "shellcheck"].map((name) => condaProgram(name));
const FOLDER = `${ROOT}/.github/workflows`;

testNeeding(
  [actionlint, shellcheck],
  "actionlint passes the workflows, and finds a fault in one",
  async () => {
    using home = new Home();
    const lint = (...paths) => home.run([actionlint.path, `-shellcheck=${shellcheck.path}`, ...paths]);
    const { code, all } = await lint(...[...Deno.readDirSync(FOLDER)].map(({ name }) => `${FOLDER}/${name}`));
    assert.equal(code, 0, all);

    const release = Deno.readTextFileSync(`${FOLDER}/release.yml`);
    const broken = release.replace("needs: [checks", "needs: [chekcs").replace(
      '"$GITHUB_REF_NAME"',
      "$GH_REPO",
    );
    assert.match(
      (await lint(home.write("broken.yml", broken))).all,
      /"chekcs" which does not exist[^]*SC2086/,
    );
  },
);

Deno.test("the trial that the workflows run on macOS passes here, and fails for a setup that installs nothing", async () => {
  using home = new Home();
  const trial = (...command) => home.run([`${ROOT}/scripts/try-setup`, FORM, ...command]);
  const variables = Object.entries(home.denoEnv).map((pair) => pair.join("="));
  const { code, all } = await trial("env", ...variables, await builtCommand());
  assert.equal(code, 0, all);
  assert.notEqual((await trial("true")).code, 0);
});
