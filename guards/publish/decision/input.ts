/** A here-string or heredoc that a line spells out is as plain as an argument. */
import { NotPlain, plainChain } from "../../../core/shell/plain.ts";
import { parseScript, type Syntax } from "../../../core/shell/syntax.ts";

const VARIABLES = /\$([a-z_]\w*|\{[a-z_]\w*\})/gi;

function redirectsIn(node: Syntax.SyntaxNode): readonly Syntax.Redirection[] {
  if (node.type === "AndOr" || node.type === "Pipeline") return node.commands.flatMap(redirectsIn);
  return node.type === "Command" ? node.redirects : [];
}

/** Where it stands in the line, and what is put in its place. Nothing, if it may run a command. */
function editsOf(input: Syntax.Redirection): { pos: number; end: number; text: string }[] {
  if (input.type === "Redirect" || input.descriptor) return [];
  const operator = { pos: input.pos, end: input.end, text: " </dev/null " };
  if (input.type === "HereString") {
    const word = input.target?.text ?? "";
    return /^\$'([^'\\]|\\.)*'$/s.test(word) || !(plainChain(`: ${word}`) instanceof NotPlain)
      ? [operator]
      : [];
  }
  const { delimiter, body, closing } = input;
  const isLiteral = delimiter?.quoted ||
    !/[$`\\]/.test(body.text.replace(VARIABLES, "").replace(/\\[^\n]/g, ""));
  return closing && isLiteral ? [operator, { pos: body.pos, end: closing.end, text: "" }] : [];
}

/** The line with no input in place of each. */
export function withoutInput(line: string): string {
  const edits = parseScript(line).commands.flatMap(({ command }) => redirectsIn(command)).flatMap(editsOf)
    .sort((a, b) => a.pos - b.pos);
  const pieces = edits.map(({ pos, text }, index) => line.slice(edits[index - 1]?.end, pos) + text);
  return pieces.join("") + line.slice(edits.at(-1)?.end);
}
