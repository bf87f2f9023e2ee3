/** Word expansion: quotes, variables, substitutions, braces and field splitting. Globs stay unknown. */
import { ITEM_COST } from "./limits.ts";
import { valuesOf, variableOf } from "./state.ts";
import { checkBackticks, forEachChild, parseScript, type Syntax } from "./syntax.ts";
import type { Context } from "./types.ts";
import { joinWords, literal, oneOf, unknown, type Word } from "./word.ts";
import { braced, modified, parseAsZsh, qualifiersRunCode } from "./zsh.ts";

/** Part of a field, or undefined for the gap between two fields. */
type Piece = Word | undefined;

const MAX_BRACE_WORDS = 256;
const inQuotes = (word: Piece): Piece => word && { ...word, quoted: true };
const apart = (words: readonly Word[]): Piece[] =>
  words.flatMap((word, index) => index > 0 ? [undefined, word] : [word]);

const assignsDefault = ({ operation }: Syntax.ParameterExpansionPart): boolean =>
  operation?.type === "Default" && operation.operator.endsWith("=");

/** Reads a command in a subshell and gives what it prints. */
export function outputOf(node: Syntax.SyntaxNode, { reader, state, scope }: Context): Word {
  const outcomes = reader.run(node, { ...state, output: literal("") }, { ...scope, inLoop: false });
  return oneOf(outcomes.map(({ state }) => state.output!));
}

/** Reads the substitutions inside a node whose own value is of no interest. */
export function runNested(node: Syntax.SyntaxNode, context: Context): Word[] {
  const outputs: Word[] = [];
  // Not by recursion, since `1 + 1 + …` is as deep as it is long.
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    context.reader.spend(ITEM_COST + (next.type === "Word" ? next.text.length : 0));
    const children: Syntax.SyntaxNode[] = [];
    checkBackticks(next);
    if (next.type === "ParameterExpansion" && assignsDefault(next)) {
      context.defaults?.set(next.parameter, unknown(next.text, valuesOf(context.state, next.parameter)));
    }
    if (next.type === "Script") outputs.push(outputOf(next, context));
    else forEachChild(next, (child) => void children.push(child));
    for (const child of children.reverse()) pending.push(child);
  }
  return outputs;
}

/** A variable without a subscript is its first value to bash, and all of them to zsh. */
function whole(values: readonly Word[], { reader, scope }: Context): readonly Word[] {
  return values.length > 1 && !reader.isZsh(scope) ? values.slice(0, 1) : values;
}

/** zsh counts from 1. */
function element(values: readonly Word[], index: number, { reader, scope }: Context): readonly Word[] {
  return values.slice(index > 0 && reader.isZsh(scope) ? index - 1 : index).slice(0, 1);
}

