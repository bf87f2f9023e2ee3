import { print } from "../../core/lib/stdio.ts";
import { openRoomNotes, openScreening } from "../../mod.ts";
import { EnvelopeFilter, parseEnvelope, signedRequest } from "../../screening/mesh/envelope.ts";
import { bytesOf, newIdentity, Team } from "../screening/mesh/team.ts";
import { Daemon } from "../support/broker.ts";
import { ROOT } from "../support/home.ts";
import { median, report } from "./measure.ts";

const CALLERS = 16;

async function perSecond(call) {
  const start = performance.now();
  let count = 0;
  await Promise.all(Array.from({ length: CALLERS }, async () => {
    for (; performance.now() - start < 1000; count++) await call();
  }));
  return count * 1000 / (performance.now() - start);
}

/** Median rates. The calls take turns, after rounds in which the compilers warm up. */
async function rates(...calls) {
  const rounds = [];
  for (let round = -5; round < 7; round++) {
    const one = [];
    for (const call of calls) one.push(await perSecond(call));
    if (round >= 0) rounds.push(one);
  }
  return calls.map((_, index) => median(rounds.map((one) => one[index])));
}

export async function benchMesh() {
  await using team = await Team.start();
  // It shares the callers' thread, so it does no more than a provider must.
  await using provider = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    await request.text();
    return new Response('{"screening":"v1","verdict":"pass","reason":"Nothing found."}');
  });
  const input = { content: [{ text: "Are you free on Thursday? ".repeat(40) }] };
  const responder = team.use(
    new Daemon(
      [Deno.execPath(), "run", "-A", `${ROOT}/tests/bench/responder_main.ts`, team.broker.url],
      Deno.env.toObject(),
    ),
  );
  await responder.says(/Serving/);
  await using nats = await team.broker.connect();
  const caller = await newIdentity();
  const filter = new EnvelopeFilter(caller.id);
  const ask = async () => {
    const { data } = await nats.request("bare", bytesOf(await signedRequest(caller, { input })), {
      timeout: 10_000,
    });
    if (!await filter.admits(parseEnvelope(data))) throw new Error("The reply was dropped");
  };
  print("mesh (beside bare NATS request and reply with the same signatures)");

  const env = { HOME: team.host.mkdir("member"), MESH_URL: team.broker.url };
  team.serve([await (await openRoomNotes({ env })).id()], {
    provider: `http://127.0.0.1:${provider.addr.port}`,
  });
  for (const label of ["one screener", "two screeners"]) {
    const { id } = await team.run("screening-agent");
    const socket = openScreening({ env, config: { provider: `mesh:${id}` } });
    const [bare, rate] = await rates(ask, async () => {
      const { outcome, reason } = await socket.check(input);
      if (outcome !== "pass") throw new Error(reason);
    });
    report(`${label}: ${rate.toFixed(0)} a second, beside ${bare.toFixed(0)}`, rate / bare, {
      from: `${(1000 / bare).toFixed(2)} ms / ${(1000 / rate).toFixed(2)} ms`,
    });
    await socket.close();
  }
}
