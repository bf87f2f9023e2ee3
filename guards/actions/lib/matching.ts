/** Whether an act is what a listed rule names. */
import { commandStart, listedFolder } from "../../../core/acts/deploy/listed.ts";
import type { Act, ActOf } from "../../../core/acts/lib/act.ts";
import type { Target } from "../../../core/acts/lib/targets.ts";
import { realPath } from "../../../core/lib/files.ts";
import { fits } from "../../../core/lib/wildcards.ts";
import { literalWords, type Word } from "../../../core/shell/word.ts";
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

/** The folder in which an act does what the rule names, if it does. */
export function folderIfNamed({ command, tool }: ListedRule, act: Act, home: string): Word | undefined {
  if ((act.kind === "run" || act.kind === "remote") && command) {
    return listedFolder(command, act.command, home) ?? folderIfNear(command, act.command, home);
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
