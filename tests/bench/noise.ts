/** How often the action guard stops commands that agents really ran. They are only ever judged, never run. */
import { exists } from "../../core/lib/files.ts";
import { print } from "../../core/lib/stdio.ts";
import { judge, makeApp } from "../guards/actions/world.ts";
import { Home } from "../support/home.ts";
import { REAL } from "./commands.ts";

const MOST_IN_1000 = 3;

export async function benchNoise() {
  if (!exists(REAL)) return print("noise: skipped, since GATEHOUSE_REAL_COMMANDS names no file\n");
  const all = Deno.readTextFileSync(REAL).trim().split("\n").map((line) => JSON.parse(line));
  print("noise (each stop of the action guard, in a clean checkout of the command's own project)");
  let stops = 0;
  for (const [source, commands] of Map.groupBy(all, ({ source }) => source)) {
    using home = new Home();
    const app = await makeApp(home, { origin: `https://github.com/${source}.git` });
    for (const { command } of commands) {
      const text = command.replaceAll("@CWD@", app.dir).replaceAll("@HOME@", home.dir);
      const { action, question, reason } = await judge(app, text);
      if (action === "allow") continue;
      stops++;
      print(
        `  ${JSON.stringify(command).slice(0, 300)}\n    ${(question ?? reason).replaceAll("\n", "\n    ")}`,
      );
    }
  }
  const rate = 1000 * stops / all.length;
  print(`  ${stops} of ${all.length} commands: ${rate.toFixed(1)} in 1,000, at most ${MOST_IN_1000}\n`);
  if (rate > MOST_IN_1000) Deno.exitCode = 1;
}
