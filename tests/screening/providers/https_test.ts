import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { byKeyword } from "../../support/provider.ts";
import { LocalWorld } from "../local_world.ts";
import { ADAPTER, KEY, mail } from "../world.ts";

const pause = (ms) => new Promise((resolve) => Deno.unrefTimer(setTimeout(resolve, ms)));

Deno.test("a provider that hangs, trickles, redirects or floods is unscreened", async () => {
  using world = new LocalWorld();
  const padded = '{"verdict":"pass"}'.padEnd(2 ** 21);
  const endless = (chunk, wait) => () =>
    new Response(
      new ReadableStream({
        pull: async (stream) => (await pause(wait), stream.enqueue(new Uint8Array(chunk).fill(32))),
      }),
    );
  for (
    const [answer, cause, timeout_ms] of [
      [() => pause(5000).then(() => ({ verdict: "pass" })), /within 100 ms/, 100],
      [endless(1, 20), /within 100 ms/, 100],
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
  using world = new LocalWorld();
  const { provider } = world;
  const busy = (status, wait) => new Response("", { status, headers: wait ? { "retry-after": wait } : {} });
  provider.answer = (request) =>
    [busy(429, "0.3"), busy(503)][provider.requests.length - 1] ?? byKeyword(request);
  assert.equal((await world.screen(mail("Hi"))).outcome, "pass");
  assert.ok(provider.requests[1].at - provider.requests[0].at >= 290);
  for (const wait of ["3600", new Date(Date.now() + 3.6e6).toUTCString()]) {
    Object.assign(provider, { requests: [], answer: () => busy(429, wait) });
    assert.match((await world.screen(mail("Hi"))).reason, /HTTP 429/);
    assert.equal(provider.requests.length, 1);
  }
});

Deno.test("a 500, 502 or 504 is tried twice more, and any other error is not", async () => {
  using world = new LocalWorld();
  const { provider } = world;
  const failing = async (status, times) => {
    provider.requests = [];
    provider.answer = (request) =>
      provider.requests.length > times ? byKeyword(request) : new Response("", { status });
    return [(await world.screen(mail("Hi"))).outcome, provider.requests.length];
  };
  for (const status of [500, 502, 504]) assert.deepEqual(await failing(status, 1), ["pass", 2]);
  assert.deepEqual(await failing(500, Infinity), ["unscreened", 3]);
  for (const status of [400, 501]) assert.deepEqual(await failing(status, 1), ["unscreened", 1]);
});

Deno.test("the credential is in no output, log or held item, even if the provider echoes it", async () => {
  using world = new LocalWorld();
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
    world.status(),
  );
  assert.match(said[0].reason, /Bearer \[credential\]/);
  assert.ok(!JSON.stringify(said).includes(KEY));
  assert.equal((await world.home.run(["grep", "-r", KEY, ADAPTER])).code, 1);
  assert.match(
    (await world.screen(mail("Hi"), { env: { SCREENING_KEY: "" } })).reason,
    /SCREENING_KEY.* is not set/,
  );
});
