import $ from "../../core/deps/dax.ts";
import { printable } from "../../core/lib/text.ts";
import { sayWrapped } from "./terminal.ts";

/** The owner, as a command that has questions meets them. */
export interface Dialogue {
  say(text: string): void;
  confirm(question: string, byDefault: boolean): Promise<boolean>;
  /** The line that they type; empty if there is none. */
  ask(question: string): string;
}

export const TERMINAL: Dialogue = {
  say: sayWrapped,
  confirm: (question, byDefault) => $.confirm(printable(question), { default: byDefault, noClear: true }),
  ask: (question) => prompt(printable(question))?.trim() ?? "",
};
