import { clientNamed } from "../../core/clients/mod.ts";
import { messageOf } from "../../core/lib/errors.ts";
import { processHost } from "../../core/lib/host.ts";
import { hookClient } from "../../core/program/hook_client.ts";
import { exitWith } from "../../core/lib/process.ts";
import { takeStamp } from "../../core/lib/stamp.ts";
import { printable } from "../../core/lib/text.ts";
import { isEnabled, loadHooksConfig, optionsOf } from "../config/read.ts";
import type { HookKey } from "../config/schema.ts";
import type { Detector } from "./detector.ts";

/** A hook's whole process. One that is not enabled loads no detector, and no failure stops a turn. */
export function runHook(key: HookKey, load: () => Promise<{ detector: Detector }>): Promise<void> {
  const [stamp, args] = takeStamp(Deno.args);
  const name = hookClient(args);
  return exitWith(async () => {
    const host = processHost(stamp);
    if (name === undefined) {
      return await (await import("./command_line.ts")).byHand((await load()).detector, args, host);
    }
    const file = loadHooksConfig(host);
    if (!isEnabled(file, key)) return { code: 0 };
    const [{ detector }, { takeTurn }, options] = await Promise.all([
      load(),
      import("./turn.ts"),
      optionsOf(file, key),
    ]);
    return await takeTurn(detector, clientNamed(name), options, host);
  }, (error) => name === undefined ? { code: 1, stderr: printable(messageOf(error)) } : { code: 0 });
}
