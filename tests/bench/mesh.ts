import { print } from "../../core/stdio.ts";
import { openRoomNotes, openScreening } from "../../mod.ts";
import { Doorman, parseEnvelope, sealRequest } from "../../screening/mesh/envelope.ts";
import { bytesOf, newIdentity, Team } from "../mesh/team.ts";
import { Daemon } from "../support/broker.ts";
import { ROOT } from "../support/home.ts";
import { median, report } from "./measure.ts";

const CALLERS = 16;

async function perSecond(call) {
  const rates = [];
  for (let round = 0; round < 4; round++) {
    const start = performance.now();
    let count = 0;
    await Promise.all(Array.from({ length: CALLERS }, async () => {
      for (; performance.now() - start < 1500; count++) await call();
    }));
    rates.push(count * 1000 / (performance.now() - start));
  }
  return median(rates.slice(1));
}

export async function benchMesh() {
  await using team = await Team.start();
  team.provider.keeps = false;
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
  const doorman = new Doorman(caller.id);
  const bareRate = (subject) =>
    perSecond(async () => {
      const { data } = await nats.request(subject, bytesOf(await sealRequest(caller, { input })), {
        timeout: 10_000,
      });
      if (!await doorman.admits(parseEnvelope(data))) throw new Error("The reply was dropped");
    });
  const [plain, bare] = [await bareRate("bare.plain"), await bareRate("bare.accepting")];
  print(
    `mesh (bare NATS with the same signatures: ${bare.toFixed(0)} a second; with no accept: ${
      plain.toFixed(0)
    })`,
  );

  const env = { HOME: team.host.mkdir("member"), MESH_URL: team.broker.url };
  team.serve([await (await openRoomNotes({ env })).id()]);
  for (const label of ["one screener", "two screeners"]) {
    const { id } = await team.run("screening-agent");
    const socket = openScreening({ env, config: { provider: `mesh:${id}` } });
    const rate = await perSecond(async () => {
      const { outcome, reason } = await socket.check(input);
      if (outcome !== "pass") throw new Error(reason);
    });
    report(`${label}: ${rate.toFixed(0)} consultations a second`, rate / bare, {
      atLeast: 0.5,
      knownAt: 0.3,
    });
    await socket.close();
  }
}
