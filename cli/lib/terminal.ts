import { styleText } from "node:util";
import $ from "../../core/deps/dax.ts";
import { printAll, printError } from "../../core/lib/stdio.ts";
import { printable, printableLines } from "../../core/lib/text.ts";

/** A command goes on to its end, even if its reader has had enough. */
export const print = (line: string): void => printAll([line]);

/** Prints text that may hold paths or config values, which must not drive the terminal. */
export function say(text: string): void {
  print(printableLines(text));
}

export function heading(text: string): void {
  print(styleText("bold", printable(text)));
}

export function notice(text: string): void {
  printError(printableLines(text));
}

export function canAsk(): boolean {
  return Deno.stdin.isTerminal() && Deno.stderr.isTerminal();
}

/** Shows `label` while a long step runs: a spinner at a terminal, else one line. */
export function withProgress<T>(label: string, step: () => Promise<T>): Promise<T> {
  if (Deno.stderr.isTerminal() && !Deno.noColor) return $.progress(printable(label)).with(step);
  notice(`${label}…`);
  return step();
}

/** The width of the terminal, or a usual one if the output goes elsewhere. */
export const columns = (otherwise: number = 100): number =>
  (Deno.stdout.isTerminal() && Deno.consoleSize().columns) || otherwise;

/** Breaks at spaces, so that no word is split, and no command in backticks, which may be pasted. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const [, gap, word] of text.matchAll(/(\s*)((?:`[^`\n]*`|\S)+)/g)) {
    const longer = lines.length > 0 && !gap.includes("\n") && lines.at(-1) + gap + word;
    if (longer && longer.length <= Math.max(width, 20)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** The first lines, and one more that counts the rest. */
export const firstLines = (lines: readonly string[], limit: number): string[] =>
  lines.length > limit ? [...lines.slice(0, limit), `and ${lines.length - limit} more`] : [...lines];

/** Anybody's text as one harmless line, with `~` for the home. */
export function withTilde(text: string, home: string): string {
  return printable(text.replace(new RegExp(`(?<=^|[\\s(\`=,"])${RegExp.escape(home)}/`, "g"), "~/"));
}

/** The rest of a long line keeps its indent, and hangs below a bullet's text. */
export function sayWrapped(text: string): void {
  for (const line of text.split("\n")) {
    const [lead] = /^ *(- )?/.exec(line)!;
    const parts = wrapped(line.slice(lead.length), columns() - lead.length - 1);
    say(lead + parts.join(`\n${" ".repeat(lead.length)}`));
  }
}
