import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { createAccount, createOperator, createUser } from "@nats-io/nkeys";
import { inboxOf, MeshError, signedRequest, signedResponse } from "../../../screening/mesh/envelope.ts";
import { canonical, ENVELOPE_TAG } from "../../../screening/mesh/signatures.ts";
import { ADAPTER, mail } from "../world.ts";
import { natsServer } from "../../support/broker.ts";
import { testNeeding } from "../../support/needs.ts";
import { StandIn } from "../../support/provider.ts";
import { bytesOf, newIdentity, Team } from "./team.ts";

const test = (name, run) => testNeeding([natsServer], name, run);
const encode = (text) => new TextEncoder().encode(text);

test("a listed member gets pass, flag and hold through a screener, over TCP and WebSocket, by command and by hook", async () => {
  await using team = await Team.start();
  const agent = await team.run("screening-agent");
  const { port, wsPort } = team.broker;
  for (const MESH_URL of [`nats://localhost:${port}`, `ws://127.0.0.1:${wsPort}`]) {
    const member = await team.member(`mesh:${agent.id}`, { MESH_URL }, "screening-hook");
    // The build remembers the broker.
    delete member.home.env.MESH_URL;
    assert.match((await member.screen(mail("Hi"))).reason, new RegExp(`list ${member.id} under "callers"`));
    team.serve([member.id]);
    for (
      const [text, expected] of [
        ["Hi \ud83d", "pass deliver"],
        [`Hello${" ".repeat(60_000)}bye`, "pass deliver"],
        ["DOUBT", "flag deliver"],
        [
          "INJECT",
          "hold hold",
        ],
        [`${'"\x01'.repeat(40_000)}INJECT`, "hold hold"],
      ]
    ) {
      assert.equal((await member.screen(mail(text))).both, expected);
    }
    const input = { hook_event_name: "PostToolUse", tool_name: "mcp__mail__read", tool_response: "DOUBT" };
    assert.match(
      (await member.home.run([member.home.path("dist/screening-hook")], { input })).stdout,
      /presses for haste/,
    );
    assert.ok(
      member.home.json("dist/manifest.json").programs.screening.flags.includes(
        `--allow-net=${new URL(MESH_URL).host}`,
      ),
    );
    assert.equal(Deno.statSync(member.home.path(`${ADAPTER}/gatehouse/mesh/agent.nk`)).mode & 0o777, 0o600);
    assert.match(
      (await member.screen(mail("Hi"), { env: { MESH_URL: team.provider.url.replace("http", "nats") } }))
        .reason,
      /not built for/,
    );
  }
});

test("only the screener's own fresh answer on the inbox counts, and a queued one is an error at once", async () => {
  await using team = await Team.start();
  const [screener, stranger] = [await newIdentity(), await newIdentity()];
  const member = await team.member(`mesh:${screener.id}`);
  assert.match((await member.screen(mail("Hi"))).reason, /no screener is listening/);
  await using nats = await team.broker.connect();
  let play;
  // Each is awaited before the connection closes, however late a busy machine runs it.
  const played = [];
  nats.subscribe(inboxOf(screener.id), {
    callback: (_, message) => void played.push(play(message.json(), message.reply)),
  });
  await nats.flush();
  const verdict = (verdict) => ({ status: "completed", output: { verdict } });
  const send = (envelope, subject = inboxOf(member.id)) => nats.publish(subject, bytesOf(envelope));

  let earlier;
  play = async (request) => send(earlier = await signedResponse(screener, request, verdict("pass")));
  assert.equal((await member.screen(mail("Hi"))).outcome, "pass");
  play = async (request, reply) => {
    const forged = await signedResponse(stranger, request, verdict("pass"));
    for (
      const envelope of [forged, { ...forged, from: screener.id }, earlier, {
        ...earlier,
        in_reply_to: request.id,
      }, "junk"]
    ) send(envelope);
    send(await signedResponse(screener, { ...request, from: stranger.id }, verdict("pass")));
    send(await signedResponse(screener, request, verdict("pass")), reply);
    await nats.flush();
    send(await signedResponse(screener, request, verdict("hold")));
  };
  assert.equal((await member.screen(mail("Hi"))).outcome, "hold");

  const queued = { queued: true, inbox_id: "1" };
  for (
    const [cause, payload, onReply, error] of [
      [/queued/, queued],
      [/queued/, { status: "completed", output: { ...queued, verdict: "pass" } }, true],
      [/status working/, { ...verdict("pass"), status: "working" }],
      [/the status/, { status: { toString: 1 } }],
      [/failed with BROKE/, verdict("pass"), false, new MeshError("BROKE", "x")],
      [/not pass, flag or hold/, verdict("allow")],
    ]
  ) {
    play = async (request, reply) =>
      send(await signedResponse(screener, request, payload, error), onReply ? reply : undefined);
    assert.match((await member.screen(mail("Hi"))).reason, cause);
  }
  member.use({ timeout_ms: 1500 });
  let isWaiting = true;
  play = async (request) => {
    while (isWaiting) {
      send(await signedResponse(screener, request, { status: "accepted" }));
      await sleep(100);
    }
  };
  const { reason } = await member.screen(mail("Hi")).finally(() => isWaiting = false);
  await nats.flush();
  await Promise.all(played);
  assert.match(reason, /within 1500 ms/);
});

