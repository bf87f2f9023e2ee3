/** Tells a reply's prose from its code, quotations and links. The one module that knows the parser. */
import { type BlockParser, type Element, parser, Table } from "../../../core/deps/lezer_markdown.ts";
import type { Range } from "./ranges.ts";

export interface Markup {
  /** Inline spans and fences. */
  readonly code: Range[];
  readonly quoteLines: Range[];
  readonly links: { readonly range: Range; readonly target: string }[];
  /** Emphasis marks, and the definitions of reference links. */
  readonly marks: Range[];
}

// The parser's time grows with the square of each of these. No ordinary reply comes near them.
const MAX_DEPTH = 32;
const MAX_LINES = 300;
const MAX_MARKS = 300;

/** What may make the parser search the rest of its paragraph. */
const MARK = /[[\]<`*_]|(?<=\s)\s/g;

/** Leaves a line as prose once lists and quotations are nested too deep, and ends a paragraph that is too long. */
const boundedBlocks: BlockParser = {
  name: "Bounded",
  before: "LinkReference",
  parse(context) {
    if (context.depth <= MAX_DEPTH) return false;
    context.nextLine();
    return true;
  },
  leaf() {
    let lines = 1;
    return {
      nextLine(context, _, leaf) {
        if (++lines <= MAX_LINES) return false;
        const { start, content } = leaf;
        const inline = context.parser.parseInline(content, start);
        context.addLeafElement(leaf, context.elt("Paragraph", start, start + content.length, inline));
        return true;
      },
      finish: () => false,
    };
  },
};

/** Where to cut a paragraph so that no piece has too many marks: at a line's end, or else a word's, if there is one. */
function cutsIn(text: string): number[] {
  const cuts = [0];
  let marks = 0;
  for (const { index } of text.matchAll(MARK)) {
    if (++marks % MAX_MARKS !== 0) continue;
    const from = cuts.at(-1)!;
    const piece = text.slice(from, index);
    const ends = [piece.lastIndexOf("\n"), piece.lastIndexOf(" ")];
    cuts.push(from + (ends.find((end) => end > 0) ?? piece.length));
  }
  return cuts;
}

// Indented text and HTML are prose here, and may hold code spans of their own.
const markdown = parser.configure([Table, {
  remove: ["IndentedCode", "HTMLBlock"],
  parseBlock: [boundedBlocks],
}]);
const parseInline = markdown.parseInline.bind(markdown);
markdown.parseInline = (text: string, offset: number): Element[] =>
  cutsIn(text).flatMap((from, index, cuts) => parseInline(text.slice(from, cuts[index + 1]), offset + from));

const BRACKETED = String.raw`(?:\[\[[\w.-]{1,60}\]\]|\[[\w.-]{1,60}\])`;
const ROUTE_SEGMENT = new RegExp(
  String.raw`(?<=/)${BRACKETED}(?![([])|${BRACKETED}(?=/|\.[a-z])|(?<=/)\([\w-]{1,60}\)(?=/)`,
  "g",
);

/** The text at its own length, with the brackets of a path such as `app/[id]/page.tsx` made letters. */
export function withPlainPaths(text: string): string {
  return text.replace(ROUTE_SEGMENT, ({ length }) => "x".repeat(length));
}

export function markupOf(text: string): Markup {
  const markup: Markup = { code: [], quoteLines: [], links: [], marks: [] };
  const definitions = new Map<string, string>();
  const references: { range: Range; label: string }[] = [];
  markdown.parse(withPlainPaths(text)).iterate({
    enter({ name, from, to, node }) {
      const part = (child: string): string | undefined => {
        const found = node.getChild(child);
        return found ? text.slice(found.from, found.to).replace(/^<(.*)>$/s, "$1") : undefined;
      };
      if (name === "InlineCode" || name === "FencedCode") markup.code.push([from, to]);
      else if (name === "QuoteMark") markup.quoteLines.push([from, text.indexOf("\n", from) >>> 0]);
      else if (name === "Emphasis" || name === "StrongEmphasis") {
        const marks = node.getChildren("EmphasisMark").map(({ from, to }): Range => [from, to]);
        // `__init__.py`, `a/*.ts or b/*.js` and `a/*/x.ts or b/*/y.ts` only look like emphasis.
        const isPath = /^\.\w/.test(text.slice(to, to + 2)) || text[marks[1][0] - 1] === "/" ||
          (text[from - 1] === "/" && text[marks[0][1]] === "/");
        if (!isPath) markup.marks.push(...marks);
      } else if (name === "LinkReference" && text[from + 1] !== "^") {
        definitions.set(part("LinkLabel")!.toLowerCase(), part("URL") ?? "");
        markup.marks.push([from, to]);
      } else if (name === "Link" || name === "Image") {
        const [target, given = "[]"] = [part("URL"), part("LinkLabel")];
        const label = given === "[]" ? text.slice(from, to).replace(/^!|\[\]$/g, "") : given;
        // `handlers[name](event)` is code.
        if (/^\w+$/.test(target ?? "") && /[\w)\]]/.test(text[from - 1] ?? "")) return;
        if (target) markup.links.push({ range: [from, to], target });
        else references.push({ range: [from, to], label });
      }
    },
  });
  for (const { range, label } of references) {
    const target = definitions.get(label.toLowerCase());
    if (target) markup.links.push({ range, target });
  }
  return markup;
}
