import type { JsonObject } from "../../core/lib/json.ts";
import { actionGuard as guard } from "../../guards/actions/program.ts";
import type { DemoHome } from "./demo_home.ts";

export async function actionsScene(demo: DemoHome): Promise<void> {
  const app = `${demo.home}/app`;
  const git = (...args: string[]): Promise<void> =>
    demo.git(["-C", app, "-c", "user.name=Dana", "-c", "user.email=dana@home.example", ...args]);
  const call = (command: string): JsonObject => ({ tool_name: "Bash", tool_input: { command }, cwd: app });
  const RESET = "git reset --hard && git clean -fd";

  demo.tell("Dana wants to be asked before an agent throws her work away.");
  demo.write(`${app}/src/totals.js`, "export const total = 0;\n");
  await git("init", "--initial-branch=main");
  await git("add", "--all");
  await git("commit", "--message", "Start the app");
  await demo.install(guard, { groups: { work: "ask" } });

  await demo.attempt("Git has everything in ~/app, so nothing can be lost.", guard, call(RESET), "allowed");
  demo.write(`${app}/src/totals.js`, "export const total = 42;\n");
  demo.write(`${app}/notes.md`, "An afternoon's thinking.\n");
  await demo.ask("Dana edits a file and starts another. The same command now asks her.", guard, call(RESET));
  await demo.attempt("The agent saves her work first.", guard, call(`git stash -u && ${RESET}`), "allowed");
}
