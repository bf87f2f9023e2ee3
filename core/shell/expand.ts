/** Word expansion: quotes, variables, substitutions, braces and field splitting. Globs stay unknown. */
import type { Reader, Scope } from "./types.ts";
import { type State, valuesOf } from "./state.ts";
import { forEachChild, type Syntax } from "./syntax.ts";
import { joinWords, literal, oneOf, unknown, type Word } from "./word.ts";

export interface Context {
  readonly reader: Reader;
  readonly state: State;
  readonly scope: Scope;
}

/** Part of a field, or undefined for the gap between two fields. */
type Piece = Word | undefined;

const MAX_BRACE_WORDS = 256;
const apart = (words: readonly Word[]): Piece[] =>
  words.flatMap((word, index) => index > 0 ? [undefined, word] : [word]);

/** Reads a command in a subshell and gives what it prints. */
export async function outputOf(node: Syntax.SyntaxNode, { reader, state, scope }: Context): Promise<Word> {
  const outcomes = await reader.run(node, { ...state, output: literal("") }, { ...scope, inLoop: false });
  return oneOf(outcomes.map(({ state }) => state.output!));
}

/** Reads the substitutions inside a node whose own value is of no interest. */
export async function runNested(node: Syntax.SyntaxNode, context: Context): Promise<Word[]> {
  if (node.type === "Script") return [await outputOf(node, context)];
  const children: Syntax.SyntaxNode[] = [];
  forEachChild(node, (child) => void children.push(child));
  const outputs: Word[] = [];
  for (const child of children) outputs.push(...await runNested(child, context));
  return outputs;
}

async function parameter(part: Syntax.ParameterExpansionPart, context: Context): Promise<readonly Word[]> {
  const { parameter: name, index, operation, prefix } = part;
  const all = valuesOf(context.state, name);
  const isList = /^[@*]$/.test(index?.text ?? name);
  const values = isList ? all : all.slice(Number(index?.text ?? 0)).slice(0, 1);
  const isSimple = !prefix && (!index || /^([@*]|\d+)$/.test(index.text));
  if (isSimple && !operation) return values.length === 0 && !all.every(({ known }) => known) ? all : values;
  if (isSimple && operation?.type === "Default" && values.every(({ known }) => known)) {
    const isSet = operation.operator.startsWith(":") ? values.some(({ text }) => text) : values.length > 0;
    const wantsOperand = operation.operator.endsWith("+") === isSet;
    return wantsOperand ? [await expandValue(operation.operand, context)] : values;
  }
  return [unknown(part.text, ...all, ...await runNested(part, context))];
}

async function expansion(part: Syntax.WordPart, context: Context): Promise<readonly Word[]> {
  if (part.type === "SimpleExpansion") {
    return valuesOf(context.state, part.text.slice(1)).slice(0, /[@*]/.test(part.text) ? Infinity : 1);
  }
  if (part.type === "ParameterExpansion") return await parameter(part, context);
  if (part.type === "CommandExpansion" && part.script) {
    const output = await outputOf(part.script, context);
    return [
      output.known
        ? literal(output.text.replace(/(?<!\n)\n+$/, ""))
        : { ...unknown(part.text, output), file: output.file },
    ];
  }
  if (part.type === "CommandExpansion") context.reader.observer.unreadable(part.text, context.scope.via);
  if (part.type === "ProcessSubstitution" && part.script) {
    const path = `/dev/fd/${63 + context.reader.written.size}`;
    context.reader.written.set(path, await outputOf(part.script, context));
    return [literal(path)];
  }
  return [unknown(part.text, ...await runNested(part, context))];
}

function split(word: Word, state: State): Piece[] {
  const separators = state.variables.get("IFS")?.values[0] ?? literal(" \t\n");
  if (!word.known) return [{ ...word, quoted: false }];
  if (!separators.known) return [unknown("$_", word)];
  const chars = separators.text.replace(/[\\\]^-]/g, "\\$&");
  const fields = word.text.split(new RegExp(`[${chars}]+`));
  return apart(fields.map((field) => /[*?]|\[.+\]/.test(field) ? unknown(field) : literal(field)));
}

