import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { openssl, privateCa } from "../../support/certificates.ts";
import { Home } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import { StandIn } from "../../support/provider.ts";
import { RefusingProxy } from "../../support/proxy.ts";
import { mail, World } from "../world.ts";

testNeeding([openssl], "loopback is never proxied, and any other provider still is", async () => {
  using home = new Home();
  using proxy = new RefusingProxy();
  const { ca, cert, key } = await privateCa(home);
  using plain = new StandIn();
  using secure = new StandIn({ cert: Deno.readTextFileSync(cert), key: Deno.readTextFileSync(key) });
  const world = new World(home, plain);
  const screened = async (provider, extra) => {
    world.configure({ provider, ...extra });
    await world.build();
    return await world.screen(mail("Hi"), { env: { ...proxy.env, NO_PROXY: "corp.example" } });
  };
  assert.equal((await screened(plain.url)).both, "pass deliver");
  assert.equal((await screened(`http://localhost:${plain.port}`)).both, "pass deliver");
  assert.equal((await screened(`https://localhost:${secure.port}`, { ca_file: ca })).both, "pass deliver");
  assert.deepEqual(proxy.asked, []);

  assert.equal((await screened("https://screener.example")).both, "unscreened hold");
  assert.deepEqual(proxy.asked, ["CONNECT screener.example:443 HTTP/1.1"]);
  assert.doesNotMatch(home.read("dist/manifest.json"), /PROXY/);
});

Deno.test("the library reaches loopback directly with no grant for NO_PROXY", async () => {
  using home = new Home();
  using proxy = new RefusingProxy();
  using provider = new StandIn();
  new World(home, provider).configure({ credential_env: undefined });
  const script = home.write(
    "node.js",
    `import { openScreening } from "${import.meta.resolve("../../../mod.ts")}";
    const socket = openScreening();
    console.log((await socket.screen({ content: [{ text: "Hi" }] })).reason);
    await socket.close();`,
  );
  const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: [
      ...["run", "--no-prompt", "--config", fileURLToPath(import.meta.resolve("../../../deno.json"))],
      ...[`--allow-read=${home.dir}`, `--allow-write=${home.dir}`, `--allow-net=127.0.0.1:${provider.port}`],
      ...["--allow-env=HOME,MESH_ADAPTER_STATE", script],
    ],
    env: {
      ...proxy.env,
      DENO_NO_UPDATE_CHECK: "1",
      MESH_ADAPTER_STATE: home.path(".agentmesh/adapter"),
      NO_PROXY: "",
      no_proxy: "",
    },
  }).output();
  assert.equal(new TextDecoder().decode(stdout), "Nothing found.\n", new TextDecoder().decode(stderr));
  assert.deepEqual([proxy.asked, provider.requests.length], [[], 1]);
});
