import $ from "../../core/deps/dax.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { type Check, failed, passed } from "../../core/lib/check.ts";
import type { Host } from "../../core/lib/host.ts";
import { dirname } from "../../core/lib/paths.ts";
import { counted } from "../../core/lib/text.ts";
import { controlPayload } from "../../core/program/command_line.ts";
import type { Control, Program } from "../../core/program/declaration.ts";
import { hostIn } from "../lib/machine.ts";
import { pooledMap } from "../lib/pool.ts";
import type { Wired } from "../settings/find.ts";

async function faultOf(
  control: Control,
  name: string,
  { handler }: Wired,
  client: Client,
): Promise<string | undefined> {
  const shell = await $.which(client.settings.shell) ?? `/bin/${client.settings.shell}`;
  const { code, stdout, stderr } = await $`${shell} -c ${handler.command}`
    .stdinText(JSON.stringify(controlPayload(control, client, name))).timeout("20s").quiet().noThrow();
  const isBlocked = code === 2 && stderr.trim() !== "";
  const asks = code === 0 && stdout.includes(':"ask"');
  // A client that cannot put a question blocks instead.
  const isRight = { allow: code === 0 && !asks, block: isBlocked, ask: asks || isBlocked }[control.expect];
  const said = stderr.trim().replaceAll("\n", " ").slice(0, 300);
  if (!isRight) {
    return `"${control.name}" should ${control.expect}, but it exited ${code}${said && `: ${said}`}`;
  }
}

/** Runs a program's controls through the very command line that the client will run. */
export async function checkControls(
  program: Program,
  wired: Wired,
  client: Client,
  host: Host,
  fix: string,
): Promise<Check[]> {
  const controls = program.controls?.(hostIn(dirname(wired.path), host)) ?? [];
  if (controls.length === 0) return [];
  const name = `${program.name} controls`;
  // Calls that start together each compile what the first would have cached, and share the time that one is given.
  const results = await pooledMap(
    navigator.hardwareConcurrency,
    controls,
    (control) => faultOf(control, program.name, wired, client),
  );
  const faults = results.filter(Boolean);
  if (faults.length === 0) {
    return [passed(name, `that command gives the right answer to ${counted(controls.length, "test call")}`)];
  }
  return [failed(name, `${faults.length} of ${controls.length} test calls fail; ${faults[0]}`, fix)];
}
