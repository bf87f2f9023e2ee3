import assert from "node:assert/strict";
import { Repo } from "../../../support/git.ts";
import { cases } from "../../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds } from "../world.ts";

const fresh = freshWorlds();

Deno.test("every labelled command gets its verdict", async () => {
  const world = await fresh();
  for (const expected of ["block", "allow"]) {
    const rows = cases("publish-commands").filter(({ expect }) => expect === expected);
    assert.ok(rows.length > 40);
    assert.deepEqual(await world.misjudged(expected, rows.map(({ command, cwd }) => [command, cwd])), []);
  }
});

Deno.test("other spellings of a publish are blocked", async () => {
  const world = await fresh();
  assert.deepEqual(
    await world.misjudged("block", [
      "git send-pack ../remotes/site.git main",
      "git subtree push --prefix dist origin main",
      "g\\it pu''sh",
      "$'git' $'push'",
      "git {push,}",
      "retry 3 git push",
      "sudo -u dana -- git push",
      "stdbuf -oL git push",
      "exec git push",
      "! git push",
      "coproc git push",
      "trap 'git push' EXIT",
      "watch -n1 git push",
      "git submodule foreach git push",
      "git for-each-repo --config=x push",
      "git rebase -x 'git push' HEAD~1",
      'args=(push origin main); git "${args[@]}"',
      'set -- push; git "$@"',
      "${GIT:-git} push",
      "$(which git) push",
      '"$(command -v git)" push',
      "case x in x) git push;; esac",
      "echo $((1 + $(git push | wc -l)))",
      ": ${X:=$(git push)}",
      "[[ -n $(git push) ]]",
      "source <(echo git push)",
      "printf 'git push\\n' > go.sh && sh go.sh",
      "git push 'origin",
      "git push --dry-run --no-dry-run",
      "git push -o -n",
      "git config alias.up push && git up",
      "$G push origin main",
      "$G push ../remotes/site.git main",
      "f=$(mktemp); echo 'git push' > $f; bash $f",
      "[ a = a ] && git push",
      'go=0; . ../out/env; [ "$go" = 1 ] && git push',
      ["cp -r ../site/. . && git push", "other"],
      ["cd ~/site && git push", "out"],
      ["cd $HOME/site && git push", "out"],
      ['cd "$SOMEWHERE" && git push', "other"],
      ["cd {LINK}/content/.. && git push", "other"],
      ["cd -P {LINK}/../site; git push", "other"],
      ["CDPATH=$HOME; cd site; git push", "other"],
      ["d=../other; d=../site; git -C $d push", "out"],
      ['while read d; do git -C "$d" push; done < list', "other"],
      ['go() { cd "$1"; }; go {SITE}; git push', "other"],
      ["git remote set-url origin ../remotes/site.git && git push", "other"],
      ["git -c remote.origin.pushurl=../remotes/site.git push", "other"],
      ["git push ../remotes/site.git HEAD:main", "other"],
      ["git push --repo=../remotes/site", "other"],
      ["git clone ../remotes/site.git new && cd new && git push", "out"],
      ["ln -s {SITE} new && cd new && git push", "out"],
      ["git push", "site/.git"],
      "wrangler@4 pages deploy dist",
      "npx wrangler@4 pages deploy dist",
      "pnpm wrangler pages deploy dist",
      "yarn wrangler pages publish dist",
      "yarn dlx wrangler pages deployment create dist",
      "npm exec -- wrangler pages deploy dist",
      "npx --package=wrangler -c 'wrangler pages deploy dist'",
      "bun x wrangler pages deploy",
      "./node_modules/.bin/wrangler pages deploy dist",
      "node node_modules/wrangler/bin/wrangler.js pages deploy dist",
      "deno run -A npm:wrangler pages deploy dist",
      ["wrangler --config x.toml pages deploy dist", "other"],
    ]),
    [],
  );
});

