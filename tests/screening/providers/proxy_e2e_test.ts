import assert from "node:assert/strict";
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
