import $ from "dax";
import { print, printError } from "../../core/lib/stdio.ts";
import { printable, printableLines } from "../../core/lib/text.ts";

const COLOURS = { red: 31, green: 32, yellow: 33, bold: 1, dim: 2 };
export type Colour = keyof typeof COLOURS;

export function paint(colour: Colour, text: string): string {
  return Deno.stdout.isTerminal() && !Deno.noColor ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

/** Prints text that may hold paths or config values, which must not drive the terminal. */
export function say(text: string): void {
  print(printableLines(text));
}

export function heading(text: string): void {
  print(paint("bold", printable(text)));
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
