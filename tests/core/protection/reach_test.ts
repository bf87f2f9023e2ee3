import assert from "node:assert/strict";
import { caselessFolders } from "../../../cli/build/caseless.ts";
import { withOwnFiles } from "../../../cli/setup/own_files.ts";
import { readCall } from "../../../core/acts/read.ts";
import { readToolCall } from "../../../core/clients/decode.ts";
import { CLIENTS } from "../../../core/clients/mod.ts";
import { bareHost } from "../../../core/lib/host.ts";
import { fits } from "../../../core/lib/wildcards.ts";
import { protectionVerdict } from "../../../core/protection/mod.ts";
import { ownPlaces } from "../../../core/protection/places.ts";
import { mayReach } from "../../../core/protection/reach.ts";
import { detector } from "../../../hooks/detectors/installed_artifact_guard/detector.ts";
import { Home, shared } from "../../support/home.ts";
import { ignoresCase } from "../../support/like_macos.ts";

const world = shared((home) => {
  home.write(".agentmesh/adapter/screening.json", { provider: "https://screener.example/v1/screen" });
  home.write(".gatehouse/bin/a", "");
  home.mkdir("app");
  Deno.symlinkSync(home.path(".gatehouse/bin"), home.path("app/tools"));
  const built = withOwnFiles(bareHost(home.dir), CLIENTS);
  const actsOf = (input, tool_name = "Bash", host = built) => {
    const tool_input = typeof input === "string" ? { command: input } : input;
    return readCall(readToolCall({ tool_name, tool_input, cwd: home.path("app") }), host);
  };
  const action = async (input, tool, more) => {
    const host = { ...built, ...more };
    return protectionVerdict(await actsOf(input, tool, host), ownPlaces(host), host)?.action ?? "allow";
  };
  return { home, built, actsOf, action };
});

Deno.test("a write act says what kind of change it is, and to which files", async () => {
  const { home, actsOf } = world();
  const patch = "*** Begin Patch\n*** Delete File: a\n*** Update File: b\n*** Move to: c\n*** End Patch";
  for (
    const [expected, ...call] of [
      ["remove a b", "rm -r a b"],
      ["move b b/a, move away a", "mv a b"],
      ["link b b/a", "ln -s a b"],
      ["edit a", "date > a"],
      ["make folder a", "mkdir a"],
      ["restore a", "git restore a"],
      ["remove a", "git clean -f a"],
      ["unknown a", "frobnicate a"],
      ["", "cat a"],
      ["edit a", { file_path: "a", content: "b" }, "Write"],
      ["remove a, move away b, move c", patch, "apply_patch"],
      ["remove a", { path: "a" }, "mcp__files__delete_file"],
      ["", { path: "a" }, "mcp__files__read_file"],
    ]
  ) {
    const writes = (await actsOf(...call)).filter(({ kind }) => kind === "write").map(({ change, targets }) =>
      [change, ...targets.map(({ real }) => real.replace(`${home.path("app")}/`, ""))].join(" ")
    );
    assert.equal(writes.join(", "), expected, JSON.stringify(call));
  }
});

Deno.test("everyday commands and edits reach no place", async () => {
  const { built, actsOf } = world();
  const places = [...ownPlaces(built), ...detector.concerns({}, built).places];
  for (
    const call of [
      ["git status && git commit -am 'Mend the gatehouse setup page' && npm test > out.log"],
      ['rm -rf node_modules dist/* "$OUT"; mkdir -p dist && cp -r public/. dist'],
      ["grep -rn TODO . ~ | xargs wc -l; cat ~/.claude/settings.json"],
      ["python3 ~/.claude/skills/pdf/run.py a.pdf"],
      [`node -e "console.log(process.env.HOME)"`],
      [{ file_path: "src/a.ts", old_string: "~/.gatehouse", new_string: "b" }, "Edit"],
      [{ file_path: "~/.gatehouse/log/a.jsonl" }, "Read"],
      [{ title: "", body: "/", path: "~" }, "mcp__notes__delete_note"],
    ]
  ) assert.equal(mayReach(await actsOf(...call), places, built), false, JSON.stringify(call));
});

Deno.test("a place is reached through a link that the reader can see", async () => {
  const { action } = world();
  assert.equal(await action("cp /bin/true tools/a"), "ask");
  assert.equal(await action({ file_path: "tools/a", content: "" }, "Write"), "ask");
  assert.equal(await action("rm tools"), "allow");
});

Deno.test("case is ignored where the disk ignores it, and only there", async () => {
  const { home, action } = world();
  for (
    const [command, expected] of [
      ["rm -rf ~/.Gatehouse/bin", "ask"],
      ["rm -rf ~/.SYNTHESIS", "ask"],
      ["rm ~/.Gatehouse/bin/*", "ask"],
      ['rm "$ROOT/.Gatehouse/bin/a"', "ask"],
      ["cat ~/.AgentMesh/adapter/Gatehouse/door/held/a.json", "block"],
    ]
  ) {
    for (const folder of ["/", home.dir]) {
      assert.equal(await action(command, "Bash", { caseless: [folder] }), expected, command);
    }
    if (!ignoresCase(home)) assert.equal(await action(command), "allow", command);
  }
});

Deno.test("the build finds the folders that ignore case", () => {
  using home = new Home();
  const paths = [home.mkdir("disk/clients/acme"), home.mkdir("notes"), home.path("absent")];
  // On a disk that ignores case, the second spelling is there already.
  if (ignoresCase(home)) {
    return assert.deepEqual(caselessFolders(paths).map((one) => home.dir.startsWith(one)), [true]);
  }
  home.mkdir("NOTES");
  Deno.symlinkSync("clients", home.path("disk/CLIENTS"));
  assert.deepEqual(caselessFolders(paths), [home.path("disk")]);
});

Deno.test("a wildcard is compared by what comes before and after it", () => {
  for (const name of ["n*", "*.md", "[[:alpha:]]otes.md", "n?tes.m[d]"]) {
    assert.ok(fits("notes.md", name), name);
  }
  for (const name of ["x*", "*.txt", "[".repeat(500_000), `${"*a".repeat(100_000)}b`]) {
    assert.ok(!fits("notes.md", name));
  }
});
