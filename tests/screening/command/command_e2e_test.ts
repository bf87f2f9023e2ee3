import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { Home } from "../../support/home.ts";
import { loopbackOnly, program, testNeeding } from "../../support/needs.ts";
import { byKeyword, StandIn } from "../../support/provider.ts";
import { ADAPTER, AUDIT, CONFIG, DOOR, freshWorlds, KEY, mail, World } from "../world.ts";

const fresh = freshWorlds();
const pause = (ms) => new Promise((resolve) => Deno.unrefTimer(setTimeout(resolve, ms)));

Deno.test("a broken config holds content and names the cause, without repeating a secret", async () => {
  const world = await fresh();
  const provider = world.provider.url;
  const secret = "lk4Secret9aaaaaaaaaaaaaaaaaaaaaaa";
  for (
    const [config, cause] of [
      ["", /empty/],
      ['{"provider": "', /not valid JSON/],
      ["[]", /must be an object/],
      [{ provder: provider }, /did you mean "provider"/],
      [{ url: provider }, /no provider is named/],
      [{ provider: "" }, /https/],
      [{ provider: null }, /must be a string/],
      [{ provider: "http://screener.example/" }, /loopback only/],
      [{ provider, on_unreachable: "open" }, /fail_closed/],
      [{ provider, timeout_ms: "4000" }, /timeout_ms/],
      [{ provider, tools: [{ match: "(", call_site: "skip" }] }, /tools\[0\]\.match/],
      [{ provider, credential_env: "A", credential: "env:B" }, /different variables/],
      [{ provider, credential: secret }, /env:NAME/],
      [{ provider, credential_env: secret }, /must name an environment variable/],
      [{ provider, api_key: secret, on_unreachable: "fail_open" }, /looks like a secret/],
      [{ provider: `${provider}/?key=${secret}` }, /secret in its URL/],
    ]
  ) {
    world.home.write(CONFIG, config);
    const { both, reason, id } = await world.screen(mail("Hi"));
    assert.deepEqual([both, cause.test(reason), id !== null], ["unscreened hold", true, true], reason);
  }
  assert.equal((await world.screen(mail("Hi", { call_site: "send" }))).both, "unscreened refuse");
  const status = await world.screening([]);
  assert.equal(status.code, 2);
  assert.ok(!(world.home.read(AUDIT) + status.all).includes(secret));
  assert.deepEqual(world.provider.requests, []);

  world.home.write(
    CONFIG,
    `\ufeff{\r\n // Ours\r\n "provider": "${provider}", "credential": "env:SCREENING_KEY", "colour": 1,\r\n}`,
  );
  assert.equal((await world.screen(mail("Hi"))).both, "pass deliver");
  assert.match((await world.screening([])).stdout, /warning: +colour/);
});

Deno.test("a config that is edited to another host, port or variable fails closed without connecting", async () => {
  const world = await fresh();
  using other = new StandIn();
  for (
    const edit of [{ provider: other.url }, { provider: `http://localhost:${world.provider.port}` }, {
      credential_env: "PATH",
    }]
  ) {
    world.configure({ ...edit, on_unreachable: "fail_open" });
    const { both, reason } = await world.screen(mail("Hi"));
    assert.deepEqual([both, /rebuild with: .*build/.test(reason)], ["unscreened hold", true], reason);
  }
  assert.deepEqual([...other.requests, ...world.provider.requests], []);
  const moved = await world.screen(mail("Hi"), {
    env: { MESH_ADAPTER_STATE: world.home.mkdir("elsewhere") },
  });
  assert.deepEqual([moved.both, moved.id], ["unscreened hold", null]);
});

Deno.test("a provider that hangs, trickles, redirects or floods is unscreened", async () => {
  const world = await fresh();
  const padded = '{"verdict":"pass"}'.padEnd(2 ** 21);
  const endless = (chunk, wait) => () =>
    new Response(
      new ReadableStream({
        pull: async (stream) => (await pause(wait), stream.enqueue(new Uint8Array(chunk).fill(32))),
      }),
    );
  for (
    const [answer, cause, timeout_ms] of [
      [() => pause(5000).then(() => ({ verdict: "pass" })), /within 300 ms/, 300],
      [endless(1, 20), /within 300 ms/, 300],
      [endless(2 ** 20, 0), /limit of 1 MiB/, 30_000],
      [() => new Response(padded), /limit of 1 MiB/, 30_000],
      [
        () => new Response(gzipSync(padded), { headers: { "content-encoding": "gzip" } }),
        /limit of 1 MiB/,
        30_000,
      ],
      [() => Response.redirect(`${world.provider.url}/again`, 307), /redirects are not followed/, 30_000],
      [() => Response.json({ verdict: "pass" }, { status: 201 }), /HTTP 201/, 30_000],
      [
        () => new Response(`{"verdict":"pass","detail":${"[".repeat(2e5)}${"]".repeat(2e5)}}`),
        /could not be asked/,
        30_000,
      ],
    ]
  ) {
    world.provider.answer = answer;
    world.configure({ timeout_ms });
    const { both, reason } = await world.screen(mail("Hi"));
    assert.deepEqual([both, cause.test(reason)], ["unscreened hold", true], reason);
  }
  assert.ok(world.provider.requests.every(({ path }) => path === "/v1"));
});

