/** What a real broker does besides carrying messages: TLS, permissions and lost races. */
import assert from "node:assert/strict";
import { RoomStore } from "../../../screening/rooms/store.ts";
import { Broker, Daemon, natsServer } from "../../support/broker.ts";
import { openssl, privateCa } from "../../support/certificates.ts";
import { FORM, Home } from "../../support/home.ts";
import { testNeeding } from "../../support/needs.ts";
import { RefusingProxy } from "../../support/proxy.ts";
import { ADAPTER, mail } from "../world.ts";
import { newIdentity, Team } from "./team.ts";

const NOBODY_LISTENS = /no screener is listening/;

testNeeding([natsServer, openssl], "ca_file is trusted for a tls:// or wss:// broker", async () => {
  using files = new Home();
  using proxy = new RefusingProxy();
  const { ca, cert, key } = await privateCa(files, "IP:127.0.0.1");
  await using team = await Team.start();
  await team.broker.daemon.stop();
  const tls = `tls { cert_file: ${JSON.stringify(cert)}, key_file: ${JSON.stringify(key)} }`;
  const [tcp, ws] = [team.broker.port, team.broker.wsPort];
  const config = `listen: "127.0.0.1:${tcp}"\n${tls}\nwebsocket { listen: "127.0.0.1:${ws}"\n${tls} }`;
  await team.use(new Daemon([natsServer.path, "--config", files.write("nats.conf", config)])).says(
    /is ready/,
  );

  const { id } = await newIdentity();
  for (const MESH_URL of [`tls://127.0.0.1:${tcp}`, `wss://127.0.0.1:${ws}`]) {
    const member = await team.member(`mesh:${id}`, { MESH_URL });
    const reason = async () => (await member.screen(mail("Hi"), { env: proxy.env })).reason;
    assert.match(await reason(), /cannot be reached.*set ca_file/);
    member.use({ ca_file: ca });
    assert.match(await reason(), /rebuild with/);
    await member.build("room-notes");
    assert.match(await reason(), NOBODY_LISTENS);
    assert.match((await member.notes("create", "team")).all, /no notes service is listening/i);
  }
  assert.deepEqual(proxy.asked, []);

  const reasonAt = async (host, ca_file, env) => {
    const member = await team.member(`mesh:${id}`, { MESH_URL: `tls://${host}:${tcp}` });
    member.use({ ca_file });
    await member.build();
    return (await member.screen(mail("Hi"), { env })).reason;
  };
  assert.match(await reasonAt("localhost", ca), /does not match certificate/);
  using elsewhere = new Home();
  assert.match(
    await reasonAt("127.0.0.1", (await privateCa(elsewhere)).ca, { DENO_CERT: ca }),
    NOBODY_LISTENS,
  );
});

testNeeding([natsServer], "what the broker's permissions deny is named at once", async () => {
  await using team = await Team.start();
  const hostId = async () => {
    await team.host.succeed(["build", "--form", FORM, "screening-agent", "room-notes"]);
    return (await team.host.run([team.host.path("dist/screening-agent"), "--id"])).stdout.trim();
  };
  const logsIn = (home) => home.env.MESH_CREDS_FILE = home.path(`${ADAPTER}/gatehouse/mesh/agent.nk`);
  const screener = await hostId();
  const member = await team.member(`mesh:${screener}`);
  [team.host, member.home].forEach(logsIn);
  team.serve([member.id]);
  const denying = (ofMember, ofHost = "") => {
    const user = (id, denied) => `{ nkey: ${id}${denied && `, permissions: { ${denied}: { deny: ">" } }`} }`;
    team.broker.settings = `authorization { users: [${user(member.id, ofMember)}, ${
      user(screener, ofHost)
    }] }`;
    return team.broker.restart();
  };

  await denying("publish");
  assert.match(
    (await member.screen(mail("Hi"))).reason,
    new RegExp(`not let this agent publish to "mesh.agent.${screener}.inbox"`),
  );
  assert.match(
    (await member.notes("create", "a")).all,
    /not let this agent publish to "gatehouse.rooms.manage"/,
  );

  await denying("", "subscribe");
  const refused = await team.host.run([team.host.path("dist/screening-agent")]);
  assert.match(refused.all, /not let this agent subscribe to "mesh.agent/);
  assert.deepEqual([refused.code, /Serving/.test(refused.all)], [2, false]);

  await denying("", "publish");
  const notes = await team.host.run([team.host.path("dist/room-notes"), "serve"]);
  assert.match(notes.all, /not let this agent publish to "\$JS\.API/);
  const agent = await team.run("screening-agent");
  member.use({ timeout_ms: 3000 });
  await Promise.all([member.screen(mail("Hi")), agent.says(/answer was not sent: .* publish to/)]);

  await denying("subscribe");
  await agent.says(/Connected again/);
  member.use();
  assert.match(
    (await member.screen(mail("Hi"))).reason,
    new RegExp(`not let this agent subscribe to "mesh.agent.${member.id}.inbox"`),
  );
  assert.match((await member.notes("create", "a")).all, /not let this agent subscribe to "_INBOX/);
});

testNeeding(
  [natsServer],
  "a write that loses a race with a cluster's error 10164 is tried again",
  async () => {
    using home = new Home();
    await using broker = await new Broker(home).start();
    await using connection = await broker.connect();
    // One server says 10071 where a newer cluster says 10164, so its answers are reworded on their way.
    let lost = 0;
    const request = connection.request.bind(connection);
    connection.request = async (...args) => {
      const answer = await request(...args);
      const at = answer.string().indexOf('"err_code":10071');
      if (at >= 0) answer.data.set(new TextEncoder().encode('"err_code":10164'), at), lost++;
      return answer;
    };
    const store = await RoomStore.open(connection);
    const digest = `sha256:${"0".repeat(64)}`;
    const authors = ["a", "b", "c", "d", "e", "f"];
    await Promise.all(authors.map((by) => store.write("room", { digest, by, verdict: "pass" }, 1)));
    assert.ok(lost > 0);
    assert.deepEqual((await store.notes("room")).map(({ by }) => by).sort(), authors);
  },
);
