import { createHash } from "node:crypto";
import { print } from "../../core/lib/stdio.ts";
import { openScreening } from "../../mod.ts";
import { AUDIT, mail, World } from "../screening/world.ts";
import { Home } from "../support/home.ts";
import { StandIn } from "../support/provider.ts";
import { compare, interleaved, inTurns, peakMemory, report } from "./measure.ts";

function growChain(home, count) {
  const lines = [];
  let hash = "0".repeat(64);
  for (let seq = 1; seq <= count; seq++) {
    lines.push(
      JSON.stringify({
        version: 1,
        seq,
        at: "2030-01-01T00:00:00.000Z",
        outcome: "pass",
        action: "deliver",
        prev: hash,
      }),
    );
    hash = createHash("sha256").update(lines.at(-1)).digest("hex");
  }
  home.write(AUDIT, lines.join("\n") + "\n");
}

export async function benchScreening() {
  using home = new Home();
  using older = new Home();
  using provider = new StandIn({ keeps: false });
  const world = await new World(home, provider).build();
  new World(older, provider);
  growChain(older, 1_000_000);

  const message = mail("Are you free on Thursday? ".repeat(40));
  const passing = (socket) => async () => {
    const { outcome, reason } = await socket.screen(message);
    if (outcome !== "pass") throw new Error(reason);
  };
  const request = { method: "POST", headers: { "content-type": "application/json" } };
  const ms = await inTurns({
    bare: async () => await (await fetch(provider.url, { ...request, body: JSON.stringify(message) })).json(),
    library: passing(openScreening({ env: home.env })),
    older: passing(openScreening({ env: older.env })),
  }, 2000);
  print(`screening (bare request: ${ms.bare.toFixed(2)} ms)`);
  report("the library adds to a passing message", ms.library - ms.bare, { unit: "ms" });
  compare("with a million audit entries, beside a new chain", ms.older, ms.library, { atMost: 1.2 });

  const sized = (megabytes) => ({
    argv: [home.path("dist/screening"), "screen"],
    input: JSON.stringify(mail("word ".repeat(megabytes * 200_000))),
    code: 0,
  });
  const runs = { small: sized(1), large: sized(10) };
  const times = await interleaved(world.home, runs, 9);
  compare("time for 10 MB, beside 1 MB", times.large, times.small, { atMost: 10 });
  compare(
    "memory for 10 MB, beside 1 MB",
    await peakMemory(home, runs.large),
    await peakMemory(home, runs.small),
    { atMost: 10, of: "MB" },
  );
}
