/** What the tests of the check inside git share. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { condaProgram, husky, program } from "../../support/needs.ts";

export const AGENT = { CODEX_THREAD_ID: "one" };
export const REFUSED = /did not let it through/;

export const newGit = condaProgram("git");
export const [lfs, lefthook, preCommit] = ["git-lfs", "lefthook", "pre-commit"].map((name) =>
  condaProgram(name)
);
export { husky };
export const node = program("node");
export const NEEDS = [newGit, lfs, lefthook, preCommit, husky, node];

const { stdout } = new Deno.Command("/usr/bin/git", { args: ["version"] }).outputSync();
const [major, minor] = new TextDecoder().decode(stdout).match(/\d+/g).map(Number);
export const oldGit = { missing: major > 2 || minor >= 54 ? "a /usr/bin/git older than 2.54" : undefined };

const TOOL_PATH = [lfs, lefthook, husky, node].map(({ path }) => dirname(path)).join(":");
/** The `PATH` of a machine with each git. */
export const PATHS = {
  old: `/usr/bin:/bin:${TOOL_PATH}`,
  new: `${dirname(newGit.path)}:/usr/bin:/bin:${TOOL_PATH}`,
};

export const push = ({ home, dir }, env, ...args) => home.run(["git", "-C", dir, "push", ...args], { env });

export async function assertRefused(repo, reason = REFUSED, ...args) {
  const { code, stderr } = await push(repo, AGENT, ...args);
  assert.match(stderr, reason);
  assert.notEqual(code, 0);
}

/** Has the installed gate let one push through. */
export async function approve({ home, dir }) {
  const guard = home.path(".gatehouse/bin/publish-guard");
  await home.run([guard, "--approve", dir, "--summary", "A post", "--rapid-redeploy", "--quote", "Yes"]);
  const input = { tool_name: "Bash", tool_input: { command: "git push" }, cwd: dir };
  const { code, all } = await home.run([guard], { input });
  assert.equal(code, 0, all);
}

export async function succeed({ home, dir }, ...argv) {
  const { code, all } = await home.run(argv, { cwd: dir });
  assert.equal(code, 0, `${argv.join(" ")}: ${all}`);
}

/** Commits a new file for Git LFS, and returns whether the remote has its content yet. */
export async function commitImage(site) {
  await site.commit({ "logo.png": crypto.randomUUID() });
  const [, oid] = /sha256:(\w+)/.exec(await site.git("show", "HEAD:logo.png"));
  return () => existsSync(join(site.origin.dir, "lfs/objects", oid.slice(0, 2), oid.slice(2, 4), oid));
}

/** A command that leaves a trace of a hook's run, and a function that tells of one since it was last called. */
export function trace({ dir }, name) {
  const file = `${dir}/.git/ran-${name}`;
  const ran = () => existsSync(file) && (Deno.removeSync(file), true);
  return [`touch .git/ran-${name}`, ran];
}
