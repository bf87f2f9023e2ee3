/** What a past call did to files, as far as that bears on whose they are. */
import { type Act, type ActOf, ofKind } from "../../../core/acts/lib/act.ts";
import type { ToolCall } from "../../../core/clients/lib/event.ts";
import { isKind } from "../../../core/clients/tools.ts";
import { linkInfo, realPath } from "../../../core/lib/files.ts";
import { basename, resolve } from "../../../core/lib/paths.ts";
import { pathFrom, programOf, traceOf } from "../../../core/shell/word.ts";

export interface Touch {
  /** `make` creates the path unless it is there already, and `use` needs it to be there. A `copy` lands on it or in it. */
  readonly does: "make" | "use" | "remove" | "move" | "copy";
  readonly path: string;
  /** For a move: what goes to the path, or into it. Absent if that is not known. */
  readonly from?: string;
}

/** These write through to a file that is there, so its birth time stays. The first is a redirection. */
const MAKERS = ["", "touch", "tee", "dd", "mkdir", "cp", "git"];
const WRITING = ["edit", "make folder", "copy"];
const OUTPUT_OPTION = /^(-[a-zA-Z]*o|-O|--out(put)?(-?(file|dir|document))?)$/;

type Write = ActOf<"write">;

const knownIn = (acts: readonly ActOf<"read" | "write">[]): string[] =>
  acts.flatMap(({ targets }) => targets).filter(({ path }) => path.known).map(({ real }) => real);

/** What follows `-o`, unless the command is given that file as its input too. */
function outputsOf({ command, folder }: Write): string[] {
  const words = command!.words.flatMap((word) =>
    /^--[\w-]+=/.test(word.text) ? word.text.split(/=(.*)/s, 2).map((text) => ({ ...word, text })) : word
  );
  return words.filter((word, at) =>
    OUTPUT_OPTION.test(words[at - 1]?.text) && words.filter(({ text }) => text === word.text).length === 1
  ).map((word) => pathFrom(folder, word)).filter(({ known }) => known).map(({ text }) =>
    realPath(resolve(text))
  );
}

function madeBy(write: Write, call: ToolCall): string[] {
  const { command, change, replacements } = write;
  if (!command) {
    const isWhole = replacements?.length === 1 && replacements[0].old === undefined;
    return isKind(call, "edit") && change === "edit" && isWhole ? knownIn([write]) : [];
  }
  if (change === "unknown") return outputsOf(write);
  const program = programOf(command.words[0]);
  if (/^apply_?patch$/.test(program)) {
    const added = [...traceOf([command.stdin, ...command.words]).matchAll(/\*\*\* Add File: (.*)/g)];
    return knownIn([write]).filter((path) => added.some(([, name]) => basename(name) === basename(path)));
  }
  return MAKERS.includes(program) && WRITING.includes(change) ? knownIn([write]) : [];
}

/** A copy is as good as a move once its source has gone. */
function movesIn(acts: readonly Act[], writes: readonly Write[]): Touch[] {
  const arrivals = writes.filter(({ change, command }) =>
    change === "move" || (change === "copy" && programOf(command?.words[0]) !== "git")
  );
  const left = writes.filter(({ change }) => change === "move away").flatMap(({ targets }) => targets);
  return arrivals.flatMap(({ change, targets: [to] }) => {
    const gone = ofKind(acts, "read").flatMap(({ targets }) => targets).filter(({ real, path }) =>
      real !== to.real && !basename(path.text).startsWith("-") && (!path.known || !linkInfo(real))
    );
    const from = (change === "move" ? left : gone).map(({ path, real }) => path.known ? real : undefined);
    return (change === "move" && from.length === 0 ? [undefined] : from)
      .map((from): Touch => ({ does: "move", path: to.real, from }));
  });
}

/** Every operand counts as read, so what a command makes, moves to or removes is no sign of use. */
function byCommand(acts: readonly Act[], call: ToolCall, rewritten: ReadonlySet<string>): Touch[] {
  const writes = ofKind(acts, "write");
  const saved = ofKind(acts, "fetch").flatMap(({ saved = [] }) => saved).filter(({ known }) => known)
    .map(({ text }) => realPath(resolve(text)));
  const made = [...writes.flatMap((write) => madeBy(write, call)), ...saved].filter((path) =>
    !rewritten.has(path)
  );
  const replaced = ofKind(acts, "discard").flatMap(({ loss }) => loss.of === "contents" ? loss.landings : [])
    .filter(({ to }) => linkInfo(to)?.isFile);
  const removed = knownIn(writes.filter(({ change }) => change === "remove"));
  const others = new Set([...made, ...removed, ...knownIn(writes.filter(({ change }) => change === "move"))]);
  const used = knownIn(ofKind(acts, "read", "write")).filter((path) => !others.has(path));
  const copied = writes.flatMap(({ change, targets }) => change === "copy" ? targets : [])
    .filter(({ deep, real }) => deep || !linkInfo(real)?.isDirectory);
  return [
    ...used.map((path): Touch => ({ does: "use", path })),
    ...made.map((path): Touch => ({ does: "make", path })),
    ...movesIn(acts, writes),
    ...copied.map(({ real }): Touch => ({ does: "copy", path: real })),
    ...replaced.map(({ to }): Touch => ({ does: "copy", path: to })),
    ...removed.map((path): Touch => ({ does: "remove", path })),
  ];
}

/** In the order in which they happen. */
export function touchesIn(acts: readonly Act[], call: ToolCall): Touch[] {
  // A program such as sed puts a new file in the old one's place, whose birth time then proves nothing.
  const rewritten = new Set(
    knownIn(
      ofKind(acts, "write").filter((write) =>
        [...WRITING, "move"].includes(write.change) && madeBy(write, call).length === 0
      ),
    ),
  );
  // Each file of a patch stands alone, but for the two halves of a move.
  let part = 0;
  const groups = Map.groupBy(
    acts,
    (act) =>
      act.command ?? (act.kind === "write" && act.change !== "move" && isKind(call, "edit") ? ++part : part),
  );
  return [...groups.values()].flatMap((acts) => byCommand(acts, call, rewritten));
}
