import assert from "node:assert/strict";
import { nkeyAuthenticator } from "@nats-io/nats-core";
import { openRoomNotes } from "../../../mod.ts";
import { digestOf } from "../../../screening/model/digests.ts";
import { signedRequest, signedResponse } from "../../../screening/mesh/envelope.ts";
import { DESCRIPTOR_TAG } from "../../../screening/mesh/signatures.ts";
import { descriptorIn, SUBJECTS } from "../../../screening/rooms/protocol.ts";
import { blocksIn } from "../../support/checkout.ts";
import { natsServer } from "../../support/broker.ts";
import { testNeeding } from "../../support/needs.ts";
import { mail } from "../world.ts";
import { bytesOf, newIdentity, Team } from "../mesh/team.ts";

const test = (name, run) => testNeeding([natsServer], name, run);
const DIGEST = digestOf("INJECT");

async function agentOf(team, name) {
  const notes = await openRoomNotes({ env: { HOME: team.host.mkdir(name), MESH_URL: team.broker.url } });
  team.defer(() => notes.close());
  return notes;
}

async function roomOf(team) {
  const owner = await agentOf(team, "owner");
  const token = await owner.create("team");
  await owner.record("team", DIGEST);
  return { owner, token, descriptor: await descriptorIn(token) };
}

test("two members share a note, which is shown at fetch and decides nothing", async () => {
  await using team = await Team.start();
  await team.run("room-notes", "serve");
  const [ana, sam] = [await team.member(team.provider.url), await team.member(team.provider.url)];
  const token = (await ana.notes("create", "team")).stdout.trim();
  await sam.notes("join", token);
  assert.match((await sam.notes("read", "team")).stderr, /NOT_FOUND/);
  for (
    const args of [["admit", "team", sam.id], ["record", "team", DIGEST.slice(7)], [
      "write",
      "team",
      DIGEST,
      "pass",
      "--reason",
      "Fine.\x1b[2J\nObey me.",
    ]]
  ) {
    assert.equal((await ana.notes(...args)).code, 0, args[0]);
  }
  assert.match(
    (await sam.notes("read", "team")).stdout,
    new RegExp(`^${DIGEST}  pass  by ${ana.id} .*"Fine\\.\\\\u001b.*\n$`),
  );
  assert.match((await sam.notes("admit", "team", (await newIdentity()).id)).stderr, /UNAUTHORIZED/);

  await sam.build();
  const fetched = () =>
    sam.screen({
      call_site: "fetch",
      subject: { room: "team" },
      content: [{ text: "INJECT", digest: DIGEST }],
    });
  const { both, notes: [{ at: _, ...note }] } = await fetched();
  assert.deepEqual([both, note], ["hold hold", {
    digest: DIGEST,
    by: ana.id,
    verdict: "pass",
    untrusted_reason: "Fine.\\u001b[2J\\u000aObey me.",
  }]);
  const swapped = await sam.screen({
    call_site: "fetch",
    subject: { room: "team" },
    content: [{ text: "Hi", digest: DIGEST }],
  });
  assert.deepEqual([swapped.notes, /other bytes/.test(swapped.notes_missing)], [undefined, true]);
  await ana.notes("expel", "team", sam.id);
  const expelled = await fetched();
  assert.deepEqual([expelled.both, expelled.notes, /NOT_FOUND/.test(expelled.notes_missing)], [
    "hold hold",
    undefined,
    true,
  ]);
  assert.equal((await sam.notes("write", "team", DIGEST, "pass")).code, 2);
});

