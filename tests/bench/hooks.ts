import { print } from "../../core/lib/stdio.ts";
import { claude, jsonl, programName, stop, World } from "../hooks/world.ts";
import { Home } from "../support/home.ts";
import { compare, interleaved, peakMemory, report } from "./measure.ts";

const KEYS = ["quote_provenance_checker", "bare_filename_detector"];

/** One prompt, then tool calls and results of 4 KB, some with a message id. */
function transcriptOf(home, megabytes) {
  const exchange = (n) =>
    jsonl([
      claude.calls("Bash", { command: "ls" }),
      claude.gets(`${n % 10 ? "" : `1712345678.${String(n).padStart(6, "0")}`} ${"output ".repeat(550)}`),
    ]);
  const text = jsonl([claude.user("Go on.")]) +
    Array.from({ length: megabytes * 245 }, (_, n) => exchange(n)).join("");
  return home.write(`.claude/projects/p/${megabytes}.jsonl`, text);
}

export async function benchHooks() {
  using home = new Home();
  await new World(home, KEYS).build();
  const call = (key, input) => ({
    argv: [home.path(`dist/${programName(key)}`)],
    input: JSON.stringify(input),
    env: home.env,
    code: 0,
  });
  print("hooks that read the transcript");
  const [small, large] = [2, 200].map((megabytes) =>
    stop("See a.md.", { session_id: String(megabytes), transcript_path: transcriptOf(home, megabytes) })
  );
  for (const key of KEYS) {
    report(`${key}, first run on 200 MB`, await peakMemory(home, call(key, large)), {
      atMost: 200,
      unit: "MB",
    });
    const times = await interleaved(
      home,
      { small: call(key, small), large: call(key, large) },
      30,
    );
    compare(`${key}, again on 200 MB beside 2 MB`, times.large, times.small, { atMost: 1.2 });
  }
}
