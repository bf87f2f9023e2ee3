/** A command that a block offers in place of the agent's must say what it does not keep. */
import { chainOf, type Run } from "../../../core/acts/lib/act.ts";
import { isAmbient } from "../../../core/acts/families.ts";
import { shellWord } from "../../../core/lib/quote.ts";
import { firstOf, quoted } from "../../../core/lib/text.ts";
import { programOf } from "../../../core/shell/word.ts";
import { inputOf } from "../deployers/lib/typed.ts";
import type { Plan } from "../lib/publish.ts";

/** These change nothing about a command but its variables, or how long it may take. */
const NEUTRAL = ["env", "command", "exec", "time", "timeout", "nice", "nohup", "sh", "bash", "zsh", "eval"];

/** A sentence to follow `form`, or nothing if that does all that the command did. */
export function leftOut(
  command: Run,
  { leavesOut = [], remote }: Plan,
  form: string,
  line: string,
  principal: string,
): string {
  const [words, assigned] = [form.split(" "), new Set(line.match(/\b[a-z_]\w{0,200}(?==)/gi))];
  const variables = Object.entries(command.env).filter(([name, { text }]) =>
    (assigned.has(name) || !isAmbient(name)) && !form.includes(` ${name}=`) &&
    !form.endsWith(` --repo ${shellWord(text)}`)
  );
  const wrappers = chainOf(command.parent).filter(({ via }) => via.length === command.via.length)
    .map(({ words }) => programOf(words[0]))
    .filter((name) => !NEUTRAL.includes(name) && !words.some((word) => word.split("/").at(-1) === name));
  // A push reads no input.
  const losesInput = remote === undefined && inputOf(command).shown !== "" && !words.includes("<<<");
  const parts = [
    ...[...variables.map(([name]) => name), ...wrappers, ...leavesOut].map((part) => quoted(part, 60)),
    ...losesInput ? ["its input"] : [],
  ];
  return parts.length === 0 ? "" : `\nThat leaves out ${firstOf(parts, 8)}, which no approval covers. ` +
    `If the publish needs that, ask ${principal} to run it by hand instead.`;
}
