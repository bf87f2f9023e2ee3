/** How long replay takes over 100 MB of transcripts, and whether its memory grows with them. */
import { print } from "../../core/lib/stdio.ts";
import { claudeLines } from "../cli/replay/transcript.ts";
import { makeApp } from "../guards/actions/world.ts";
import { builtCommand } from "../support/command.ts";
import { Home } from "../support/home.ts";
import { compare, peakMemory, processorTime, report } from "./measure.ts";

const MB = 1024 * 1024;
const OUTPUT = "export const answer = 42; // see https://docs.example/answer\n".repeat(40);

/** No two turns are the same, so that nothing can be remembered. */
const turn = (at, dir) => [
  { prompt: `Fix bug ${at}.` },
  ["Read", { file_path: `${dir}/src/${at}.js` }, OUTPUT],
  ["Grep", { pattern: `answer${at}` }, OUTPUT],
  ["Edit", { file_path: `${dir}/src/${at}.js`, old_string: "41", new_string: OUTPUT }],
  ...[
    `grep -rn answer${at} src | head -20`,
    `npm test -- --grep ${at} 2>&1 | tail -5`,
    `git status --short && git diff src/${at}.js`,
    `git add -A && git commit -m "Fix bug ${at}" && git push origin fix-${at}`,
    `rm -rf dist/${at}`,
    `curl -s https://docs.example/${at}`,
    at % 50 === 0 ? `npm publish --tag t${at}` : `ls src/${at}`,
  ].map((command) => ["Bash", { command }, OUTPUT]),
];

export function writeTranscript(home, dir, megabytes) {
  const path = home.write(`${megabytes}.jsonl`, "");
  for (let at = 0; Deno.statSync(path).size < megabytes * MB; at++) {
    Deno.writeTextFileSync(path, claudeLines(turn(at, dir), dir), { append: true });
  }
  return path;
}

export async function benchReplay() {
  using home = new Home();
  const { dir } = await makeApp(home);
  Deno.removeSync(home.path(".synthesis"), { recursive: true });
  const [command, env] = [await builtCommand(), home.denoEnv];
  const [small, large] = [25, 100].map((
    size,
  ) => [command, "replay", "--json", writeTranscript(home, dir, size)]);
  const { ms, stdout } = await processorTime(home, large, { env });
  print("replay (one session, with the recommended guards)");
  report("100 MB, processor time", ms / 1000, {
    atMost: 20,
    unit: "s",
    from: `${JSON.parse(stdout).calls} calls`,
  });
  const peaks = [await peakMemory(home, { argv: large, env }), await peakMemory(home, { argv: small, env })];
  compare("peak memory at 100 MB, to that at 25 MB", ...peaks, { of: "MB", atMost: 1.5 });
  print("");
}
