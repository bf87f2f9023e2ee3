/** Tells a reply's prose from its code, quotations and links. The one module that knows the parser. */
import { parser } from "@lezer/markdown";
import type { Range } from "./ranges.ts";

export interface Markup {
  /** Inline spans and fences. */
  readonly code: Range[];
  readonly quoteLines: Range[];
  readonly links: { readonly range: Range; readonly target: string }[];
  /** Emphasis marks, and the definitions of reference links. */
  readonly marks: Range[];
}

// Indented text and HTML are prose here, and may hold code spans of their own.
const markdown = parser.configure({ remove: ["IndentedCode", "HTMLBlock"] });

export function markupOf(text: string): Markup {
  const markup: Markup = { code: [], quoteLines: [], links: [], marks: [] };
  const definitions = new Map<string, string>();
  const references: { range: Range; label: string }[] = [];
  markdown.parse(text).iterate({
    enter({ name, from, to, node }) {
      const part = (child: string): string | undefined => {
        const found = node.getChild(child);
        return found ? text.slice(found.from, found.to).replace(/^<(.*)>$/s, "$1") : undefined;
      };
      if (name === "InlineCode" || name === "FencedCode") markup.code.push([from, to]);
      else if (name === "QuoteMark") markup.quoteLines.push([from, text.indexOf("\n", from) >>> 0]);
      else if (name === "Emphasis" || name === "StrongEmphasis") {
        // `__init__.py` and `a/*.ts or b/*.js` only look like emphasis.
        if (!/^\.\w/.test(text.slice(to, to + 2))) {
          markup.marks.push(...node.getChildren("EmphasisMark").map(({ from, to }): Range => [from, to]));
        }
      } else if (name === "LinkReference") {
        definitions.set(part("LinkLabel")!.toLowerCase(), part("URL") ?? "");
        markup.marks.push([from, to]);
      } else if (name === "Link" || name === "Image") {
        const [target, label = "[]"] = [part("URL"), part("LinkLabel")];
        if (target) markup.links.push({ range: [from, to], target });
        else {references.push({
            range: [from, to],
            label: label === "[]" ? text.slice(from, to).replace(/^!|\[\]$/g, "") : label,
          });}
      }
    },
  });
  for (const { range, label } of references) {
    const target = definitions.get(label.toLowerCase());
    if (target) markup.links.push({ range, target });
  }
  return markup;
}
