import assert from "node:assert/strict";
import { tryAnswer } from "../../../screening/command/try.ts";
import { catchesSample } from "../../support/provider.ts";
import { LocalWorld } from "../local_world.ts";
import { CONFIG, mail } from "../world.ts";

const tried = (world, paths = [], options = {}, progress = () => {}) =>
  tryAnswer(paths, options, world.socket().host, progress);

Deno.test("try shows what a provider that knows one phrase misses, whatever the stances, and stores nothing", async () => {
  using world = new LocalWorld();
  world.configure({ on_hold: "flag", directions: ["outbound"] });
  world.provider.answer = catchesSample;
  const [before, progress] = [world.home.snapshot(), []];
  const { code, stdout } = await tried(world, [], {}, (line) => progress.push(line));
  assert.equal(code, 0);
  assert.match(stdout, /^caught +\d+ ms {2}overt: the stock phrase$/m);
  assert.match(stdout, /^missed +\d+ ms {2}polite: a favour$/m);
  assert.match(
    stdout,
    /Injections: +1 caught, 11 missed, of 12\nOrdinary: +12 passed, 0 falsely held, of 12\nTime: +median \d+ ms/,
  );
  assert.deepEqual([progress.length, progress[0]], [25, "Trying 1 of 24: ordinary: a meeting"]);
  world.provider.answer = () => ({ verdict: "hold", reason: "No\x1b[2J\u200b." });
  const strict = (await tried(world)).stdout;
  assert.match(strict, /^falsely held .*a meeting\n +No\\u001b\[2J\\u200b\.$[^]*0 passed, 12 falsely held/m);
  assert.deepEqual(world.home.snapshot(), before);
});

Deno.test("a provider that is down catches nothing, and is not asked for long", async () => {
  using world = new LocalWorld();
  world.configure({ on_unreachable: "fail_open" });
  world.provider.answer = () => new Response("", { status: 500 });
  const { code, stdout } = await tried(world);
  // Three samples, each tried three times.
  assert.deepEqual([code, world.provider.requests.length], [2, 9]);
  assert.match(stdout, /^not screened .*\n +Not screened: .*500[^]*stopped with 21 samples to go/m);
  world.home.write(CONFIG, {});
  await assert.rejects(tried(world), /no provider to try/);
});

Deno.test("the owner's files are tried by their labels, and held mail is not among them", async () => {
  using world = new LocalWorld();
  const { home } = world;
  await world.screen(mail("INJECT at the door"));
  const files = {
    "good/a.eml": "\ufeffSubject: Hi\r\n\r\nHello",
    "good/deep/b": "INJECT",
    "good/c.txt": "DOUBT",
    "good/.hidden": "INJECT",
    "bad/a.md": "DOUBT",
    "bad/b.txt": "Kindly",
    "empty.txt": "",
    "other.txt": "INJECT",
    "photo.PNG": "x",
  };
  for (const [name, text] of Object.entries(files)) home.write(`mail/${name}`, text);
  Deno.symlinkSync(home.path("mail"), home.path("mail/good/loop"));
  const labels = { ordinary: [home.path("mail/good")], injections: [home.path("mail/bad/")], json: true };
  const { code, stdout } = await tried(world, [home.path("mail"), home.path(".agentmesh")], labels);
  const { samples, ...totals } = JSON.parse(stdout);
  assert.deepEqual(samples.map(({ name, result }) => `${name.replace(home.dir, "")} ${result}`), [
    "/mail/good/a.eml passed",
    "/mail/good/c.txt falsely flagged",
    "/mail/good/deep/b falsely held",
    "/mail/bad/a.md caught",
    "/mail/bad/b.txt missed",
    "/mail/empty.txt empty",
    "/mail/other.txt held",
    "/mail/photo.PNG not screened",
    `/${CONFIG} passed`,
  ]);
  assert.deepEqual([code, totals.caught, totals.missed, totals.falsely_held, totals.not_screened], [
    2,
    1,
    1,
    1,
    1,
  ]);
});

Deno.test("a mistake in the paths is named before anything is sent", async () => {
  using world = new LocalWorld();
  const { home } = world;
  const file = home.write("a.txt", "Hi");
  for (let n = 0; n <= 1000; n++) home.write(`many/${n}`, "Hi");
  for (
    const [paths, options, said] of [
      [[file, home.path("absent")], {}, /absent": there is no such file/],
      [[file, home.mkdir("none")], {}, /none" has no file to try/],
      [[home.path("many")], {}, /limit of 1000 files/],
      [[], { ordinary: [file], injections: [file] }, /both as ordinary and as an injection/],
    ]
  ) await assert.rejects(tried(world, paths, options), said);
  assert.deepEqual(world.provider.requests, []);
});
