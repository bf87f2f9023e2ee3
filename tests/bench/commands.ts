/** The commands whose cost is measured. They are only ever judged, never run. */
import { exists } from "../../core/lib/files.ts";
import { ROOT } from "../support/home.ts";
import { seeded } from "../support/random.ts";

const SAMPLE = 60;
/** Commands that agents really ran. They are not in this repository, so a copy is used wherever one is at hand. */
export const REAL = Deno.env.get("GATEHOUSE_REAL_COMMANDS") ?? `${ROOT}/../shared/cases/real-commands.jsonl`;

const MADE_UP = [
  "git status --short",
  "git diff main...HEAD -- src | head -200",
  'git add -A && git commit -m "Round the totals"',
  'npm test -- --grep "totals" > out.log 2>&1',
  "cd @CWD@ && npm run build 2>&1 | tail -20",
  'grep -rn "Math.floor" src --include="*.ts"',
  "sed -n 1,80p src/totals.ts",
  'for f in src/*.ts; do wc -l "$f"; done | sort -n',
  "gh pr view 12 --json title,state | jq -r .state",
  "cat > /tmp/note.md <<'END'\nRound, don't floor.\nEND",
];

export function sampleCommands(cwd, home) {
  const all = exists(REAL) &&
    Deno.readTextFileSync(REAL).trim().split("\n").map((line) => JSON.parse(line).command);
  const { pick } = seeded(1);
  const sample = Array.from({ length: SAMPLE }, (_, n) => all ? pick(all) : MADE_UP[n % MADE_UP.length]);
  return {
    source: all ? `${SAMPLE} of ${all.length} real commands` : `${MADE_UP.length} made-up commands`,
    commands: sample.map((command) => command.replaceAll("@CWD@", cwd).replaceAll("@HOME@", home)),
  };
}
