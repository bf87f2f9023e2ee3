import { styleText } from "node:util";
import $ from "../../core/deps/dax.ts";
import { print, printError } from "../../core/lib/stdio.ts";
import { printable, printableLines } from "../../core/lib/text.ts";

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

/** Breaks at spaces, so that no word is split. */
export function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${Math.max(width, 20) - 1}}(?= |$)|\\S+`, "g")) ?? [];
}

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
