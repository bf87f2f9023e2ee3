import assert from "node:assert/strict";
import { planOf } from "../../../cli/build/plan.ts";
import { configFilesOf, programNamed, PROGRAMS } from "../../../cli/lib/programs.ts";
import { bareHost, locate } from "../../../core/lib/host.ts";
import { Home, WORKSPACES } from "../../support/home.ts";

function planIn(home, name, env = {}) {
  const host = bareHost(home);
  return planOf(programNamed(name), { ...host, env: (key) => env[key] ?? host.env(key) }, "/built");
}
const granted = ({ flags }, kind) =>
  flags.filter((flag) => flag.startsWith(`--allow-${kind}=`)).flatMap((flag) =>
    flag.split("=")[1].split(",")
  );

Deno.test("no program has a bare grant or may write a config, and only git-reader runs an outside program", () => {
  using home = new Home();
  const configs = configFilesOf(PROGRAMS).map((file) =>
    home.write(locate(file, bareHost(home.dir)), file.example)
  );
  assert.equal(configs.length, 6);
  for (const { name } of PROGRAMS) {
    const plan = planIn(home.dir, name);
    assert.equal(plan.flags[0], "--no-prompt");
    // The install guards read widely, less what they are denied.
    const isWide = plan.flags.some((flag) => flag.startsWith("--deny-read="));
    for (const flag of plan.flags.slice(1)) {
      assert.ok(/=./.test(flag) || (isWide && flag === "--allow-read"), `${name} ${flag}`);
    }
    const covers = (path) => configs.some((config) => `${config}/`.startsWith(`${path}/`));
    assert.deepEqual(granted(plan, "write").filter(covers), [], name);
    const outside = granted(plan, "run").filter((path) => !path.startsWith("/built/"));
    assert.deepEqual(
      outside.map((path) => path.split("/").at(-1)),
      name === "git-reader" ? ["git"] : [],
      name,
    );
  }
});

Deno.test("a linked home is granted in both spellings, and a linked root is resolved for the guard", () => {
  using home = new Home();
  const alias = `${home.parent}/alias`;
  Deno.symlinkSync(home.dir, alias);
  Deno.symlinkSync(home.mkdir("real"), home.path("ws"));
  home.write(WORKSPACES, { workspaces: { "~/ws": { account: "dana@acme.example" } } });
  const plan = planIn(alias, "account-routing-guard");
  assert.deepEqual(
    granted(plan, "read").sort(),
    [alias, home.dir].flatMap((dir) => [`${dir}/.gatehouse/requests`, `${dir}/${WORKSPACES}`]),
  );
  assert.deepEqual(plan.stamp.links, { [alias]: home.dir, [home.path("ws")]: home.path("real") });
});

Deno.test("an override moves the grant, and is remembered as an absolute path", () => {
  using home = new Home();
  const plan = planIn(home.dir, "account-routing-guard", { ACCOUNT_ROUTING_CONFIG: "~/moved.json" });
  assert.deepEqual(granted(plan, "read"), [home.path("moved.json"), home.path(".gatehouse/requests")]);
  assert.deepEqual(plan.stamp.env, { HOME: home.dir, ACCOUNT_ROUTING_CONFIG: home.path("moved.json") });
});

Deno.test("a folder given as the config is refused", () => {
  using home = new Home();
  assert.throws(
    () => planIn(home.dir, "account-routing-guard", { ACCOUNT_ROUTING_CONFIG: home.parent }),
    /is a folder/,
  );
});
