/** The other ways to write a listed command: its options in any place or spelling, and its task among others. */
import { commandStart, listedFolder } from "../../../core/acts/deploy/listed.ts";
import { shellLine } from "../../../core/lib/quote.ts";
import { fitsExactly } from "../../../core/lib/wildcards.ts";
import type { Command } from "../../../core/shell/types.ts";
import { literalWords, programOf, type Word } from "../../../core/shell/word.ts";

/** Each runs all the tasks that it is given. */
const TASK_RUNNERS = /^(g?make|just|task|rake|rails|gradlew?|mvnw?)$/;
/** These mean the same in nearly every program. */
const SHORT: ReadonlyMap<string, string> = new Map(Object.entries(
  { "--force": "-f", "--recursive": "-r", "-R": "-r", "--all": "-a", "--yes": "-y", "--volumes": "-v" },
));

/** `--env=prod` is two words, and `-rf` is two options. */
function partsOf({ text }: Word): string[] {
  const joined = /^(-[^=]+)=(.*)$/s.exec(text)?.slice(1);
  const letters = /^-[a-z]{2,4}$/i.test(text) ? [...text.slice(1)].map((letter) => `-${letter}`) : undefined;
  return (joined ?? letters ?? [text]).map((part) => SHORT.get(part) ?? part);
}

/** The folder that a command acts in, if it starts as the entry does and has the rest of its words somewhere. */
export function folderIfNear(entry: string, command: Command, home: string): Word | undefined {
  const words = literalWords(commandStart(entry));
  const isRunner = words.length > 1 && TASK_RUNNERS.test(programOf(words[0]));
  const split = isRunner ? 1 : words.findIndex(({ text }) => text.startsWith("-"));
  if (split < 1) return undefined;
  const folder = listedFolder(shellLine(words.slice(0, split).map(({ text }) => text)), command, home);
  const given = folder ? command.words.slice(1).flatMap(partsOf) : [];
  const hasRest = words.slice(split).flatMap(partsOf).every((part) =>
    given.some((one) => fitsExactly(one, part))
  );
  return hasRest ? folder : undefined;
}
