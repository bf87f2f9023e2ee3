/** gh and glab, which change a site's repository on its forge from any folder. */
import { resolve } from "../../lib/paths.ts";
import { shellLine } from "../../lib/quote.ts";
import { printable } from "../../lib/text.ts";
import type { Invocation } from "../../shell/types.ts";
import { hasUnknownProgram, literal, pathFrom, programOf, unknown, type Word } from "../../shell/word.ts";
import type { Family, Reading } from "../lib/reading.ts";
import type { ReadFile } from "./api.ts";
import { type Command, type Forge, FORGES } from "./commands.ts";
import { Flags } from "./flags.ts";

interface Match {
  readonly command: Command;
  readonly flags: Flags;
  readonly operand?: Word;
}

function matchOf({ commands }: Forge, args: readonly Word[]): Match | undefined {
  for (const command of commands) {
    const verb = command.verb.split(" ").map((spellings) => spellings.split("|"));
    if (!args.some(({ text }) => verb[0].includes(text))) continue;
    const flags = new Flags(args, `-R --repo ${command.valued ?? ""}`);
    if (!verb.every((spellings, index) => spellings.includes(flags.operands[index]?.text))) continue;
    return flags.isOn("--help -h") ? undefined : { command, flags, operand: flags.operands[verb.length] };
  }
}

/** A file is read only where the reader may, and if nothing earlier in the line can have changed it. */
function fileReader({ cwd, stdin }: Invocation, { machine, history }: Reading): ReadFile {
  return (file) => {
    if (file.text === "-") return stdin ?? unknown("-");
    const path = pathFrom(cwd, file);
    const isSettled = path.known && !history.hasActed && history.writes.length === 0;
    const text = isSettled && machine.readText(resolve(path.text));
    return text ? literal(text) : unknown(`@${path.text}`);
  };
}

/** The command with nothing round it, if it means the same that way and can be printed. */
function plainFormOf(invocation: Invocation, { command }: Match, fromVariable?: Word): string | undefined {
  const { words, cwd, stdin } = invocation;
  const isLiteral = [...words, cwd].every(({ known, text }) => known && printable(text) === text);
  if (!isLiteral || stdin || (fromVariable && command.verb === "api")) return undefined;
  const repository = fromVariable ? ` ${shellLine(["--repo", fromVariable.text])}` : "";
  return `${shellLine(["cd", resolve(cwd.text)])} && ${
    shellLine(words.map(({ text }) => text))
  }${repository}`;
}

function familyOf(forge: Forge): Family {
  const { program, variable, commands } = forge;
  // Of the others, too many runs publish nothing for their words alone to count.
  const verbs = commands.map(({ verb }) => verb).filter((verb) =>
    !/^(api|repo (edit|create)|mr create)/.test(verb)
  )
    .map((verb) => `(${verb.replace(" ", ")\\s+(")})`);
  return {
    kind: "forge",
    programs: [program],
    mention: new RegExp(`\\b${program}\\s+(${verbs.join("|")})\\b`),
    inherits: [variable],
    reader: (reading) => (invocation) => {
      const { words, env } = invocation;
      const isNamed = programOf(words[0]) === program;
      const match = isNamed || hasUnknownProgram(invocation) ? matchOf(forge, words.slice(1)) : undefined;
      // A verb of one word could be any program's.
      if (!match || !(isNamed || match.command.verb.includes(" "))) return;
      const { command, flags, operand } = match;
      const found = command.read(operand, flags, fileReader(invocation, reading));
      if (!found) return;
      const named = [found.repository, flags.value("-R --repo")].find((word) => word?.text);
      // The commands on a repository itself take it as their operand, and may ignore the variable.
      const isInherited = !named && env.get(variable)?.text && !command.verb.startsWith("repo ");
      const fromVariable = isInherited ? env.get(variable) : undefined;
      reading.add(invocation, {
        kind: "forge",
        operation: { ...found, repository: found.withoutPush ? undefined : named ?? fromVariable },
        service: "repository",
        name: `${program} ${command.verb.replace(/\|\S+/g, "")}`,
        plainForm: plainFormOf(invocation, match, fromVariable),
      });
    },
  };
}

export const FORGE_FAMILIES: readonly Family[] = FORGES.map(familyOf);