async function piecesOf(
  parts: readonly Syntax.WordPart[],
  context: Context,
  splits: boolean,
): Promise<Piece[]> {
  const pieces: Piece[] = [];
  const inQuotes = (word: Piece): Piece => word && { ...word, quoted: true };
  for (const part of parts) {
    if (part.type === "Literal") pieces.push(literal(part.value));
    else if (part.type === "SingleQuoted" || part.type === "AnsiCQuoted") {
      pieces.push(inQuotes(literal(part.value)));
    } else if (part.type === "DoubleQuoted" || part.type === "LocaleString") {
      const inner = await piecesOf(part.parts, context, false);
      // "$@" of nothing is no word at all, but any other empty string is one.
      if (inner.length === 0 && !part.text.includes("@")) inner.push(literal(""));
      pieces.push(...inner.map(inQuotes));
    } else if (
      !splits && (part.type === "Glob" || part.type === "BraceExpansion") && !part.text.includes("$")
    ) {
      pieces.push(literal(part.text));
    } else {
      const values = await expansion(part, context);
      const joined = /^\$\{?\*|\[\*\]/.test(part.text) && !splits ? [joinWords(values, " ")] : values;
      for (const piece of apart(joined)) {
        pieces.push(...(piece && splits ? split(piece, context.state) : [piece]));
      }
    }
  }
  return pieces;
}

function partsOf(word: Syntax.Word): readonly Syntax.WordPart[] {
  return word.parts ??
    [{ type: "Literal", pos: word.pos, end: word.end, text: word.text, value: word.value }];
}

/** The alternatives of `{a,b}`; anything more involved stays one unknown word. */
function withBraces(parts: readonly Syntax.WordPart[]): (readonly Syntax.WordPart[])[] {
  let words: (readonly Syntax.WordPart[])[] = [[]];
  for (const part of parts) {
    const isPlain = part.type === "BraceExpansion" && /^\{[^{}$`'"\\*?]*\}$/.test(part.text) &&
      part.text.includes(",");
    const choices = isPlain
      ? part.text.slice(1, -1).split(",").map((text) => ({
        ...part,
        type: "Literal" as const,
        text,
        value: text,
      }))
      : [part];
    if (words.length * choices.length > MAX_BRACE_WORDS) return [parts];
    words = words.flatMap((word) => choices.map((choice) => [...word, choice]));
  }
  return words;
}

async function expandParts(
  parts: readonly Syntax.WordPart[],
  context: Context,
  splits: boolean,
): Promise<Piece[]> {
  const pieces = await piecesOf(parts, context, splits);
  const tilde = parts[0]?.type === "Literal" && /^~([^/]*)/.exec(parts[0].text);
  if (!tilde) return pieces;
  const name = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[tilde[1]];
  const dir = name ? joinWords(valuesOf(context.state, name)) : unknown(tilde[0]);
  return [dir, literal(pieces[0]!.text.slice(tilde[0].length)), ...pieces.slice(1)];
}

/** The arguments that a word becomes. */
export async function expandFields(word: Syntax.Word, context: Context): Promise<Word[]> {
  if (!word.parts && !word.text.startsWith("~")) return [literal(word.value)];
  const fields: Word[][] = [];
  for (const parts of withBraces(partsOf(word))) {
    fields.push([]);
    for (const piece of await expandParts(parts, context, true)) {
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
export async function expandValue(word: Syntax.Word, context: Context): Promise<Word> {
  return unsplit(await expandParts(partsOf(word), context, false));
}

export async function expandHereDoc(
  { body, delimiter, operator }: Syntax.HereDoc,
  context: Context,
): Promise<Word> {
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([\\$`])|\\\n/g, "$1");
  const value = body.parts && !delimiter?.quoted
    ? unsplit(await piecesOf(body.parts, context, false))
    : literal(plain);
  return operator === "<<-" ? { ...value, text: value.text.replace(/^\t+/gm, "") } : value;
}
