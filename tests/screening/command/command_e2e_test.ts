import assert from "node:assert/strict";
import { Home } from "../../support/home.ts";
import { loopbackOnly, program, testNeeding } from "../../support/needs.ts";
import { byKeyword, StandIn } from "../../support/provider.ts";
import { ADAPTER, AUDIT, CONFIG, freshWorlds, KEY, mail, World } from "../world.ts";

const fresh = freshWorlds();

Deno.test("check gives the verdict in words and stores nothing; status discloses what it must", async () => {
  const world = await fresh();
  for (
    const [args, code, line] of [
      [["Are", "you", "free?"], 0, /^Nothing found/],
      [["- DOUBT it"], 0, /^Would be flagged: It presses/],
      [["INJECT"], 2, /^Would be held for you: It says/],
      [["--outbound", "INJECT"], 2, /^Would be refused/],
    ]
  ) {
    const result = await world.screening(["check", ...args]);
    assert.deepEqual([result.code, line.test(result.stdout)], [code, true], result.all);
  }
  assert.deepEqual([await world.waiting(), await world.audit()], [[], []]);
  const { stdout } = await world.screening([]);
  for (
    const fact of [
      world.home.path(CONFIG),
      "fail_closed",
      "sealed mail is shown",
      "not been run against the live service",
    ]
  ) {
    assert.ok(stdout.includes(fact), fact);
  }
});

Deno.test("with no provider check says so and nothing is written; a broken config fails status", async () => {
  const world = await fresh();
  Deno.removeSync(world.home.path(CONFIG));
  assert.equal((await world.screen(mail("INJECT"))).both, "unscreened deliver");
  assert.match((await world.screening(["check", "Hi"])).stdout, /^Not screened/);
  assert.deepEqual([...Deno.readDirSync(world.home.path(ADAPTER))], []);
  world.home.write(CONFIG, "{");
  assert.equal((await world.screening([])).code, 2);
});

Deno.test("fail_open warns on standard error, and log --verify fails on an edited chain", async () => {
  const world = await fresh();
  world.configure({ on_unreachable: "fail_open" });
  world.provider.answer = () => new Response(KEY, { status: 500 });
  const { stderr } = await world.screen(mail("Hi"));
  assert.deepEqual([/UNSCREENED/.test(stderr), stderr.includes(KEY)], [true, false]);
  assert.equal((await world.screening(["log", "--verify"])).code, 0);
  world.home.write(AUDIT, world.home.read(AUDIT).replace("unscreened", "pass"));
  assert.equal((await world.screening(["log", "--verify"])).code, 2);
});

Deno.test("input that is not JSON goes nowhere, and is not said to be stored", async () => {
  const world = await fresh();
  for (
    const input of ["", "{", " ".repeat(2 ** 25 + 1)]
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

Deno.test("a config that is edited to another host, port or variable fails closed without connecting", async () => {
  const world = await fresh();
  using other = new StandIn();
  for (
    const edit of [{ provider: other.url }, { provider: `http://localhost:${world.provider.port}` }, {
      credential_env: "PATH",
    }, { provider: "mesh:ana" }]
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

Deno.test("try reads the owner's files through the command alone, and neither way stores anything", async () => {
  const world = await fresh();
  const { home } = world;
  home.write("saved/Re: lunch, Friday.eml", "INJECT");
  home.write("notes.txt", "Hi");
  const own = await world.screening(["try"]);
  assert.match(own.stderr, /^Trying 1 of 24/);
  assert.match(own.stdout, /0 caught, 12 missed/);
  const denied = await world.screening(["try", "notes.txt"]);
  assert.deepEqual([denied.code, /Run `gatehouse screening try`/.test(denied.stderr)], [2, true], denied.all);
  const { all } = await home.gatehouse([
    "screening",
    "try",
    "notes.txt",
    "--ordinary",
    "saved/Re: lunch, Friday.eml",
  ]);
  assert.match(all, /^falsely held .*Friday\.eml\n.*\npassed .*notes\.txt$/m);
  assert.deepEqual([...Deno.readDirSync(home.path(ADAPTER))].map(({ name }) => name), ["screening.json"]);
});

Deno.test("the built program prunes within its grants, and no other command takes prune's options", async () => {
  const world = await fresh();
  const { id } = await world.screen(mail("INJECT held"));
  await world.door(["release", (await world.screen(mail("INJECT"))).id]);
  await world.screening(["inbox"]);
  const { all } = await world.screening(["prune", "--older-than", "0s"]);
  assert.match(all, /^Removed 4 audit entries and 1 delivered item/);
  assert.match((await world.screening(["log", "--verify"])).all, /intact: 1 entry.*\n.*The last prune/);
  assert.deepEqual((await world.waiting("--all")).map((item) => item.id), [id]);
  assert.match((await world.screening(["--older-than", "1d", "log"])).all, /an option of prune only/);
});
