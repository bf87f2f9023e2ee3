import type { ToolCall } from "../../core/clients/event.ts";
import { commandOf, directoryOf } from "../../core/clients/tools.ts";
import type { Host } from "../../core/host.ts";
import type { Observer } from "../../core/shell/contract.ts";
import { mayReach, possibleWrites } from "../../core/shell/reach.ts";
import { readShell } from "../../core/shell/read.ts";
import { TooComplex } from "../../core/shell/syntax.ts";
import { programOf, traceOf } from "../../core/shell/word.ts";
import { type Write, writesOf } from "../../core/shell/writes.ts";
import { block } from "../../core/verdict.ts";
import { installedCopy } from "../install/protection.ts";
import type { Action } from "../runtime/detector.ts";
import type { Artifacts } from "./artifacts.ts";

const UNREADABLE: Action = {
  denial: block([], {
    what: "a command that may change an installed copy",
    why: "It names a protected place, and what it writes cannot be worked out.",
    next: "write it with literal paths. To change an installed copy, change its source and install again.",
  }).reason,
};

export async function shellDenial(
  call: ToolCall,
  artifacts: Artifacts,
  host: Host,
): Promise<Action | undefined> {
  const [command, cwd, searched] = [commandOf(call), directoryOf(call, host.home), host.env("CDPATH")];
  const judge = ({ path, deep, from }: Write): Action | undefined => {
    // Copying a folder's contents into another leaves the rest of that one alone.
    const isWhole = deep && from === undefined;
    if (path.known) return artifacts.denialOf(path.text, isWhole);
    const reaches = mayReach({ path, deep: isWhole }, artifacts.places, {});
    return reaches ? installedCopy(path.text) : artifacts.isNamedIn(traceOf([path])) ? UNREADABLE : undefined;
  };
  let found: Action | undefined;
  const observer: Observer = {
    command(invocation) {
      const writes = /^apply_?patch$/.test(programOf(invocation.words[0]))
        ? possibleWrites(invocation)
        : writesOf(invocation);
      for (const write of writes ?? []) found ??= judge(write);
      return undefined;
    },
    unreadable: (text) => void (found ??= artifacts.isNamedIn(text) ? UNREADABLE : undefined),
  };
  try {
    await readShell(
      command,
      { cwd, env: { HOME: host.home, ...(searched && { CDPATH: searched }) } },
      () => observer,
    );
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    observer.unreadable(command, []);
  }
  return found;
}