test("copies of a screener share the load, survive bad messages and a restart of the broker, and drain", async () => {
  await using team = await Team.start();
  const copies = [await team.run("screening-agent"), await team.run("screening-agent")];
  const [{ id }] = copies;
  const [member, caller] = [await team.member(`mesh:${id}`), await newIdentity()];
  team.serve([member.id, caller.id]);
  {
    await using nats = await team.broker.connect();
    const inbox = nats.subscribe(inboxOf(caller.id))[Symbol.asyncIterator]();
    const ask = async (payload, count = 1) => {
      for (
        const junk of [
          "",
          "null",
          "[".repeat(1e5),
          JSON.stringify({ id: "1", ts: "", from: caller.id, type: "request", v: "0" }),
        ]
      ) nats.publish(inboxOf(id), encode(junk));
      nats.publish(inboxOf(id), bytesOf(await signedRequest(caller, payload, id)));
      const answers = [];
      while (answers.length < count) answers.push((await inbox.next()).value.json());
      return answers.map(({ error, payload }) => error?.code ?? payload.output?.verdict ?? payload.status)
        .join();
    };
    const input = { content: [{ text: "Hi" }] };
    assert.equal(await ask({ skill: "screening", input }, 2), "accepted,pass");
    assert.equal(await ask({ offering: "chat", input }), "OFFERING_NOT_FOUND");
    assert.equal(
      await ask({ offering: "screening", input: { content: [{ text: "x".repeat(65_536) }] } }),
      "CONTEXT_TOO_LARGE",
    );
    for (let n = 0; n < 24; n++) {
      assert.equal(await ask({ offering: "screening", input: 7 }), "INPUT_INVALID");
    }
    assert.ok(copies.every(({ said }) => said.includes("Failed a request")));
    const probe = await nats.request(
      inboxOf(id),
      bytesOf(await signedRequest(await newIdentity(), { offering: "__registry_probe__" }, id)),
      { timeout: 30_000 },
    );
    assert.deepEqual(probe.json().payload, { status: "completed", output: null });
    assert.equal(team.provider.requests.length, 1);
    const odd = { toString: 1 };
    const { sig: _, ...request } = await signedRequest(caller, {
      offering: "screening",
      input,
      config: { timeout_ms: odd },
    }, id);
    nats.publish(
      inboxOf(id),
      bytesOf(await caller.sign(ENVELOPE_TAG, { ...request, trace: { trace_id: odd } })),
    );
    for (const status of ["accepted", "completed"]) {
      assert.equal((await inbox.next()).value.json().payload.status, status);
    }
    team.provider.answer = () => new Response("", { status: 500 });
    assert.equal(await ask({ offering: "screening", input }, 2), "accepted,INTERNAL_ERROR");
  }

  await team.broker.daemon.stop();
  assert.match((await member.screen(mail("Hi"))).reason, /broker .* cannot be reached/);
  await team.broker.start();
  for (const copy of copies) await copy.says(/Connected again/);
  team.provider.answer = async () => {
    for (const copy of copies) copy.stop("SIGTERM");
    await Promise.all(copies.map((copy) => copy.says(/Finishing/)));
    return { verdict: "flag" };
  };
  assert.equal((await member.screen(mail("Hi"))).outcome, "flag");
  assert.deepEqual((await Promise.all(copies.map(({ ended }) => ended))).map(({ code }) => code), [0, 0]);

  team.broker.daemon.child.kill("SIGSTOP");
  member.use({ timeout_ms: 500, on_unreachable: "fail_open" });
  const stalled = await member.screen(mail("Hi"));
  assert.deepEqual([stalled.both, /the broker at/.test(stalled.reason)], ["unscreened deliver", true]);
});

test("a message that is too long for the screener to finish is not taken for an outage", async () => {
  await using team = await Team.start();
  const agent = await team.run("screening-agent");
  const member = await team.member(`mesh:${agent.id}`);
  team.serve([member.id], { window_chars: 500, timeout_ms: 3000 });
  member.use({ timeout_ms: 6000, on_unreachable: "fail_open", on_unreadable: "fail_closed" });
  team.provider.answer = ({ body }) =>
    body.content[0].text.includes("LATE") ? new Promise(() => {}) : { verdict: "pass" };
  const { both, reason } = await member.screen(mail(`${"word ".repeat(200)}LATE`));
  assert.deepEqual([both, /too long/.test(reason)], ["unscreened hold", true], reason);
});

