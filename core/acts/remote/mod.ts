/** Finds the command that a program runs on another machine or in a container, and has it read there. */
import { printable } from "../../lib/text.ts";
import { type Arguments, hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import { PersistentMap } from "../../shell/persistent_map.ts";
import type { Invocation, Launch } from "../../shell/types.ts";
import { joinWords, literal, programOf, type Word } from "../../shell/word.ts";
import type { Family, Reading } from "../lib/reading.ts";
import { listOf } from "../lib/words.ts";
import { type RemoteRow, REMOTES } from "./programs.ts";

/** The options, and the operands after the verb and the place. Options may stand between any of those. */
function argumentsOf(row: RemoteRow, verb: string, words: readonly Word[]): [Arguments, Word?] | undefined {
  const valued = [row.valued, row.place, row.command].join(" ");
  const options: Arguments["options"][number][] = [];
  let rest = words;
  const skipOptions = (anywhere?: boolean): void => {
    const parsed = splitArguments(rest, { valued, anywhere });
    options.push(...parsed.options);
    rest = parsed.operands;
  };
  for (const part of listOf(verb)) {
    skipOptions();
    if (!part.split("|").includes(rest[0]?.text)) return undefined;
    rest = rest.slice(1);
  }
  let place: Word | undefined;
  if (!row.place) {
    skipOptions();
    [place, ...rest] = rest;
  }
  const isMixed = row.anywhere && !rest.some(({ text }) => text === "--");
  skipOptions();
  if (isMixed) options.push(...splitArguments(rest, { valued, anywhere: true }).options);
  const args = { options, operands: rest, unsure: new Set<number>() };
  return [args, place ?? optionValue(args, ...listOf(row.place))];
}

function launchesOf(row: RemoteRow, args: Arguments, place: Word | undefined, stdin?: Word): Launch[] {
  const given = optionValues(args, ...listOf(row.command));
  if (given.length > 0) return given.map((script) => ({ script }));
  const words = [...optionValues(args, "--entrypoint"), ...args.operands];
  if (words.length === 0) return row.joins && stdin ? [{ words: [literal("sh")] }] : [];
  if (row.joins) return [{ script: joinWords(words, " ") }];
  if (!row.isImage || hasOption(args, "--entrypoint")) return [{ words }];
  const program = programOf(place).replace(/(-cli)?([:@].*)?$/s, "");
  return program === programOf(words[0]) ? [{ words }] : [{ words }, { words: [literal(program), ...words] }];
}

function variablesIn(args: Arguments, { env: local }: Invocation): Invocation["env"] {
  return optionValues(args, "-e", "--env").reduce((env, word) => {
    const [name] = word.text.split("=", 1);
    const value = name === word.text ? local.get(name) : { ...word, text: word.text.slice(name.length + 1) };
    return env.with(name, value);
  }, new PersistentMap<Word>());
}

function read(invocation: Invocation, reading: Reading): void {
  const all = invocation.words;
  const start = programOf(all[0]) === "sshpass" ? all.findIndex((word) => programOf(word) === "ssh") : 0;
  const program = programOf(all[start]);
  for (const row of REMOTES.filter(({ programs }) => listOf(programs).includes(program))) {
    for (const verb of (row.verbs ?? "").split(", ")) {
      const [args, place] = argumentsOf(row, verb, all.slice(start + 1)) ?? [];
      if (!args || hasOption(args, "--help", ...listOf(row.unless))) continue;
      const name = place?.text.replace(/:[^@/]*@/, "@");
      const host = printable([row.noun, name].filter(Boolean).join(" ") || "another machine", 60);
      const isThrowaway = row.mounts !== undefined && !hasOption(args, ...listOf(row.mounts));
      const [cwd, env] = [
        row.joins ? undefined : optionValue(args, "-w", "--workdir"),
        variablesIn(args, invocation),
      ];
      for (const launch of launchesOf(row, args, place, invocation.stdin)) {
        reading.elsewhere(invocation, { ...launch, cwd, env }, { host, isThrowaway });
      }
      return;
    }
  }
}

export const FAMILIES: readonly Family[] = [{
  kind: "remote",
  programs: [...new Set(REMOTES.flatMap(({ programs }) => listOf(programs))), "sshpass"],
  verbsOf: (program) =>
    program === "sshpass" ? ["ssh"] : REMOTES.filter(({ programs }) => listOf(programs).includes(program))
      .flatMap(({ verbs = "" }) => verbs.split(", ")),
  reader: (reading) => (invocation) => read(invocation, reading),
}];
