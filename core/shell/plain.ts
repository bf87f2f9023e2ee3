import { parseScript, type Syntax } from "./syntax.ts";

/** A command made of literal words, plain variables and globs. */
export interface PlainCommand {
  readonly words: readonly string[];
  /** Each as operator and target, such as `>&1`. */
  readonly redirects: readonly string[];
  /** The operator that joins it to the command before it. */
  readonly after?: "&&" | "||" | "|" | ";";
  /** Set unless it is all literal: what it has. */
  readonly variable?: "a variable assignment" | "an expansion";
}

/** What keeps a line from being plain, in words that follow "it has". */
export class NotPlain {
  constructor(readonly feature: string) {}
}

export const SEVERAL = "several commands";

/** `$NAME`, `${NAME}`, `${NAME[0]}` or `$?`, which runs nothing and changes nothing. */
const VARIABLE = /^\$([a-z_]\w*|\?|\{[a-z_]\w*(\[\d+\])?\})$/i;

function isLiteral(
  { parts = [] }: { readonly parts?: readonly Syntax.WordPart[] },
  orVariable: boolean,
): boolean {
  return parts.every((part) =>
    part.type === "DoubleQuoted" || (orVariable && part.type === "Glob")
      ? isLiteral(part, orVariable)
      : /^(Literal|SingleQuoted)$/.test(part.type) || (orVariable && VARIABLE.test(part.text))
  );
}

function commandsIn(node: Syntax.SyntaxNode, after: PlainCommand["after"]): (PlainCommand | NotPlain)[] {
  if (node.type === "AndOr") {
    return node.commands.flatMap((one, index) =>
      commandsIn(one, index > 0 ? node.operators[index - 1] : after)
    );
  }
  if (node.type === "Pipeline") {
    if (node.prefixes.length > 0) return [new NotPlain("a wrapper")];
    return node.commands.flatMap((one, index) => commandsIn(one, index > 0 ? "|" : after));
  }
  if (node.type !== "Command") return [new NotPlain("a group, loop or function")];
  const words = [...node.name ? [node.name] : [], ...node.args];
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  const isSimple = ({ value, index }: Syntax.Assignment): boolean =>
    words.length > 0 && !index && value.type === "Word" && isLiteral(value, true);
  if (!assignments.every(isSimple)) return [new NotPlain("a variable assignment")];
  const redirects = node.redirects.filter((one) => one.type === "Redirect");
  if (redirects.length < node.redirects.length) return [new NotPlain("a heredoc")];
  const all = [...words, ...redirects.flatMap(({ target }) => target ?? [])];
  const areAll = (orVariable: boolean): boolean =>
    all.every((word) => word.type === "Word" && isLiteral(word, orVariable));
  if (!areAll(true)) return [new NotPlain("an expansion")];
  return [{
    words: words.map((word) => (word as Syntax.Word).value),
    redirects: redirects.map(({ operator, target }) => operator + (target?.value ?? "")),
    after,
    variable: assignments.length > 0 ? "a variable assignment" : areAll(false) ? undefined : "an expansion",
  }];
}

/** The commands of a line that runs them one after another, and whose meaning needs no working out. */
export function plainChain(text: string): PlainCommand[] | NotPlain {
  const { commands: statements, errors } = parseScript(text);
  if (errors?.length || statements.length === 0) return new NotPlain("a syntax error");
  const commands = statements.flatMap(({ command }, index) =>
    commandsIn(command, index > 0 ? ";" : undefined)
  );
  const odd = statements.some(({ background }) => background)
    ? new NotPlain("a background job")
    : commands.find((one) => one instanceof NotPlain);
  return odd && statements.length > 1 ? new NotPlain(SEVERAL) : odd ?? commands as PlainCommand[];
}
