import { print } from "../../core/lib/stdio.ts";
import { DETECTORS } from "../../hooks/programs.ts";
import { before, CATALOG, claude, HOOKS, jsonl, programName, stop, World } from "../hooks/world.ts";
import { Repo } from "../support/git.ts";
import { fixture, Home, ROOT } from "../support/home.ts";
import { compare, emptyProgram, interleaved, peakMemory, report } from "./measure.ts";

const KEYS = DETECTORS.map(({ key }) => key);
export const REPLY =
  "I fixed the rounding in [totals.ts](/srv/app/totals.ts) — the cause was `Math.floor`.\n\n- Added **two** tests.\n- Ran the suite.\n"
    .repeat(8);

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
  using off = new Home();
  await new World(home, KEYS).build();
  await new World(off, KEYS).build();
  off.write(HOOKS, { hooks: {} });
  home.write(CATALOG, Deno.readTextFileSync(`${ROOT}/hooks/lib/catalog/starter.yaml`));
  const { dir: cwd } = await Repo.create(home, "repo");
  const atStop = stop(REPLY, {
    cwd,
    transcript_path: home.write(".claude/projects/p/s.jsonl", fixture("payloads/claude/transcript.jsonl")),
  });
  const edit = before("Edit", { file_path: `${cwd}/a.ts` });
  const inputs = {
    sub_agent_brief_scanner: before("Agent", { prompt: REPLY }),
    pre_tool_temporal_reminder: edit,
    installed_skill_edit_guard: edit,
    installed_artifact_guard: before("Bash", { command: "npm test > out.log" }, { cwd }),
    session_end_checkpoint: { ...atStop, hook_event_name: "SessionEnd" },
  };
  const call = (where, key, input = inputs[key] ?? atStop) => ({
    argv: [where.path(`dist/${programName(key)}`)],
    input: JSON.stringify(input),
    env: where.env,
    code: 0,
  });
  const runs = Object.fromEntries(
    KEYS.flatMap((key) => [[key, call(home, key)], [`${key} off`, call(off, key)]]),
  );
  const ms = await interleaved(home, { empty: await emptyProgram(home), ...runs }, 30);
  print(`hooks (empty program: ${ms.empty.toFixed(1)} ms)`);
  compare("the slowest when disabled", Math.max(...KEYS.map((key) => ms[`${key} off`])), ms.empty, {
    atMost: 1.3,
  });
  // One that asks git-reader gets a hook's 2, then 1 for that second start of Deno and 0.5 for git's own.
  for (const { key, helpers } of DETECTORS) {
    compare(key, ms[key], ms.empty, { atMost: helpers ? 3.5 : 2 });
  }

  const [small, large] = [2, 200].map((megabytes) =>
    stop("See a.md.", { session_id: String(megabytes), transcript_path: transcriptOf(home, megabytes) })
  );
  for (const key of ["quote_provenance_checker", "bare_filename_detector"]) {
    report(`${key}, first run on 200 MB`, await peakMemory(home, call(home, key, large)), {
      atMost: 200,
      unit: "MB",
    });
    const times = await interleaved(
      home,
      { small: call(home, key, small), large: call(home, key, large) },
      30,
    );
    compare(`${key}, again on 200 MB beside 2 MB`, times.large, times.small, { atMost: 1.2 });
  }
}
