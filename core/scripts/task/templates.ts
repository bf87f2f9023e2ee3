/** The Go templates of a Taskfile: variables, defaults and conditions. Anything else is unknown. */
import { ITEM_COST } from "../../shell/limits.ts";
import { isKnown, type TaskRun } from "../lib/task_run.ts";

/** Each value that a name may have. */
export type Variables = ReadonlyMap<string, readonly string[]>;

const TERM = /"(?:\\.|[^"\\])*"?|`[^`]*`?|[^\s()|]+|\|/g;

function valueOf(action: string, variables: Variables, run: TaskRun): string {
  const terms: string[] = action.match(TERM) ?? [];
  const term = (text: string, fallback?: string): string => {
    if (/^["`]/.test(text)) return text.slice(1, -1);
    if (!text.startsWith(".")) return run.madeFrom([text]);
    const values = variables.get(text.slice(1));
    return values ? run.choose(values, values) || (fallback ?? "") : run.inherited(text.slice(1), fallback);
  };
  const [first, second, third, fourth] = terms;
  if (terms.length === 1) return term(first);
  if (terms.length === 3 && first === "default") return term(third, term(second));
  if (terms.length === 4 && second === "|" && third === "default") return term(first, term(fourth));
  if (terms.length === 3 && first === "index" && second === ".MATCH") return term(`.MATCH.${third}`);
  const values = terms.map((text) => /^["`.]/.test(text) ? term(text) : text);
  if (terms.length === 3 && /^(eq|ne)$/.test(first) && isKnown(values.join(""))) {
    return String((values[1] === values[2]) === (first === "eq"));
  }
  return run.madeFrom(values);
}

export function filled(template: string, variables: Variables, run: TaskRun): string {
  /** For each open block, whether its current branch shows, and whether an earlier one did. */
  const open: { shows: boolean; isSettled: boolean }[] = [{ shows: true, isSettled: true }];
  let text = "";
  for (const [index, part] of template.split(/\{\{-?([^]*?)(?:-?\}\}|$)/).entries()) {
    const [action, { shows }] = [part.trim(), open.at(-1)!];
    const [, isElse, keyword, rest] = index % 2 === 0
      ? []
      : /^(else\b\s*)?(if\b|with\b|range\b)?(.*)$/s.exec(action)!;
    if (isElse || keyword) {
      const isSettled = isElse && open.length > 1 ? open.pop()!.isSettled : !shows;
      const value = keyword ? valueOf(rest, variables, run) : "true";
      const holds = isKnown(value)
        ? !/^(false|)$/.test(value)
        : run.choose(`${index} ${action}`, [true, false]);
      open.push({ shows: holds && !isSettled, isSettled: holds || isSettled });
    } else if (index % 2 === 1 && action === "end") open.splice(Math.max(1, open.length - 1));
    else if (shows && index % 2 === 0) text += part;
    else if (shows && !action.startsWith("/*")) text += valueOf(action, variables, run);
    run.files.spend(ITEM_COST);
  }
  run.files.spend(template.length + text.length);
  return text;
}
