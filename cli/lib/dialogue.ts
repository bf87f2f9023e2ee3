import $ from "../../core/deps/dax.ts";
import { printable } from "../../core/lib/text.ts";
import { columns, say, wrapped } from "./terminal.ts";

/** The owner, as a command that has questions meets them. */
export interface Dialogue {
  say(text: string): void;
  confirm(question: string, byDefault: boolean): Promise<boolean>;
  /** The line that they type; empty if there is none. */
  ask(question: string): string;
}

function sayWrapped(text: string): void {
  for (const line of text.split("\n")) {
    const [indent] = /^ */.exec(line)!;
    say(wrapped(line, columns() - indent.length - 1).map((part) => indent + part).join("\n"));
  }
}

export const TERMINAL: Dialogue = {
  say: sayWrapped,
  confirm: (question, byDefault) => $.confirm(printable(question), { default: byDefault }),
  ask: (question) => prompt(printable(question))?.trim() ?? "",
};
