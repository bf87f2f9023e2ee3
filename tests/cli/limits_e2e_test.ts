import assert from "node:assert/strict";
import { before, CATALOG, claude, HOOKS, jsonl, stop, TRANSCRIPTS } from "../hooks/world.ts";
import { mail, World } from "../screening/world.ts";
import { Repo } from "../support/git.ts";
import { fixture, Home, WORKSPACES } from "../support/home.ts";
import { program, testNeeding } from "../support/needs.ts";
import { StandIn } from "../support/provider.ts";

const MIB = 2 ** 20;
const prlimit = program("prlimit");

testNeeding(
  [prlimit],
  "at and past each stated limit, a program answers within 1 GiB and 30 seconds of processor time",
  async () => {
    using home = new Home();
    using provider = new StandIn({ keeps: false });
    const { dir: cwd } = await Repo.create(home, "site");
    home.write(".synthesis/publish-guard/config.json", { auto_deploy_repos: [cwd] });
    home.write(WORKSPACES, `{"workspaces": {}}${" ".repeat(MIB)}`);
    home.write(HOOKS, {
      hooks: { bare_filename_detector: true, lazy_shortcut_detector: true, quote_provenance_checker: true },
    });
    home.write(CATALOG, fixture("cases/catalog.yaml"));
    const world = new World(home, provider);
    world.configure({ timeout_ms: 60_000 });
    await world.build(
      "account-routing-guard",
      "publish-guard",
      "screening-hook",
      "bare-filename-detector",
      "lazy-shortcut-detector",
      "quote-provenance-checker",
    );

    const shell = (command) => before("Bash", { command }, { cwd });
    const transcript_path = home.write(
      TRANSCRIPTS.claude,
      jsonl([
        claude.gets("x".repeat(100 * MIB)),
        claude.calls("Write", { file_path: "/daily-plans/a", content: "1712345678.123456" }),
      ]),
    );
    for (
      const [command, input, expected] of [
        ["account-routing-guard", before("send_email", {}), /limit of 1 MiB/],
        ["account-routing-guard", "x".repeat(33 * MIB), /limit of 32 MiB/],
        ["publish-guard", shell(`cat >a <<E\n${"text\n".repeat(400_000)}E\ngit push`), /would publish/],
        ["publish-guard", shell(`echo '${"x".repeat(2 * MIB)}'`), /limit of 2 MiB/],
        ["publish-guard", shell(`${"( ".repeat(5000)}git push${" )".repeat(5000)}`), /limit of 64/],
        [
          "publish-guard",
          shell(`${"for a in {1,2,3,4,5,6,7,8}; do ".repeat(8)}make${"; done".repeat(8)}`),
          /^$/,
        ],
        ["publish-guard", shell("true; ".repeat(100_001)), /limit of 100000/],
        ["screening screen", mail("x".repeat(16 * MIB)), /"outcome":"pass"/],
        ["screening screen", mail("x".repeat(31 * MIB)), /limit of 16 MiB.*"id":"/],
        ["screening-hook --after", "x".repeat(33 * MIB), /withheld.*limit of 32 MiB/],
        ["quote-provenance-checker", stop("", { transcript_path }), /1712345678\.123456/],
        ["bare-filename-detector", stop(`See a.md ${"[*a`_(".repeat(MIB)}`, { transcript_path }), /a\.md/],
        ["lazy-shortcut-detector", stop("I will park it. ".repeat(MIB)), /park it/],
      ]
    ) {
      const [name, ...args] = command.split(" ");
      const { all } = await home.run([
        prlimit.path,
        `--data=${1024 * MIB}`,
        "--cpu=30",
        home.path(`dist/${name}`),
        ...args,
      ], { input });
      assert.match(all.slice(0, 2000), expected, `${command}: ${expected} is not in: ${all.slice(0, 300)}`);
    }
  },
);