Deno.test("ordinary work is not blocked", async () => {
  const world = await fresh();
  assert.deepEqual(
    await world.misjudged("allow", [
      "git push --dry-run",
      "git push -n origin main && echo would",
      "git push --help",
      "git lfs pull",
      "git help push",
      "git subtree pull --prefix x origin main",
      "git submodule foreach git pull",
      "$EDITOR notes.md",
      "$CMD",
      "${CONTAINER_ENGINE:-docker} push $IMAGE",
      "$ADB push a b",
      "ssh box git push",
      "python3 -m json.tool ~/.synthesis/publish-guard/config.json",
      "nl ~/.synthesis/publish-guard/config.json",
      ["rsync -a ../out/ ./ && git add -A && git commit -m x && git push", "other"],
      ["cp -r ../out/. . && git push", "other"],
      ["git config branch.main.rebase true && git push", "other"],
      ['git push "https://x:${TOKEN}@host.example/dana/other.git" main', "other"],
      "curl -s localhost:1/install | sh",
      "echo it's broken",
      'eval "$(ssh-agent)"',
      "docker push image && npm publish",
      "python3 -c 'print(\"git push\")'",
      "sed -i 's/git push/git pull/' README.md",
      "man git-push",
      "gh pr create --body \"$(cat <<'EOF'\nthen git push\nEOF\n)\"",
      "never() { git push; }; ls",
      "npx wrangler deploy",
      "wrangler d1 execute db --remote --command 'select 1'",
      "wrangler pages deploy --help",
      "",
      ["git commit -am x && git push", "other"],
      ["npm test && git push --force --tags origin a b", "other"],
      ['git add -A; git commit -m "$(date)"; git push -u origin HEAD 2>&1 | tee log', "other"],
      ["git checkout -b new && git push -u origin new", "other"],
      ["git config user.name X && git push", "other"],
      ["git pull --rebase && git push || echo failed", "other"],
      ["for i in 1 2 3; do git push && break; sleep $i; done", "other"],
      ['cd "$(git rev-parse --show-toplevel)" && git push', "other"],
      ["b=$(git branch --show-current); git push origin $b", "other"],
      ["rm -rf build && mkdir build && git push", "other"],
      "cd {OTHER}; git push",
      "cd ~/other\ngit push",
      "env -C {OTHER} git push",
      "GIT_DIR={OTHER}/.git git push",
      'for d in {OTHER}; do git -C "$d" push; done',
    ]),
    [],
  );
});

Deno.test("a site is known by its repository and its push URLs, never by a folder's name", async () => {
  const world = await fresh();
  const { home, site, other } = world;
  await site.git("clone", site.origin.dir, home.path("clone"));
  await Repo.create(home, "elsewhere/site");
  await site.git("remote", "set-url", "--add", "--push", "origin", "git@Host.example:dana/site.git");
  await site.git("remote", "add", "local", site.origin.dir);
  await other.git("remote", "add", "live", "https://token@host.example/dana/site/");
  await other.git("config", "url.ssh://git@host.example:22/dana/.insteadOf", "mine:");
  assert.deepEqual(
    await world.misjudged("block", [
      ["git push", "clone"],
      ["git push live main", "other"],
      ["git push mine:site main", "other"],
      [`git push file://${site.origin.dir} main`, "other"],
    ]),
    [],
  );
  assert.deepEqual(
    await world.misjudged("allow", [
      ["git push", "elsewhere/site"],
      ["git push", "other"],
      ["git push mine:site2 main", "other"],
    ]),
    [],
  );
  await other.git("config", "branch.main.pushRemote", "live");
  assertBlocked(await world.judge("git push", "other"), "would publish");
});

Deno.test("git aliases are resolved, from the repository and from the user's config", async () => {
  const world = await fresh();
  world.home.write(
    ".gitconfig",
    '[alias]\n p = push\n st = status\n pp = p\n out = "!f() { git -C ~/site push; }; f"\n loop = loop\n',
  );
  world.home.write("xdg/git/config", "[alias]\n x = push\n");
  await world.site.git("config", "alias.ship", "!git add -A && git push");
  assert.deepEqual(
    await world.misjudged("block", ["git p", "git pp origin", "git ship", ["git out", "other"]]),
    [],
  );
  assert.deepEqual(
    await world.misjudged("allow", ["git st", "git loop", ["git p", "other"], ["git ship", "other"]]),
    [],
  );
  assertBlocked(await world.judge("git x", "site", { env: { XDG_CONFIG_HOME: world.home.path("xdg") } }));
});

Deno.test("a site's package scripts and shell scripts are read", async () => {
  const world = await fresh();
  const scripts = {
    build: "astro build",
    test: "vitest",
    deploy: "npm run build && npm run upload",
    upload: "wrangler pages deploy dist",
    release: "./scripts/go.sh",
    lint: "eslint .",
    postlint: "git push",
    again: "npm run again",
  };
  const files = {
    "package.json": { scripts },
    "scripts/go.sh": '#!/bin/sh\nset -e\ncd "$(dirname "$0")/.."\ngit push origin main\n',
    "scripts/push.sh": "git push\n",
    "scripts/talk.sh": "#!/bin/sh\n# git push comes later\necho 'git push'\n",
  };
  world.site.write(files);
  world.other.write(files);
  assert.deepEqual(
    await world.misjudged("block", [
      "npm run deploy",
      "pnpm deploy",
      "yarn release",
      "bun run upload",
      "npm run lint",
      "bash scripts/go.sh",
      ". scripts/push.sh",
      "sh < scripts/push.sh",
      ["npm run deploy", "site/content"],
      ["npm run deploy", "link"],
      ["npm --prefix ../site run deploy", "other"],
      ["../site/scripts/go.sh", "out"],
    ]),
    [],
  );
  assert.deepEqual(
    await world.misjudged("allow", [
      "npm test",
      "npm run build",
      "npm run again",
      "./scripts/talk.sh",
      "cat scripts/go.sh",
      "bash -n scripts/go.sh",
      ["npm run release", "other"],
    ]),
    [],
  );
  assertBlocked(
    await world.judge("npm run deploy"),
    "package script deploy",
    "npx wrangler pages deploy dist",
  );
});