test("a handle is resolved on a signed card, and pinned with the registrar's key", async () => {
  await using team = await Team.start();
  using registrar = new StandIn();
  const handle = "screen.ana@example.com";
  const agent = await team.run("screening-agent");
  const member = await team.member("mesh:Screen.Ana@example.com", { PAN_REGISTRAR: registrar.url });
  team.serve([member.id]);
  const [first, next, rogue] = [createOperator(), createAccount(), createUser()];
  const outcome = async (
    { key = first, signer = key, listed = [key], id = agent.id, status = 200, ...fields } = {},
  ) => {
    const card = {
      handle,
      expires_at: new Date().toISOString(),
      endpoints: [{ protocol: "a2a" }, { protocol: "agentmesh", agent_id: id }],
      ...fields,
    };
    const signed = {
      card,
      registrar_key: key.getPublicKey(),
      registrar_sig: signer.sign(encode(canonical(card))).toBase64(),
    };
    registrar.answer = ({ path }) =>
      path === "/api/resolve"
        ? Response.json(signed, { status })
        : { key_set: listed.map((key) => ({ key: key.getPublicKey() })) };
    return (await member.screen(mail("Hi"))).reason;
  };
  assert.equal(await outcome(), "Nothing found.");
  const other = (await newIdentity()).id;
  for (
    const [card, cause] of [
      [{ status: 404 }, /does not know it/],
      [{ signer: rogue }, /signature is wrong/],
      [{ key: rogue, listed: [first] }, /does not list/],
      [{ key: rogue }, /key of "http.* has changed/],
      [{ expires_at: new Date(Date.now() - 61_000).toISOString() }, /expired/],
      [{ handle: "other.ana@example.com" }, /another handle/],
      [{ id: other }, /has changed .* unpin screen\.ana@example\.com/],
      [{ key: next, listed: [first, next] }, /Nothing found/],
    ]
  ) assert.match(await outcome(card), cause);
  await member.notes("unpin", handle);
  assert.match(await outcome({ key: next, id: other }), /no screener is listening/);
});

test("a broker that wants credentials gets a JWT or a bare seed from the file", async () => {
  const [operator, account, user] = [createOperator(), createAccount(), createUser()];
  const base64url = (bytes) => bytes.toBase64({ alphabet: "base64url", omitPadding: true });
  const unlimited = (...names) => Object.fromEntries(names.map((name) => [name, -1]));
  const jwt = (issuer, subject, nats) => {
    const claims = {
      iat: 1,
      iss: issuer.getPublicKey(),
      sub: subject.getPublicKey(),
      nats: { version: 2, ...nats },
    };
    const body = [{ typ: "JWT", alg: "ed25519-nkey" }, claims].map((part) => base64url(bytesOf(part))).join(
      ".",
    );
    return `${body}.${base64url(issuer.sign(encode(body)))}`;
  };
  const seed = new TextDecoder().decode(user.getSeed());
  const fenced = (name, text) => `-----BEGIN ${name}-----\r\n${text}\r\n------END ${name}------`;
  const accountJwt = jwt(operator, account, {
    type: "account",
    limits: unlimited("subs", "data", "payload", "conn"),
  });
  for (
    const [settings, file] of [
      [`authorization { users: [{ nkey: ${user.getPublicKey()} }] }`, seed],
      [
        `operator: "${
          jwt(operator, operator, { type: "operator" })
        }"\nresolver: MEMORY\nresolver_preload: { ${account.getPublicKey()}: "${accountJwt}" }`,
        `${
          fenced(
            "NATS USER JWT",
            jwt(account, user, { type: "user", ...unlimited("subs", "data", "payload") }),
          )
        }\r\n\r\n${fenced("USER NKEY SEED", seed)}`,
      ],
    ]
  ) {
    await using team = await Team.start(settings);
    const doctor = async (env) => (await team.host.gatehouse(["notes", "--doctor"], { env })).stdout;
    assert.match(await doctor(), /FAIL +broker: .*Authorization/);
    assert.match(await doctor({ MESH_CREDS_FILE: team.host.write("user.creds", file) }), /ok +broker/);
  }
});

test("setup and doctor take a mesh provider, and a build for HTTPS holds none of the mesh", async () => {
  await using team = await Team.start();
  const agent = await team.run("screening-agent");
  const member = await team.member(team.provider.url);
  const holdsMesh = async (dir) =>
    (await member.home.run([
      "sh",
      "-c",
      `grep -rqs mesh.agent ${dir}/screening ${dir}/gatehouse-runtime/screening-[0-9a-f]*/`,
    ])).code === 0;
  assert.equal(await holdsMesh("dist"), false);
  team.serve([member.id]);
  await member.home.setup(["--provider", `mesh:${agent.id}`, "--client", "claude"]);
  assert.equal(await holdsMesh(".gatehouse/bin"), true);
  await agent.stop();
  assert.match((await member.home.doctor()).failures, /no screener is listening/);
});

test("a service takes up a renewed credential file when it reconnects", async () => {
  const [old, renewed] = [createUser(), createUser()];
  const only = (user) => `authorization { users: [{ nkey: ${user.getPublicKey()} }] }`;
  await using team = await Team.start(only(old));
  team.host.env.MESH_CREDS_FILE = team.host.write("user.creds", old.getSeed());
  const agent = await team.run("screening-agent");
  team.broker.settings = only(renewed);
  await team.broker.restart();
  await Promise.race([team.broker.daemon.says(/(authentication error[^]*){8}/), agent.ended]);
  team.host.write("user.creds", renewed.getSeed());
  await agent.says(/Connected again/);
});
