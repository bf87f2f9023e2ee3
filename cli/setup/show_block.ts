/** Ends a first setup with a made-up call to a guard that it has just installed. */
import { DEFAULT_CLIENT } from "../../core/clients/mod.ts";
import $ from "../../core/deps/dax.ts";
import type { Host } from "../../core/lib/host.ts";
import { controlPayload } from "../../core/program/command_line.ts";
import type { Program } from "../../core/program/declaration.ts";
import { hostIn, installDir } from "../lib/machine.ts";
import { say, sayWrapped, withTilde } from "../lib/terminal.ts";

export async function showBlock(programs: readonly Program[], host: Host): Promise<void> {
  const dir = installDir(host);
  for (const program of programs) {
    // Given no client, a guard blocks where it would ask.
    const control = program.controls?.(hostIn(dir, host)).find(({ expect }) => expect !== "allow");
    if (control === undefined) continue;
    const { code, stderr } = await $`${dir}/${program.name}`
      .stdinText(JSON.stringify(controlPayload(control, DEFAULT_CLIENT))).timeout("20s").quiet().noThrow();
    if (code !== 2) continue;
    const { tool, input, cwd } = control;
    const call = tool === "shell" ? String(input.command) : `${tool.name} ${JSON.stringify(input)}`;
    const indented = (lines: string[]): void =>
      lines.forEach((line) => sayWrapped(`  ${withTilde(line, host.home)}`));
    say(`\nTo see it work, here is a made-up call from ${withTilde(cwd, host.home)}, which is not run:`);
    indented([call]);
    say("The installed guard tells the agent:");
    return indented(stderr.trim().split("\n"));
  }
}
