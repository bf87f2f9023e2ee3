import { messageOf } from "../core/lib/errors.ts";
import { type Answer, exitWith } from "../core/lib/process.ts";
import { didYouMean } from "../core/lib/suggest.ts";
import { printableLines, quoted } from "../core/lib/text.ts";
import { VERSION } from "../core/lib/version.ts";
import { build } from "./commands/build.ts";
import { demo } from "./commands/demo.ts";
import { dist } from "./commands/dist.ts";
import { doctor } from "./commands/doctor.ts";
import { explain } from "./commands/explain.ts";
import { log } from "./commands/log.ts";
import { allow } from "./commands/allow.ts";
import { approve } from "./commands/approve.ts";
import { contacts, notes, run, screeningCommand } from "./commands/pass_through.ts";
import { pause, resume } from "./commands/pause.ts";
import { replay } from "./commands/replay.ts";
import { review } from "./commands/review.ts";
import { setup } from "./commands/setup.ts";
import { status } from "./commands/status.ts";
import { uninstall } from "./commands/uninstall.ts";
import { wiring } from "./commands/wiring.ts";
import type { Command } from "./lib/command.ts";

const COMMANDS: readonly Command[] = [
  replay,
  demo,
  setup,
  status,
  doctor,
  explain,
  review,
  allow,
  approve,
  log,
  pause,
  resume,
  screeningCommand,
  contacts,
  notes,
  uninstall,
  build,
  wiring,
  run,
  dist,
];

const HELP = `Gatehouse stands between an AI agent and the things it cannot take back.

Usage: gatehouse COMMAND [options]

${COMMANDS.map(({ name, summary }) => `  ${name.padEnd(10)} ${summary}`).join("\n")}

Each command has a --help with an example.`;

async function dispatch([name, ...args]: string[]): Promise<Answer> {
  if (name === "help" && args.length > 0) return dispatch([args[0], "--help"]);
  if ([undefined, "help", "--help", "-h"].includes(name)) return { code: 0, stdout: HELP };
  if (name === "--version") return { code: 0, stdout: `gatehouse ${VERSION}` };
  const command = COMMANDS.find((command) => command.name === name);
  const meant = ["install", "init", "upgrade"].includes(name) ? "setup" : name;
  const hint = didYouMean(meant, COMMANDS.map(({ name }) => name));
  return await command?.run(args) ??
    { code: 2, stderr: `gatehouse: Unknown command ${quoted(name)}.${hint}\nSee \`gatehouse --help\`.` };
}

await exitWith(
  () => dispatch(Deno.args),
  (error) => ({ code: 2, stderr: `gatehouse: ${printableLines(messageOf(error))}` }),
);
