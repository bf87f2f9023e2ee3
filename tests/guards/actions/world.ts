import { GROUP_NAMES } from "../../../core/acts/lib/groups.ts";
import { decideActions, readToolCall } from "../../../mod.ts";
import { Repo } from "../../support/git.ts";
import { cases, shared } from "../../support/home.ts";

export const ACTIONS = ".synthesis/agent-guardrails/actions.json";
export const ALL_GROUPS = Object.fromEntries(GROUP_NAMES.map((group) => [group, "ask"]));

/**
 * Dana's checkout `~/app`, on the pushed branch `topic`. `done` is merged, and `spike` has a commit that is nowhere
 * else. A dirty one also has a stash, an edit of src/index.js and an untracked notes.txt.
 */
export async function makeApp(home, { isDirty = false, origin = "https://github.com/dana/app.git" } = {}) {
  const repo = new Repo(home, "app");
  const date = "2026-01-05T12:00:00Z";
  const script = `set -e
    git config --global user.name Dana; git config --global user.email dana@home.example
    git config --global maintenance.auto false
    git init -q -b main app; cd app; git remote add origin "$1"
    mkdir -p src node_modules/example dist
    echo 'export const answer = 1;' >src/index.js; echo '# app' >README.md
    echo '{ "name": "app", "version": "1.0.0", "type": "module" }' >package.json
    printf 'node_modules/\\ndist/\\n' >.gitignore; touch node_modules/example/index.js dist/index.js
    git add -A; git commit -qm Start
    echo 'An example.' >>README.md; git commit -qam 'Describe the app'; git branch done; git tag -a v1.0.0 -m v1.0.0
    git switch -qc spike; echo '// idea' >>src/index.js; git commit -qam 'Try an idea'
    git switch -qc topic main; echo '// topic' >>src/index.js; git commit -qam 'Add the topic'
    for branch in main topic; do
      git update-ref refs/remotes/origin/$branch $branch; git branch -q -u origin/$branch $branch
    done
    git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main
    [ "$2" = true ] || exit 0
    echo 'Kept only in the stash.' >>README.md; git stash push -qm 'Half-written notes'
    echo '// uncommitted' >>src/index.js; echo 'Kept nowhere else.' >notes.txt`;
  const { code, all } = await home.run(["sh", "-c", script, "sh", origin, String(isDirty)], {
    env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
  });
  if (code !== 0) throw new Error(all);
  home.write(ACTIONS, { groups: ALL_GROUPS });
  return repo;
}

/** For tests that change nothing in them. */
export const APPS = {
  clean: shared((home) => makeApp(home)),
  dirty: shared((home) => makeApp(home, { isDirty: true })),
};

/** The verdict on a command, or on `[tool, input]`. Nothing is run. */
export function judge({ home, dir }, call, more = {}) {
  const [tool_name, tool_input] = typeof call === "string" ? ["Bash", { command: call }] : call;
  return decideActions(readToolCall({ tool_name, tool_input, cwd: dir, ...more }), { env: home.env });
}

/** The model-labelled cases of a group that do not get their label. */
export async function missedCases(group) {
  const missed = [];
  for (
    const { command, tool, input, state, expect } of [...cases("actions"), ...cases("more-actions")].filter((
      one,
    ) => one.group === group)
  ) {
    const { action, reason } = await judge(await APPS[state](), command ?? [tool, input]);
    if (action !== expect) missed.push(`${expect}, not ${action}: ${command ?? tool} (${reason})`);
  }
  return missed;
}