/** With zsh's flags or nesting, the parser can neither tell which word is the name, nor find a substitution. */
function withFlags(text: string, context: Context): readonly Word[] {
  const values = [...new Set(text.match(/\w+/g))].flatMap((name) => valuesOf(context.state, name));
  context.reader.spend(values.length);
  if (/^\$\{[=~^]+\w+\}$/.test(text)) return values;
  const start = text.search(/\$\(|`/);
  const inner = start < 0 ? undefined : parseScript(`: ${text.slice(start)}`).commands[0];
  return [unknown(text, [...values, ...inner ? runNested(inner, context) : []])];
}

function parameter(part: Syntax.ParameterExpansionPart, context: Context): readonly Word[] {
  const { parameter: name, index, operation, prefix } = part;
  if (name === "" || operation?.type === "Unknown") return withFlags(part.text, context);
  const all = valuesOf(context.state, name);
  context.reader.spend(all.length);
  const isList = /^[@*]$/.test(index?.text ?? name);
  const isSimple = !prefix && (!index || /^([@*]|\d+)$/.test(index.text));
  const values = isList || !isSimple ? all : index ? element(all, +index.text, context) : whole(all, context);
  if (isSimple && !operation) return values.length === 0 && !all.every(({ known }) => known) ? all : values;
  if (isSimple && operation?.type === "Default" && values.every(({ known }) => known)) {
    const isSet = operation.operator.startsWith(":") ? values.some(({ text }) => text) : values.length > 0;
    const wantsOperand = operation.operator.endsWith("+") === isSet;
    if (!wantsOperand) return values;
    const value = expandValue(operation.operand, context);
    if (assignsDefault(part)) context.defaults?.set(name, value);
    return [value];
  }
  const asZsh = modified(part.text, values);
  return asZsh && context.reader.isZsh(context.scope)
    ? asZsh
    : [unknown(part.text, [...all, ...runNested(part, context)])];
}

function expansion(part: Syntax.WordPart, context: Context): readonly Word[] {
  if (part.type === "SimpleExpansion") {
    const values = valuesOf(context.state, part.text.slice(1));
    return /[@*]/.test(part.text) ? values : whole(values, context);
  }
  if (part.type === "ParameterExpansion") return parameter(part, context);
  checkBackticks(part);
  if (part.type === "CommandExpansion" && part.script) {
    const hasErrors = part.script.errors?.length && /^\$\(.*\)$/s.test(part.text);
    const output = outputOf(hasErrors && parseAsZsh(part.text.slice(2, -1), context) || part.script, context);
    const text = output.text.replace(/(?<!\n)\n+$/, "");
    if (output.known) return [literal(text)];
    // A heredoc with a variable in it is text like any other in quotes.
    if (/^\$\(\s*cat\s*<</.test(part.text) && !output.file) return [{ ...output, text }];
    return [{ ...unknown(part.text, [output]), file: output.file }];
  }
  if (part.type === "CommandExpansion" || (part.type === "ExtendedGlob" && qualifiersRunCode(part.pattern))) {
    context.reader.observer.unreadable(part.text, context.scope.via, context.scope.parent);
  }
  if (part.type === "ProcessSubstitution" && part.script) {
    const path = `/dev/fd/${63 + context.reader.written.size}`;
    context.reader.written.set(path, outputOf(part.script, context));
    return [literal(path)];
  }
  const nested = runNested(part, context);
  return [
    part.type === "ExtendedGlob" ? unknown("*", [literal(part.text), ...nested]) : unknown(part.text, nested),
  ];
}

function split(word: Word, { state, reader }: Context): Piece[] {
  const separators = variableOf(state, "IFS")?.values[0] ?? literal(" \t\n");
  if (!word.known) return [{ ...word, quoted: false }];
  if (!separators.known) return [unknown("$_", [word])];
  const chars = [...new Set(separators.text)].join("").replace(/[\\\]^-]/g, "\\$&");
  const fields = word.text.split(new RegExp(`[${chars}]+`));
  reader.spend(word.text.length + separators.text.length + fields.length * ITEM_COST);
  return apart(fields.map((field) => /[*?]|\[[^[\n]*.\]/.test(field) ? unknown(field) : literal(field)));
}

function piecesOf(parts: readonly Syntax.WordPart[], context: Context, splits: boolean): Piece[] {
  return parts.flatMap((part) => {
    context.reader.spend(ITEM_COST + part.text.length);
    if (part.type === "Literal") return [literal(part.value)];
    if (part.type === "SingleQuoted" || part.type === "AnsiCQuoted") return [inQuotes(literal(part.value))];
    if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
      const inner = piecesOf(part.parts, context, false);
      // "$@" of nothing is no word at all, but any other empty string is one.
      return (inner.length === 0 && !part.text.includes("@") ? [literal("")] : inner).map(inQuotes);
    }
    const isPattern = part.type === "Glob" || part.type === "BraceExpansion";
    if (!splits && isPattern && !part.text.includes("$")) return [literal(part.text)];
    const values = expansion(part, context);
    context.reader.spend(values.length * ITEM_COST);
    const pieces = apart(values);
    if (!splits) return part.text.includes("@") || values.length === 0 ? pieces : [joinWords(values, " ")];
    const fields = pieces.flatMap((piece) => piece && split(piece, context));
    // zsh splits a variable only if it is told to.
    const isSplit = fields.length > pieces.length && /^\$(?!\(|\{[~^]*=)/.test(part.text);
    return isSplit && context.reader.isZsh(context.scope) ? pieces : fields;
  });
}

function literalPart(text: string, value: string = text): Syntax.WordPart {
  return { type: "Literal", pos: 0, end: 0, text, value };
}

function partsOf(word: Syntax.Word): readonly Syntax.WordPart[] {
  return word.parts ?? [literalPart(word.text, word.value)];
}

/** The alternatives of `{a,b}`; anything more involved stays one unknown word. */
function* withBraces(parts: readonly Syntax.WordPart[]): Generator<readonly Syntax.WordPart[]> {
  const choices = parts.map((part) =>
    part.type === "BraceExpansion" && /^\{[^{}$`'"\\*?]*\}$/.test(part.text) && part.text.includes(",")
      ? part.text.slice(1, -1).split(",").map((text) => literalPart(text))
      : [part]
  );
  const count = choices.reduce((product, { length }) => product * length, 1);
  if (count > MAX_BRACE_WORDS) return yield parts;
  for (let index = 0; index < count; index++) {
    // The index is read as a number with one digit for each part.
    let weight = count;
    yield choices.map((choice) => choice[Math.floor(index / (weight /= choice.length)) % choice.length]);
  }
}

function expandParts(
  parts: readonly Syntax.WordPart[],
  context: Context,
  splits: boolean,
): Piece[] {
  const pieces = piecesOf(parts, context, splits);
  const tilde = parts[0]?.type === "Literal" && /^~([^/]*)/.exec(parts[0].text);
  if (!tilde) return pieces;
  const name = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[tilde[1]];
  const dir = name ? joinWords(valuesOf(context.state, name)) : unknown(tilde[0]);
  return [dir, literal(pieces[0]!.text.slice(tilde[0].length)), ...pieces.slice(1)];
}

/** The arguments that a word becomes. */
export function expandFields(written: Syntax.Word, context: Context): Word[] {
  context.reader.spend(ITEM_COST + written.text.length);
  const word = braced(written, context);
  if (!word.parts && !word.text.startsWith("~")) return [literal(word.value)];
  const fields: Word[][] = [];
  for (const parts of withBraces(partsOf(word))) {
    fields.push([]);
    for (const piece of expandParts(parts, context, true)) {
      if (piece) fields.at(-1)!.push(piece);
      else fields.push([]);
    }
  }
  return fields
    .map((pieces) => ({ ...joinWords(pieces), quoted: pieces.some(({ quoted }) => quoted) }))
    .filter(({ text, quoted }) => text !== "" || quoted);
}

const unsplit = (pieces: readonly Piece[]): Word => joinWords(pieces.map((piece) => piece ?? literal(" ")));

/** A word where the shell does not split it, as in an assignment. */
export function expandValue(word: Syntax.Word, context: Context): Word {
  return unsplit(expandParts(partsOf(braced(word, context)), context, false));
}

export function expandHereDoc(
  { body, delimiter, operator }: Syntax.HereDoc,
  context: Context,
): Word {
  context.reader.spend(body.text.length);
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([\\$`])|\\\n/g, "$1");
  const value = body.parts && !delimiter?.quoted
    ? unsplit(piecesOf(body.parts, context, false))
    : literal(plain);
  return operator === "<<-" ? { ...value, text: value.text.replace(/^\t+/gm, "") } : value;
}
