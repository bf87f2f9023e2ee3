/** Shows a newcomer what a guard that was just installed says to a call. */
import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import $ from "../../core/deps/dax.ts";
import type { Host } from "../../core/lib/host.ts";
import { controlPayload } from "../../core/program/command_line.ts";
import type { Program } from "../../core/program/declaration.ts";
import { hostIn, installDir } from "../lib/machine.ts";
import { say, sayWrapped, withTilde } from "../lib/terminal.ts";
import { examples } from "./examples.ts";

export async function showBlock(programs: readonly Program[], host: Host): Promise<void> {
  const dir = installDir(host);
  const indented = (lines: string[]): void =>
    lines.forEach((line) => sayWrapped(`  ${withTilde(line, host.home)}`));
  for (const example of examples(Deno.cwd(), hostIn(dir, host))) {
    const { program, tool, input, cwd, expect } = example;
    if (!programs.includes(program)) continue;
    // As a control, the call leaves no request or log line. Given no client, a guard blocks where it would ask.
    const payload = controlPayload(example, DEFAULT_CLIENT);
    const { code, stderr } = await $`${dir}/${program.name}`
      .stdinText(JSON.stringify(payload)).timeout("20s").quiet().noThrow();
    if (code !== 2) continue;
    const folder = cwd === host.home ? "your home" : withTilde(cwd, host.home);
    sayWrapped(`\nSuppose that an agent in ${folder} tries this. It is only judged here, and not run:`);
    indented([tool === "shell" ? String(input.command) : `${payload.tool_name} ${JSON.stringify(input)}`]);
    say(expect === "ask" ? "You would be asked. Without your yes, it is blocked:" : "The agent is told:");
    return indented(stderr.trim().split("\n"));
  }
}
