/** What the destination guard's repeat call costs on a long transcript, beside a short one. */
import { print } from "../../core/lib/stdio.ts";
import { Conversation, DESTINATIONS } from "../guards/destinations/world.ts";
import { Home } from "../support/home.ts";

const MOST_EXTRA_MS = 10;
const SEND = ["gmail.send_email", { to: "ann@acme.example", body: "Hello" }];
const CODE = "const total = items.map((item) => item.price).reduce(add, 0); // Sum the basket.\n".repeat(60);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function benchHistory() {
  using home = new Home();
  home.write(DESTINATIONS, { known: [] });
  const sessions = [];
  for (const megabytes of [2, 200]) {
    const session = new Conversation(home).says("Mail ann@acme.example.");
    for (let size = 0, n = 0; size < megabytes * 1e6; n++) {
      const text = session.exchange(`cat ${n}.js`, `${CODE}https://h${n}.example/${n} by u${n}@mail.example`);
      size += text.length;
      session.append(text);
    }
    sessions.push({ megabytes, session, first: await timed(() => session.judge(SEND)), times: [] });
  }
  for (let round = 0; round < 21; round++) {
    for (const { session, times } of sessions) {
      session.ran("ls", "a.js");
      times.push(
        await timed(async () => {
          if ((await session.judge(SEND)).action !== "allow") {
            throw new Error("the typed address was not known");
          }
        }),
      );
    }
  }
  print("history (the destination guard's decision, without the start of its process)\n");
  const [short, long] = sessions.map(({ megabytes, first, times }) => {
    const median = times.sort((a, b) => a - b)[10];
    print(`  ${megabytes} MB: first ${first.toFixed(0)} ms, then ${median.toFixed(1)} ms\n`);
    return median;
  });
  print(`  ratio ${(long / short).toFixed(2)}; at most 1.5, or ${MOST_EXTRA_MS} ms more\n`);
  if (long > Math.max(1.5 * short, short + MOST_EXTRA_MS)) Deno.exitCode = 1;
}
