import assert from "node:assert/strict";
import { Repo } from "../../../support/git.ts";
import { cases } from "../../../support/home.ts";
import { assertAllowed, assertBlocked } from "../../../support/verdicts.ts";
import { freshWorlds } from "../world.ts";

const fresh = freshWorlds();

Deno.test("every labelled command gets its verdict", async () => {
  const world = await fresh();
  const labelled = (expected) => cases("publish-commands").filter(({ expect }) => expect === expected);
  const [blocked, allowed] = [labelled("block"), labelled("allow")];
  assert.ok(blocked.length > 40 && allowed.length > 40);
  for (const { command, cwd, reason } of blocked) {
    await world.assertBlocks({ [reason]: [[command, cwd]] });
  }
  await world.assertAllows(allowed.map(({ command, cwd }) => [command, cwd]));
});

Deno.test("other spellings of a publish are blocked", async () => {
  const world = await fresh();
  await world.assertBlocks({
    "uses git send-pack": ["git send-pack ../remotes/site.git main"],
    "uses git subtree": ["git subtree push --prefix dist origin main"],
    "no approval": [
      "g\\it pu''sh",
      ["cd ~/site && git push", "out"],
      ["cd {LINK}/content/.. && git push", "other"],
      ["git push ../remotes/site.git HEAD:main", "other"],
      ["git push", "site/.git"],
      "wrangler@4 pages deploy dist",
      "npx wrangler@4 pages deploy dist",
      "./node_modules/.bin/wrangler pages deploy dist",
      "node node_modules/wrangler/bin/wrangler.js pages deploy dist",
    ],
    "is in a line that has an expansion": [
      "$'git' $'push'",
      "git {push,}",
      "${GIT:-git} push",
      "$(which git) push",
      '"$(command -v git)" push',
      "echo $((1 + $(git push | wc -l)))",
      ": ${X:=$(git push)}",
      "$G push origin main",
      "$G push ../remotes/site.git main",
      ["cd $HOME/site && git push", "out"],
    ],
    "follows, or is wrapped in, another command": [
      "retry 3 git push",
      "sudo -u dana -- git push",
      "stdbuf -oL git push",
      "exec git push",
      "watch -n1 git push",
      "git config alias.up push && git up",
      "[ a = a ] && git push",
      "pnpm wrangler pages deploy dist",
      "yarn wrangler pages publish dist",
      "yarn dlx wrangler pages deployment create dist",
      "npm exec -- wrangler pages deploy dist",
      "npx --package=wrangler -c 'wrangler pages deploy dist'",
      "bun x wrangler pages deploy",
      "deno run -A npm:wrangler pages deploy dist",
    ],
    "is in a line that has a wrapper": ["! git push"],
    "is in a line that has a group, loop or function": [
      "coproc git push",
      "case x in x) git push;; esac",
      "[[ -n $(git push) ]]",
    ],
    "its directory is not known until it runs": [
      "trap 'git push' EXIT",
      "git submodule foreach git push",
      "git for-each-repo --config=x push",
      ['cd "$SOMEWHERE" && git push', "other"],
      ['while read d; do git -C "$d" push; done < list', "other"],
    ],
    'is inside "git rebase"': ["git rebase -x 'git push' HEAD~1"],
    "is in a line that has several commands": [
      'args=(push origin main); git "${args[@]}"',
      'set -- push; git "$@"',
      'go=0; . ../out/env; [ "$go" = 1 ] && git push',
      ["cd -P {LINK}/../site; git push", "other"],
      ["CDPATH=$HOME; cd site; git push", "other"],
      ["d=../other; d=../site; git -C $d push", "out"],
      ['go() { cd "$1"; }; go {SITE}; git push', "other"],
    ],
    'is inside "/dev/fd/63"': ["source <(echo git push)"],
    'is inside "go.sh"': ["printf 'git push\\n' > go.sh && sh go.sh"],
    "mentions a publish": ["git push 'origin"],
    'uses "--dry-run"': ["git push --dry-run --no-dry-run"],
    "--push-option=-n": ["git push -o -n"],
    'is inside "/tmp/tmp.': ["f=$(mktemp); echo 'git push' > $f; bash $f"],
    "an earlier command changes git's remotes": [["cp -r ../site/. . && git push", "other"], [
      "git remote set-url origin ../remotes/site.git && git push",
      "other",
    ]],
    'sets git\'s "remote.origin.pushurl"': [[
      "git -c remote.origin.pushurl=../remotes/site.git push",
      "other",
    ]],
    'uses "--repo"': [["git push --repo=../remotes/site", "other"]],
    "an earlier command makes, moves or removes its directory": [[
      "git clone ../remotes/site.git new && cd new && git push",
      "out",
    ]],
    "its directory does not exist yet": [["ln -s {SITE} new && cd new && git push", "out"]],
    "uses --config": [["wrangler --config x.toml pages deploy dist", "other"]],
  });
});