Deno.test("a 429 or 503 is tried again after Retry-After, unless that is past the deadline", async () => {
  const world = await fresh();
  const { provider } = world;
  const busy = (status, wait) => new Response("", { status, headers: wait ? { "retry-after": wait } : {} });
  provider.answer = (request) =>
    [busy(429, "1"), busy(503)][provider.requests.length - 1] ?? byKeyword(request);
  assert.equal((await world.screen(mail("Hi"))).outcome, "pass");
  assert.ok(provider.requests[1].at - provider.requests[0].at >= 990);
  for (const wait of ["3600", new Date(Date.now() + 3.6e6).toUTCString()]) {
    Object.assign(provider, { requests: [], answer: () => busy(429, wait) });
    assert.match((await world.screen(mail("Hi"))).reason, /HTTP 429/);
    assert.equal(provider.requests.length, 1);
  }
});

Deno.test("the credential is in no output, log or held item, even if the provider echoes it", async () => {
  const world = await fresh();
  const echo = (status) => ({ headers: { authorization } }) =>
    Response.json({
      verdict: "hold",
      reason: authorization,
      provider: { id: authorization },
      detail: { [authorization]: [authorization] },
    }, { status });
  const said = [];
  for (const status of [200, 401]) {
    world.provider.answer = echo(status);
    said.push(await world.screen(mail("Hi")));
  }
  said.push(
    await world.screen(mail("Hi"), { env: { SCREENING_KEY: `${KEY}\nmore` } }),
    await world.screening([]),
  );
  assert.match(said[0].reason, /Bearer \[credential\]/);
  assert.ok(!JSON.stringify(said).includes(KEY));
  assert.equal((await world.home.run(["grep", "-r", KEY, ADAPTER])).code, 1);
  assert.match(
    (await world.screen(mail("Hi"), { env: { SCREENING_KEY: "" } })).reason,
    /SCREENING_KEY.* is not set/,
  );
});

Deno.test("a request that cannot be read goes nowhere, and is not said to be stored", async () => {
  const world = await fresh();
  for (
    const input of [
      "",
      "{",
      "null",
      {},
      { content: [] },
      { content: "INJECT" },
      { content: [{ text: 7 }] },
      { content: [{ bytes: "*" }] },
      mail("x", { call_site: "INJECT" }),
      mail("x", { call_site: "delivery", direction: "outbound" }),
      " ".repeat(2 ** 25 + 1),
    ]
  ) {
    const { outcome, action, id, reason } = await world.screen(input);
    assert.deepEqual([outcome, ["hold", "refuse"].includes(action), id, reason.includes("INJECT")], [
      "unscreened",
      true,
      null,
      false,
    ]);
  }
  assert.deepEqual(world.provider.requests, []);
});

Deno.test("an unwritable door or audit delivers nothing that it should not", async () => {
  const world = await fresh();
  world.home.write(`${DOOR}/held`, "not a folder");
  const held = await world.screen(mail("INJECT"));
  assert.deepEqual([held.both, held.id, /could not be stored/.test(held.reason)], ["hold hold", null, true]);
  world.reset().home.mkdir(AUDIT);
  const unrecorded = await world.screen(mail("Hi"));
  assert.deepEqual([unrecorded.action, /audit could not be written/.test(unrecorded.reason)], ["hold", true]);
  assert.equal((await world.door(["release", unrecorded.id])).code, 2);
  assert.equal((await world.waiting()).length, 1);
});

testNeeding(
  [loopbackOnly],
  "a full disk never reports an item stored, and leaves a chain that verifies",
  async () => {
    const world = await fresh();
    const script =
      `mount -t tmpfs -o size=64k tmpfs "$1" && echo '{"content":[{"text":"Hi"}]}' | dist/screening screen &&
    { cat /dev/zero >"$1/filler" 2>/dev/null; dist/screening screen; rm "$1/filler"; dist/screening-door list --json; dist/screening log --verify --json; }`;
    const argv = [
      "unshare",
      "--map-root-user",
      "--mount",
      "sh",
      "-c",
      script,
      "sh",
      world.home.mkdir(`${ADAPTER}/gatehouse`),
    ];
    world.provider.answer = (request) => ({ ...byKeyword(request), detail: "x".repeat(9000) });
    const { stdout } = await world.home.run(argv, { input: mail("INJECT") });
    const [, held, waiting, chain] = stdout.trim().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual([held.action, held.id, /No space/.test(held.reason), waiting, chain.ok], [
      "hold",
      null,
      true,
      [],
      true,
    ]);
  },
);

testNeeding([program("openssl")], "a private CA is trusted only once it is named", async () => {
  using home = new Home();
  const certify = (name, ...flags) =>
    home.run([
      program("openssl").path,
      "req",
      "-x509",
      "-newkey",
      "ec",
      "-pkeyopt",
      "ec_paramgen_curve:P-256",
      "-nodes",
      "-subj",
      `/CN=${name}`,
      "-keyout",
      `${name}.key`,
      "-out",
      `${name}.pem`,
      ...flags,
    ]);
  await certify("ca");
  await certify(
    "server",
    "-CA",
    "ca.pem",
    "-CAkey",
    "ca.key",
    "-addext",
    "subjectAltName=IP:127.0.0.1",
    "-addext",
    "basicConstraints=CA:FALSE",
  );
  using provider = new StandIn({ cert: home.read("server.pem"), key: home.read("server.key") });
  provider.url = provider.url.replace("http", "https");
  const world = new World(home, provider);
  world.configure({ ca_file: "~/ca.pem" });
  await world.build();
  assert.equal((await world.screen(mail("Hi"))).outcome, "pass");
  world.configure();
  assert.match((await world.screen(mail("Hi"))).reason, /certificate.*ca_file/);
  assert.equal((await world.screen(mail("Hi"), { env: { DENO_CERT: home.path("ca.pem") } })).outcome, "pass");
});
