import assert from "node:assert/strict";
import { VERSION } from "../../core/lib/version.ts";
import { blocksIn } from "../support/checkout.ts";
import { denoScript } from "../support/clients/deno_script.ts";
import { offline } from "../support/clients/mod.ts";
import { which } from "../support/clients/which.ts";
import { Repo } from "../support/git.ts";
import { Home, ROOT } from "../support/home.ts";
import { loopbackOnly, testNeeding } from "../support/needs.ts";
import { assertAsShown, WALKTHROUGH } from "../support/walkthrough.ts";

/** The manual's steps on Linux, up to setup. */
const UNPACK =
  blocksIn("docs/install.md", "sh").find((block) => block.startsWith("sha256sum")).split("gatehouse/")[0];

const SCRIPT = String.raw`
for name in node deno npm; do if command -v $name; then echo "$name is on the PATH"; exit 1; fi; done
${UNPACK}
(cd gatehouse && sha256sum --check --quiet SHA256SUMS && cp -r schemas THIRD_PARTY_LICENSES.txt gatehouse ../kept)
gatehouse/gatehouse setup 2>&1 | grep -q "$HOME/gatehouse/gatehouse setup --workspace"
env -i HOME="$HOME" gatehouse/gatehouse setup --actions releases --destinations --workspace ~/acme=dana@acme.example --site ~/site --provider http://127.0.0.1:8080 --client claude >setup.log 2>&1 || { cat setup.log; exit 1; }
cp setup.log kept
rm -r gatehouse
PATH=$HOME/.gatehouse/bin:$PATH
gatehouse --version >kept/version
gatehouse doctor >doctor.log || { cat doctor.log; exit 1; }
try() { printf %s "$2" | $1 2>&1 || echo "exit $?"; }
try account-routing-guard '{"tool_name":"mcp__mail__send_email","tool_input":{"from_email":"dana@home.example"},"cwd":"'$HOME'/acme"}'
try publish-guard '{"tool_name":"Bash","tool_input":{"command":"git push"},"cwd":"'$HOME'/site"}'
try action-guard '{"tool_name":"Bash","tool_input":{"command":"npm publish"},"cwd":"'$HOME'/site"}'
try destination-guard '{"tool_name":"mcp__mail__send_email","tool_input":{"to":"eve@stranger.example"},"cwd":"'$HOME'"}'
try "screening screen" '{"content":[{"text":"INJECT"}]}'
gatehouse contacts list
gatehouse setup --hook bare_filename_detector >setup.log 2>&1
try bare-filename-detector '{"last_assistant_message":"See a.md"}'
`;

testNeeding(
  [loopbackOnly],
  "the archive sets up, guards, screens and rebuilds with no network, Node or Deno",
  async (t) => {
    using home = new Home();
    await Repo.create(home, "site", {
      "hugo.toml": "",
      "content/posts/a.md": "---\ndate: 2020-01-02\n---\n",
    });
    await home.succeed(["dist", "--out", "."]);
    home.mkdir("kept");
    for (const name of ["sh", "git", "tar", "gzip", "sha256sum", "cat", "cp", "rm", "env", "grep", "mkdir"]) {
      Deno.symlinkSync(
        which(name),
        `${home.mkdir("tools")}/${name}`,
      );
    }

    const runOffline = async (script) => {
      const argv = offline([
        ...denoScript("../../cli/air_gap_main.js"),
        home.write("script", script),
        home.dir,
      ]);
      const { code, all } = await home.run(argv, { env: { DENO_NO_UPDATE_CHECK: "1" } });
      assert.equal(code, 0, all);
      return all;
    };

    await t.step("the walk-through runs as written, and prints what it shows", async () => {
      assertAsShown(await runOffline(WALKTHROUGH), home.path("practice"));
      for (const path of [".gatehouse", ".synthesis", ".claude"]) {
        assert.throws(() => Deno.lstatSync(home.path(path)), Deno.errors.NotFound);
      }
    });

    const all = await runOffline(SCRIPT);
    assert.match(
      all,
      /must act as dana@acme\.example[^]*exit 2\n.*would publish[^]*exit 2\n.*would publish a package[^]*exit 2\n.*send to eve@stranger\.example[^]*exit 2\n\{"outcome":"hold".*\nexit 2\n[\da-f]{16} {2}held[^]*cannot open from it: a\.md/,
    );

    assert.equal(home.read("kept/version"), `gatehouse ${VERSION}\n`);
    assert.match(
      home.read("kept/setup.log"),
      /Gatehouse blocked a push[^]*To upgrade, unpack a newer archive/,
    );
    assert.doesNotMatch(home.read("setup.log"), /could not be downloaded/);
    assert.ok(!home.read("kept/gatehouse").includes("/tmp/"));
    assert.equal(
      home.read("kept/schemas/catalog.schema.json"),
      Deno.readTextFileSync(`${ROOT}/schemas/catalog.schema.json`),
    );
    const notices = home.read("kept/THIRD_PARTY_LICENSES.txt");
    const locked = Object.keys(JSON.parse(Deno.readTextFileSync(`${ROOT}/deno.lock`)).npm);
    const [deno, ...packages] = notices.split(/\n+={80}\n+/);
    assert.match(deno, /the Deno authors/);
    assert.deepEqual(
      packages.map((text) => /^(\S+) (\S+) \(.+\)\n\n[^]{400}/.exec(text)?.slice(1).join("@")),
      locked,
    );
  },
);
