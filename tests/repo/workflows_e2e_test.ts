import assert from "node:assert/strict";
import { Home, ROOT } from "../support/home.ts";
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
