import { writeAll } from "../../core/lib/stdio.ts";
import { printable } from "../../core/lib/text.ts";
import { notice, sayWrapped } from "./terminal.ts";

/** The owner, as a command that has questions meets them. */
export interface Dialogue {
  say(text: string): void;
  confirm(question: string, byDefault: boolean): Promise<boolean>;
  /** The line that they type; empty if there is none. */
  ask(question: string): string;
}

/** Undefined for any other answer. */
export const yesOrNo = (answer: string): boolean | undefined =>
  /^(y|yes|n|no)$/i.test(answer) ? /^y/i.test(answer) : undefined;

/** Reads whole lines: dax's prompt drops keys that arrive together, so a quick "no" can become the default. */
async function confirm(question: string, byDefault: boolean): Promise<boolean> {
  const line = new Uint8Array(4096);
  while (true) {
    writeAll(Deno.stderr, `${printable(question)} (${byDefault ? "Y/n" : "y/N"}) `);
    const count = await Deno.stdin.read(line);
    if (count === null) {
      notice("");
      return false;
    }
    const answer = new TextDecoder().decode(line.subarray(0, count)).trim();
    const isYes = answer === "" ? byDefault : yesOrNo(answer);
    if (isYes !== undefined) return isYes;
    notice("Type y or n.");
  }
}

export const TERMINAL: Dialogue = {
  say: sayWrapped,
  confirm,
  ask: (question) => prompt(printable(question))?.trim() ?? "",
};
