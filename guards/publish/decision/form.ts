/** An approval covers one commit, so the command that spends it must leave no room for anything to change first. */
import { onlyReadsGit } from "../../../core/acts/git/verbs.ts";
import { expandHome } from "../../../core/lib/paths.ts";
import { NotPlain, plainChain, type PlainCommand, SEVERAL } from "../../../core/shell/plain.ts";
import { READERS } from "../../../core/shell/read_only.ts";
import { quoted } from "../../../core/lib/text.ts";
import type { UserEnv } from "../../../core/lib/host.ts";
import type { Publish } from "../lib/publish.ts";
import type { Fault } from "../lib/faults.ts";
import { inheritedGitVariable } from "../lib/git_variables.ts";
import { withoutInput } from "./input.ts";

const MAY_PRECEDE = ["cd", "echo", "printf", "true", ":"];
const FILTERS = "tail head cat grep egrep rg wc cut sort uniq tr tee sed awk".split(" ");
/** The options with which a command that reads writes a file or runs a program, shortened or not. */
const ACTING_OPTION = /^(--(ou|op|ex|up|pre\b|pager|hostname|set|compile)|-[a-zA-Z]*O|-o)/;
const HARMLESS_REDIRECT = /^(>&[12]|(&?>>?|<)\/dev\/null)$/;

function isThePublish(
  { words }: PlainCommand,
  { launcher, command, takesVariables }: Publish,
  home: string,
): boolean {
  const args = command.words.slice(1).map(({ text }) => text);
  const head = words.slice(0, words.length - args.length).map((word) => word.replace(/^.*\//, "")).join(" ");
  return launcher.test(head) &&
    words.slice(words.length - args.length).every((word, index) =>
      [word, expandHome(word, home)].includes(args[index]) || (takesVariables && word.includes("$"))
    );
}

/** Why the command is not in a form that an approval can cover. */
export function formFault(command: string, publish: Publish, host: UserEnv): Fault | undefined {
  const inherited = inheritedGitVariable(host);
  if (inherited) return { kind: "git_variable", detail: inherited };
  const [script] = publish.command.via;
  if (script) return { kind: "nested", detail: script };
  // However the line is written, it helps to name the step that must come first.
  const [move] = publish.moves;
  const chain = plainChain(publish.takesVariables && publish.command.stdin ? withoutInput(command) : command);
  const afterMove: Fault | undefined = move && { kind: "after_move", detail: move.command };
  if (chain instanceof NotPlain) return afterMove ?? { kind: "shell_syntax", detail: chain.feature };
  const at = chain.findIndex(({ words }) => !MAY_PRECEDE.includes(words[0]));
  const end = chain.findIndex(({ after }, index) => index > at && after !== "|");
  const [upToIt, piped] = [chain.slice(0, at + 1), chain.slice(at + 1, end < 0 ? undefined : end)];
  const variable = publish.takesVariables
    ? undefined
    : [...upToIt, ...piped].find((one) => one.variable)?.variable;
  const isFirst = at >= 0 && upToIt.every(({ after = "&&" }) => after === "&&");
  if (variable || !isFirst || !isThePublish(chain[at], publish, host.home)) {
    const detail = chain.some(({ after }) => after === ";") ? SEVERAL : variable;
    return afterMove ?? (detail ? { kind: "shell_syntax", detail } : { kind: "not_first" });
  }
  const odd = piped.find(({ words }) =>
    !FILTERS.includes(words[0]) || (words[0] === "sed" && words.some((word) => /^-i|^--in/.test(word)))
  );
  if (odd) return { kind: "piped", detail: odd.words[0] };
  const redirects = [...upToIt, ...piped].flatMap(({ redirects }) => redirects);
  if (!redirects.every((redirect) => HARMLESS_REDIRECT.test(redirect))) return { kind: "redirected" };
}

function onlyPrints([program, ...args]: readonly string[]): boolean {
  if ([...MAY_PRECEDE, "false", "exit"].includes(program)) return true;
  const rest = args.slice(args[0] === "-C" ? 2 : 0).filter((word) => word !== "--no-pager");
  const reads = READERS.has(program) || onlyReadsGit([program, ...rest]);
  return reads && (program.endsWith("grep") || !args.some((word) => ACTING_OPTION.test(word)));
}

/** In a line whose form an approval covers, a later step that may do more than print. */
export function commandAfter(command: string): string | undefined {
  const chain = plainChain(withoutInput(command)) as PlainCommand[];
  const later = chain.slice(chain.findIndex(({ words }) => !MAY_PRECEDE.includes(words[0])) + 1);
  const acting = later.find(({ words, redirects, variable }) =>
    !onlyPrints(words) || variable === "a variable assignment" ||
    !redirects.every((redirect) => HARMLESS_REDIRECT.test(redirect))
  );
  return acting && quoted([...acting.words, ...acting.redirects].join(" "), 60);
}
