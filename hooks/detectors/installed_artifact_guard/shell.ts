import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { commandOf, directoryOf } from "../../../core/clients/tools.ts";
import type { Host } from "../../../core/lib/host.ts";
import { possibleWrites } from "../../../core/shell/possible_writes.ts";
import { readShell } from "../../../core/shell/read.ts";
import type { Observer } from "../../../core/shell/types.ts";
import { programOf, type Word } from "../../../core/shell/word.ts";
import { type Write, writesOf } from "../../../core/shell/writes.ts";
import type { Verdict } from "../../../core/verdict.ts";
import type { Artifacts } from "./artifacts.ts";
import { UNREADABLE, unresolvedDenial } from "./unresolved.ts";

export async function shellDenial(
  call: ToolCall,
  artifacts: Artifacts,
  host: Host,
): Promise<Verdict | undefined> {
  const [command, cwd, searched] = [commandOf(call), directoryOf(call, host.home), host.env("CDPATH")];
  const judge = ({ path, deep, from, replacesLink }: Write, cwd: Word): Verdict | undefined => {
    if (!path.known) return unresolvedDenial(path, deep, cwd, artifacts);
    if (from) return artifacts.denialOfMerge(from.text, path.text);
    return artifacts.denialOf(path.text, deep ? "tree" : replacesLink ? "name" : "content");
  };
  let found: Verdict | undefined;
  const observer: Observer = {
    command(invocation) {
      const writes = /^apply_?patch$/.test(programOf(invocation.words[0]))
        ? possibleWrites(invocation)
        : writesOf(invocation);
      for (const write of writes ?? []) found ??= judge(write, invocation.cwd);
      return undefined;
    },
    unreadable: (text) => void (found ??= artifacts.isNamedIn(text) ? UNREADABLE : undefined),
  };
  const env = { HOME: host.home, ...(searched && { CDPATH: searched }) };
  await readShell(command, { cwd, env }, () => observer);
  return found;
}
