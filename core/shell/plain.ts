import { parseScript, type Syntax } from "./syntax.ts";

/** A command made of literal words only. */
export interface PlainCommand {
  readonly words: readonly string[];
  /** Each as operator and target, such as `>&1`. */
  readonly redirects: readonly string[];
  /** The operator that joins it to the command before it. */
  readonly after?: "&&" | "||" | "|";
}

/** What keeps a line from being plain, in words that follow "it has". */
export class NotPlain {
  constructor(readonly feature: string) {}
}

/** `$NAME` or `${NAME}`, which runs nothing and changes nothing. */
const VARIABLE = /^\$([a-z_]\w*|\{[a-z_]\w*\})$/i;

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

function commandsIn(
  node: Syntax.SyntaxNode,
  after: PlainCommand["after"],
  takesVariables: boolean,
): (PlainCommand | NotPlain)[] {
  if (node.type === "AndOr") {
    return node.commands.flatMap((one, index) => commandsIn(one, node.operators[index - 1], takesVariables));
  }
  if (node.type === "Pipeline") {
    if (node.prefixes.length > 0) return [new NotPlain("a wrapper")];
    return node.commands.flatMap((one, index) => commandsIn(one, index > 0 ? "|" : after, takesVariables));
  }
  if (node.type !== "Command") return [new NotPlain("a group, loop or function")];
  const words = [...node.name ? [node.name] : [], ...node.args];
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  const isSimple = ({ value, index }: Syntax.Assignment): boolean =>
    takesVariables && words.length > 0 && !index && value.type === "Word" && isLiteral(value, true);
  if (!assignments.every(isSimple)) return [new NotPlain("a variable assignment")];
  const redirects = node.redirects.filter((one) => one.type === "Redirect");
  if (redirects.length < node.redirects.length) return [new NotPlain("a heredoc")];
  const all = [...words, ...redirects.flatMap(({ target }) => target ?? [])];
  if (!all.every((word) => word.type === "Word" && isLiteral(word, takesVariables))) {
    return [new NotPlain("an expansion")];
  }
  return [{
    words: words.map((word) => (word as Syntax.Word).value),
    redirects: redirects.map(({ operator, target }) => operator + (target?.value ?? "")),
    after,
  }];
}

/**
 * The commands of a line that is one chain of literal commands, whose meaning needs no working out.
 * With `takesVariables`, a command may also set variables for itself, and use plain ones and globs.
 */
export function plainChain(text: string, takesVariables: boolean = false): PlainCommand[] | NotPlain {
  const { commands: [statement, next], errors } = parseScript(text);
  if (errors?.length || statement === undefined) return new NotPlain("a syntax error");
  if (next) return new NotPlain("several commands");
  if (statement.background) return new NotPlain("a background job");
  const commands = commandsIn(statement.command, undefined, takesVariables);
  return commands.find((one) => one instanceof NotPlain) ?? commands as PlainCommand[];
}