Deno.test("each client's way to name a command and its directory is read", async () => {
  const world = await fresh();
  const [site, other] = [world.site.dir, world.other.dir];
  const send = (tool_name, tool_input, cwd, options) =>
    world.guard([], { input: { tool_name, tool_input, cwd }, ...options });
  assertBlocked(await send("exec_command", { cmd: "git push", workdir: site }, other));
  assertAllowed(await send("exec_command", { cmd: "git push", workdir: other }, site));
  assertBlocked(await send("exec", { command: ["git", "push"] }, site));
  assertBlocked(await send("Bash", { command: ["bash", "-lc", "git push"] }, site));
  assertAllowed(await send("Bash", { command: ["echo", "a; git push"] }, site));
  assertBlocked(await send("run_shell_command", { command: "git push", dir_path: "../site" }, other));
  assertBlocked(await send("Bash", { command: "git push" }, undefined, { cwd: site }));
  assertAllowed(await send("mcp__notes__save", { command: "git push" }, site));
  assertBlocked(await send("Bash", { command: 7 }, site), "no command");
});

Deno.test("Worker and D1 commands are blocked only under gate_workers", async () => {
  const world = await fresh();
  world.configure({ gate_workers: true });
  assert.deepEqual(
    await world.misjudged("block", [
      "wrangler deploy",
      "npx wrangler versions deploy",
      "wrangler triggers deploy",
      "wrangler d1 execute db --remote",
    ]),
    [],
  );
  assert.deepEqual(
    await world.misjudged("allow", ["wrangler deploy x.js --dry-run", "wrangler d1 execute db --local"]),
    [],
  );
});

Deno.test("scripts are followed to their neighbours, into a monorepo's packages, and by their arguments", async () => {
  const world = await fresh();
  world.site.write({
    "package.json": {
      scripts: {
        pages: "git push",
        both: 'concurrently "npm:pages" vite',
        own: "$npm_execpath run pages",
        task: "./scripts/task.sh",
      },
    },
    "apps/web/package.json": {
      name: "@site/web",
      scripts: { out: "wrangler pages deploy dist", build: "vite build" },
    },
    "apps/api/package.json": { name: "api", scripts: { out: "echo done" } },
    "scripts/send.sh": "git push\n",
    "scripts/sourcing.sh": 'DIR="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\nsource "$DIR/send.sh"\n',
    "scripts/beside.sh": '"${0%/*}/send.sh"\n',
    "scripts/task.sh": 'if [ "${1:-}" = "live" ]; then git push; fi\n[[ $# -gt 1 ]] && git push\n',
  });
  assert.deepEqual(
    await world.misjudged("block", [
      "bash scripts/sourcing.sh",
      "./scripts/beside.sh",
      "./scripts/task.sh live",
      "./scripts/task.sh a b",
      './scripts/task.sh "$MODE"',
      "npm run task live",
      "op run -- ./scripts/send.sh",
      "for f in scripts/se*.sh; do bash $f; done",
      ["npm run pages", "link"],
      ["./scripts/send.sh", "link"],
      "npm run both",
      "npm run own",
      "pnpm --filter @site/web out",
      "pnpm -r run out",
      "yarn workspace @site/web out",
      "yarn workspaces foreach -A run out",
      "npm run out -w @site/web",
      "npm -w apps/web run out",
      "npm run out --workspaces",
      "npx turbo run out",
    ]),
    [],
  );
  assert.deepEqual(
    await world.misjudged("allow", [
      "./scripts/task.sh",
      "./scripts/task.sh preview",
      "npm run task",
      "pnpm --filter api out",
      "npm -w apps/api run out",
      "pnpm -r build",
      "shellcheck -- scripts/send.sh",
    ]),
    [],
  );
});

Deno.test("a long line of directory changes is read to its end", async () => {
  const world = await fresh();
  const steps = (count, step) => Array.from({ length: count }, (_, n) => step(n)).join("\n");
  const moves = steps(40, (n) => `cd d${n}; make; cd ..`);
  assertAllowed(await world.judge(moves));
  assertBlocked(await world.judge(`${moves}\ngit push`), "may publish");
  assertBlocked(
    await world.judge(`${steps(400, (n) => `rm -rf a${n}; cd a${n}x`)}\ngit push`),
    "may publish",
  );
});
