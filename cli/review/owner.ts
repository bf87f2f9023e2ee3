/** The owner at their own terminal. */
import { SHELL_VARIABLES } from "../../core/clients/mod.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { UserEnv } from "../../core/lib/host.ts";
import { writeAll } from "../../core/lib/stdio.ts";
import { columns, say, wrapped } from "../lib/terminal.ts";

/** The guards block an agent's call of these commands. This stops one that is hidden inside a program. */
export function requireOwner(host: UserEnv): void {
  if (SHELL_VARIABLES.some(host.env)) {
    throw new Refusal("Only the owner answers. Run this in your own terminal, outside any agent.");
  }
}

/** Prints text at the terminal's width. The rest of a long line keeps its indent, or its mark as a sender's text. */
export function show(text: string): void {
  for (const line of text.split("\n")) {
    const [lead] = /^(\| )? {0,8}/.exec(line)!;
    const width = Math.max(columns(80) - lead.length, 20);
    const parts = wrapped(line.slice(lead.length), width)
      .flatMap((part) => lead.startsWith("|") ? part.match(new RegExp(`.{1,${width}}`, "gsu"))! : part);
    say(lead + parts.join(`\n${lead}`));
  }
}

/** Waits for one of `keys`. Ctrl-C, Ctrl-D and the end of input are `q`. */
export async function keyFrom(question: string, keys: string): Promise<string> {
  // Only the first key of a read counts, so the rest of a typed word answers nothing.
  const typed = new Uint8Array(4096);
  Deno.stdin.setRaw(true);
  let key = "";
  try {
    writeAll(Deno.stderr, `${question} `);
    while (key === "" || !`${keys}q`.includes(key)) {
      const isEnd = !await Deno.stdin.read(typed) || typed[0] === 3 || typed[0] === 4;
      key = isEnd ? "q" : String.fromCharCode(typed[0]).toLowerCase();
    }
  } finally {
    Deno.stdin.setRaw(false);
  }
  writeAll(Deno.stderr, `${key}\n`);
  return key;
}
