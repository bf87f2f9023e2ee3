/** Word expansion: quotes, variables, substitutions, braces and field splitting. Globs stay unknown. */
import { ITEM_COST } from "./limits.ts";
import { valuesOf, variableOf } from "./state.ts";
import { checkBackticks, forEachChild, type Syntax } from "./syntax.ts";
import type { Context } from "./types.ts";
import { joinWords, literal, oneOf, unknown, type Word } from "./word.ts";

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

function parameter(part: Syntax.ParameterExpansionPart, context: Context): readonly Word[] {
  const { parameter: name, index, operation, prefix } = part;
  const all = valuesOf(context.state, name);
  context.reader.spend(all.length);
  const isList = /^[@*]$/.test(index?.text ?? name);
  const values = isList ? all : all.slice(Number(index?.text ?? 0)).slice(0, 1);
  const isSimple = !prefix && (!index || /^([@*]|\d+)$/.test(index.text));
  if (isSimple && !operation) return values.length === 0 && !all.every(({ known }) => known) ? all : values;
  if (isSimple && operation?.type === "Default" && values.every(({ known }) => known)) {
    const isSet = operation.operator.startsWith(":") ? values.some(({ text }) => text) : values.length > 0;
    const wantsOperand = operation.operator.endsWith("+") === isSet;
    if (!wantsOperand) return values;
    const value = expandValue(operation.operand, context);
    if (assignsDefault(part)) context.defaults?.set(name, value);
    return [value];
  }
  return [unknown(part.text, [...all, ...runNested(part, context)])];
}

function expansion(part: Syntax.WordPart, context: Context): readonly Word[] {
  if (part.type === "SimpleExpansion") {
    return valuesOf(context.state, part.text.slice(1)).slice(0, /[@*]/.test(part.text) ? Infinity : 1);
  }
  if (part.type === "ParameterExpansion") return parameter(part, context);
  checkBackticks(part);
  if (part.type === "CommandExpansion" && part.script) {
    const output = outputOf(part.script, context);
    return [
      output.known
        ? literal(output.text.replace(/(?<!\n)\n+$/, ""))
        : { ...unknown(part.text, [output]), file: output.file },
    ];
  }
  if (part.type === "CommandExpansion") {
    context.reader.observer.unreadable(part.text, context.scope.via, context.scope.parent);
  }
  if (part.type === "ProcessSubstitution" && part.script) {
    const path = `/dev/fd/${63 + context.reader.written.size}`;
    context.reader.written.set(path, outputOf(part.script, context));
    return [literal(path)];
  }
  return [unknown(part.text, runNested(part, context))];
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
    if (splits) return apart(values).flatMap((piece) => piece && split(piece, context));
    return /^\$\{?\*|\[\*\]/.test(part.text) ? [joinWords(values, " ")] : apart(values);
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
export function expandFields(word: Syntax.Word, context: Context): Word[] {
  context.reader.spend(ITEM_COST + word.text.length);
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
  return unsplit(expandParts(partsOf(word), context, false));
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
