/** Which guard hears of an act that happens on another machine. Only the action guard does. */
import { unknown } from "../../shell/word.ts";
import type { Act, ActKind } from "./act.ts";
import { GROUPS } from "./groups.ts";
import type { Place } from "./reading.ts";

const isIrreversible = (kind: ActKind): boolean => Object.values(GROUPS).some((group) => group.kind === kind);

/** An act as the reading of its own place gives it, with nothing that could be looked up on this machine. */
export function asRemote(act: Act, { host, isThrowaway }: Place): Act | undefined {
  const counts = (kind: ActKind): boolean => isIrreversible(kind) && !(isThrowaway && kind === "discard");
  const dir = unknown(act.folder.text.replace("$PWD/", ""));
  const folder = unknown(`${dir.text === "$PWD" ? "a folder" : dir.text} on ${host}`);
  if (act.kind === "run") return { ...act, kind: "remote", folder };
  if (act.kind === "unreadable") {
    const mentions = act.mentions.filter(counts);
    const { tool, via, command } = act;
    return mentions.length > 0
      ? { kind: act.kind, tool, via, command, folder, mentions, text: "" }
      : undefined;
  }
  if (!counts(act.kind)) return undefined;
  return {
    ...act,
    folder,
    ..."git" in act && { git: { ...act.git, dir, location: undefined } },
  } as Act;
}

/** The same act where it is taken to be local, as the other guards take it: a container may have this machine's files. */
export function asLocal(act: Act): Act | undefined {
  if (act.kind === "unreadable") {
    return {
      ...act,
      mentions: act.mentions.filter((kind) => !isIrreversible(kind)),
    };
  }
  return isIrreversible(act.kind) || act.kind === "save" ? undefined : act;
}