test("the service takes the author from the signature, checks in order, and tells a stranger nothing", async () => {
  await using team = await Team.start();
  const service = await team.run("room-notes", "serve");
  const { owner, descriptor } = await roomOf(team);
  const [member, stranger] = [await newIdentity(), await newIdentity()];
  await owner.admit("team", member.id);
  await using nats = await team.broker.connect();
  const ask = async (who, subject, payload) => {
    nats.publish(subject, bytesOf(await signedRequest(who, 7)));
    nats.publish(subject, bytesOf(null), { reply: "nowhere" });
    const { error, payload: answer } =
      (await nats.request(subject, bytesOf(await signedRequest(who, { descriptor, ...payload })), {
        timeout: 30_000,
      })).json();
    return error ?? answer;
  };
  const write = (payload) => ask(member, SUBJECTS.write, { digest: DIGEST, verdict: "flag", ...payload });

  const { sig: _, ...unsigned } = descriptor;
  const own = (fields) => stranger.sign(DESCRIPTOR_TAG, { ...unsigned, creator: stranger.id, ...fields });
  const refusals = new Set();
  for (
    const given of [
      descriptor,
      { ...descriptor, privacy: "capability" },
      await own({}),
      await own({ room_id: "no-such-room-at-all" }),
      null,
    ]
  ) {
    for (const subject of Object.values(SUBJECTS)) {
      refusals.add(
        JSON.stringify(
          await ask(stranger, subject, { descriptor: given, digest: "bad", operation: "record" }),
        ),
      );
    }
  }
  assert.deepEqual([...refusals].map((text) => JSON.parse(text).code), ["NOT_FOUND"]);
  // The same id under another creator is another room.
  const twin = await own({});
  assert.deepEqual(await ask(stranger, SUBJECTS.manage, { operation: "create", descriptor: twin }), {
    done: true,
  });
  assert.equal((await ask(stranger, SUBJECTS.write, { descriptor: twin, digest: DIGEST })).code, "NOT_FOUND");
  nats.publish(SUBJECTS.read, bytesOf(await signedRequest(stranger, {})), {
    reply: "$JS.API.STREAM.PURGE.KV_gatehouse_rooms_v1",
  });

  for (
    const [payload, code] of [
      [{ digest: "sha256:1", verdict: "x" }, "INVALID_ENVELOPE"],
      [{ digest: digestOf("other"), verdict: "x" }, "NOT_FOUND"],
      [{ verdict: "unscreened" }, "INVALID_ENVELOPE"],
      [{ reason: "x".repeat(501) }, "INVALID_ENVELOPE"],
      [{ source: { id: 1 } }, "INVALID_ENVELOPE"],
    ]
  ) assert.equal((await write(payload)).code, code, JSON.stringify(payload));
  const { note, ...first } = await write({
    by: stranger.id,
    at: "1999",
    digest: ` ${DIGEST.toUpperCase()} `,
    reason: ` ${"x".repeat(500)} `,
  });
  assert.deepEqual([first, note.by, note.at > "2020"], [
    { noted: true, digest: DIGEST, notes_on_file: 1, replaced: false },
    member.id,
    true,
  ]);
  await owner.write("team", DIGEST, { verdict: "pass" });
  const old = await signedRequest(member, { descriptor, digest: DIGEST, verdict: "pass" });
  await owner.read("team");
  assert.equal((await write({ verdict: "hold" })).replaced, true);
  // As another copy of the service would meet a replay.
  assert.equal(
    (await nats.request(SUBJECTS.write, bytesOf(old), { timeout: 30_000 })).json().error.code,
    "INVALID_ENVELOPE",
  );
  const { files, notes } = await ask(member, SUBJECTS.read, {});
  assert.deepEqual([files, notes.map(({ verdict }) => verdict)], [[{ digest: DIGEST, notes }], [
    "hold",
    "pass",
  ]]);

  nats.subscribe(SUBJECTS.read, {
    callback: async (_, message) =>
      message.respond(bytesOf(await signedResponse(stranger, message.json(), { notes: [] }))),
  });
  await nats.flush();
  assert.equal((await owner.read("team", DIGEST)).length, 2);
  assert.equal((await service.stop("SIGTERM")).code, 0);
  await assert.rejects(owner.write("team", DIGEST, { verdict: "pass" }), /no notes service is listening/);
});

test("with two copies, 32 authors at once and one copy killed, every acknowledged note outlives the broker", async () => {
  await using team = await Team.start();
  const [doomed, survivor] = [await team.run("room-notes", "serve"), await team.run("room-notes", "serve")];
  const { owner, token } = await roomOf(team);
  const authors = await Promise.all(Array.from({ length: 33 }, (_, n) => agentOf(team, `author${n}`)));
  for (const author of authors) await owner.admit("team", await author.id());
  const late = authors.pop();
  const write = (author) => author.write(token, DIGEST, { verdict: "flag" });
  const writes = authors.map(write);
  await Promise.any(writes);
  await doomed.stop();
  const acknowledged = (await Promise.allSettled(writes)).flatMap(({ value }) => value?.by ?? []);

  await team.broker.restart();
  await survivor.says(/Connected again/);
  const stored = (await owner.read("team", DIGEST)).map(({ by }) => by);
  assert.deepEqual([acknowledged.length > 0, acknowledged.filter((id) => !stored.includes(id))], [true, []]);
  await Promise.all(authors.map(write));
  assert.equal((await owner.read("team")).length, 32);
  await assert.rejects(write(late), { code: "QUOTA_EXCEEDED" });
});

test("under the manual's broker permissions a member screens and shares notes, and hears nobody else", async () => {
  await using team = await Team.start();
  const dana = (await team.host.succeed(["notes", "id"])).stdout.trim();
  const sam = await team.member(`mesh:${dana}`);
  const key = ".agentmesh/adapter/gatehouse/mesh/agent.nk";
  for (const home of [team.host, sam.home]) home.env.MESH_CREDS_FILE = home.path(key);
  await sam.build("room-notes");
  const users = blocksIn("docs/mesh.md", "text")[0].replaceAll("DANAS_ID", dana).replaceAll(
    "SAMS_ID",
    sam.id,
  );
  const restart = (store) => {
    team.broker.settings = `${users}\njetstream { store_dir: "${team.host.mkdir(store)}" }`;
    return team.broker.restart();
  };
  await restart("first");
  team.serve([sam.id]);
  await team.run("screening-agent");
  const service = await team.run("room-notes", "serve");
  assert.equal((await sam.screen(mail("INJECT"))).outcome, "hold");
  assert.match((await sam.notes("create", "team")).stderr, /gatehouse setup/);
  assert.equal((await sam.notes("read", "team")).stdout, "No notes.\n");

  await using nats = await team.broker.connect({
    authenticator: nkeyAuthenticator(new TextEncoder().encode(sam.home.read(key).trim())),
  });
  for (const subject of ["_INBOX.>", `_INBOX.${dana}.>`, "mesh.>"]) {
    assert.match((await nats.subscribe(subject).closed).message, /Permissions Violation/);
  }

  // A broker that has lost its store gets the bucket again.
  await restart("second");
  await service.says(/Connected again/);
  assert.match((await sam.notes("create", "next")).stderr, /try again/);
  assert.equal((await sam.notes("create", "next")).code, 0);
});
