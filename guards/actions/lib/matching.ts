/** Whether an act is what a listed rule names. */
import { commandStart, listedFolder } from "../../../core/acts/deploy/listed.ts";
import type { Act, ActOf } from "../../../core/acts/lib/act.ts";
import type { Target } from "../../../core/acts/lib/targets.ts";
import { realPath } from "../../../core/lib/files.ts";
import { fits } from "../../../core/lib/wildcards.ts";
import type { Command } from "../../../core/shell/types.ts";
import { literalWords, programOf, type Word } from "../../../core/shell/word.ts";
import { folderIfNear } from "./near_forms.ts";
import type { ListedRule } from "./policy.ts";
import { PROJECT_FILE } from "./project_files.ts";

const plain = (name: string): string => name.toLowerCase().replace(/^mcp_+/, "").replace(/[-_.:/]+/g, "_");

function isTool(pattern: string, { tool, readings, isCut }: ActOf<"tool">): boolean {
  const wanted = plain(pattern);
  const names = [
    tool,
    ...readings.flatMap(({ server, name }) => server ? [name, `${server}_${name}`] : name),
  ];
  return names.map(plain).some((name) => fits(name, wanted) || (isCut && wanted.startsWith(name)));
}

function hasWords(text: string, command: string): boolean {
  const spaced = (words: string): string => ` ${words.split(/[^\w.:@=-]+/).join(" ").trim()} `;
  return spaced(text).includes(spaced(literalWords(commandStart(command)).map(({ text }) => text).join(" ")));
}

/** A program that is not known may be a wrapper. One word among its arguments is too little to show a command. */
function wrapped(listed: string, command: Command): Command[] {
  const [[program, next], { words }] = [literalWords(commandStart(listed)), command];
  if (!next || /^(git|gatehouse|deno)$/.test(programOf(words[0]))) return [];
  const at = words.findIndex((word, at) => at > 0 && !word.quoted && word.text === program.text);
  return at < 0 ? [] : [{ ...command, words: words.slice(at) }];
}

/** The folder in which an act does what the rule names, if it does. */
export function folderIfNamed({ command, tool }: ListedRule, act: Act, home: string): Word | undefined {
  if ((act.kind === "run" || act.kind === "remote") && command) {
    const commands = [
      act.command,
      ...act.kind === "run" && !act.isPlain ? wrapped(command, act.command) : [],
    ];
    return commands.map((one) => listedFolder(command, one, home) ?? folderIfNear(command, one, home)).find(
      Boolean,
    );
  }
  const isNamed = act.kind === "tool"
    ? tool && isTool(tool, act)
    : act.kind === "unreadable" && command && hasWords(act.text, command);
  return isNamed ? act.folder : undefined;
}

/** Whether a write may change or remove a checkout's file of rules, and leave the checkout. */
export function changesFile({ change, targets }: ActOf<"write">, root: string): boolean {
  const [folder, file] = [realPath(root), realPath(`${root}/${PROJECT_FILE}`)];
  const isIt = ({ real, rest, link }: Target): boolean =>
    rest === undefined
      ? [real, link].some((path) => path === file || path === `${folder}/${PROJECT_FILE}`)
      : real === folder && fits(PROJECT_FILE, rest);
  return change !== "set mode" && targets.some(isIt);
}