Deno.test("ordinary work is not blocked", async () => {
  const world = await fresh();
  await world.assertAllows([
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
    ["npx wrangler deploy", "other"],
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
  ]);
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
  await world.assertBlocks({
    "no approval": [["git push", "clone"], ["git push live main", "other"], [
      "git push mine:site main",
      "other",
    ], [`git push file://${site.origin.dir} main`, "other"]],
  });
  await world.assertAllows([
    ["git push", "elsewhere/site"],
    ["git push", "other"],
    ["git push mine:site2 main", "other"],
  ]);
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
  await world.assertBlocks({
    "no approval": ["git p", "git pp origin"],
    'is inside "git alias ship"': ["git ship"],
    'is inside "git alias out"': [["git out", "other"]],
  });
  await world.assertAllows(["git st", "git loop", ["git p", "other"], ["git ship", "other"]]);
  const env = { XDG_CONFIG_HOME: world.home.path("xdg") };
  assertBlocked(await world.judge("git x", "site", { env }), "a push that would publish");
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
  await world.assertBlocks({
    'is inside "package script deploy"': [
      "npm run deploy",
      "pnpm deploy",
      ["npm run deploy", "site/content"],
      ["npm run deploy", "link"],
      ["npm --prefix ../site run deploy", "other"],
    ],
    'is inside "package script release"': ["yarn release"],
    'is inside "package script upload"': ["bun run upload"],
    'is inside "package script postlint"': ["npm run lint"],
    'is inside "scripts/go.sh"': ["bash scripts/go.sh"],
    'is inside "scripts/push.sh"': [". scripts/push.sh"],
    "follows, or is wrapped in, another command": ["sh < scripts/push.sh"],
    'is inside "../site/scripts/go.sh"': [["../site/scripts/go.sh", "out"]],
  });
  await world.assertAllows([
    "npm test",
    "npm run build",
    "npm run again",
    "./scripts/talk.sh",
    "cat scripts/go.sh",
    "bash -n scripts/go.sh",
    ["npm run release", "other"],
  ]);
  assertBlocked(
    await world.judge("npm run deploy"),
    "package script deploy",
    "&& npm run deploy",
  );
});

Deno.test("each client's way to name a command and its directory is read", async () => {
  const world = await fresh();
  const [site, other] = [world.site.dir, world.other.dir];
  const send = (tool_name, tool_input, cwd) => world.guard([], { input: { tool_name, tool_input, cwd } });
  assertBlocked(await send("exec_command", { cmd: "git push", workdir: site }, other), "no approval");
  assertAllowed(await send("exec_command", { cmd: "git push", workdir: other }, site));
  assertBlocked(await send("exec", { command: ["git", "push"] }, site), "no approval");
  assertBlocked(await send("Bash", { command: ["bash", "-lc", "git push"] }, site), "no approval");
  assertAllowed(await send("Bash", { command: ["echo", "a; git push"] }, site));
  assertBlocked(
    await send("run_shell_command", { command: "git push", dir_path: "../site" }, other),
    "no approval",
  );
  assertAllowed(await send("mcp__notes__save", { command: "git push" }, site));
  assertBlocked(await send("Bash", { command: 7 }, site), "no command");
});

Deno.test("Worker and D1 commands are blocked only under gate_workers", async () => {
  const world = await fresh();
  world.configure({ gate_workers: true });
  await world.assertBlocks({
    "gate_workers": [
      "wrangler deploy",
      "npx wrangler versions deploy",
      "wrangler triggers deploy",
      "wrangler d1 execute db --remote",
    ],
  });
  await world.assertAllows(["wrangler deploy x.js --dry-run", "wrangler d1 execute db --local"]);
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
  await world.assertBlocks({
    'is inside "scripts/sourcing.sh"': ["bash scripts/sourcing.sh"],
    'is inside "./scripts/beside.sh"': ["./scripts/beside.sh"],
    'is inside "./scripts/task.sh"': [
      "./scripts/task.sh live",
      "./scripts/task.sh a b",
      './scripts/task.sh "$MODE"',
    ],
    'is inside "package script task"': ["npm run task live"],
    'is inside "./scripts/send.sh"': ["op run -- ./scripts/send.sh", ["./scripts/send.sh", "link"]],
    'is inside "scripts/se*.sh"': ["for f in scripts/se*.sh; do bash $f; done"],
    'is inside "package script pages"': [["npm run pages", "link"]],
    'is inside "package script both"': ["npm run both"],
    'is inside "package script own"': ["npm run own"],
    'is inside "package script out"': [
      "pnpm --filter @site/web out",
      "pnpm -r run out",
      "yarn workspace @site/web out",
      "yarn workspaces foreach -A run out",
      "npm run out -w @site/web",
      "npm -w apps/web run out",
      "npm run out --workspaces",
      "npx turbo run out",
    ],
  });
  await world.assertAllows([
    "./scripts/task.sh",
    "./scripts/task.sh preview",
    "npm run task",
    "pnpm --filter api out",
    "npm -w apps/api run out",
    "pnpm -r build",
    "shellcheck -- scripts/send.sh",
  ]);
});
