/** Where the running command is, and how its user starts it. */
import { dirname, resolve } from "../../core/lib/paths.ts";
import { shellLine, shellWord } from "../../core/lib/quote.ts";
import type { Program } from "../../core/program/declaration.ts";

/** False once the command is itself a bundle, which carries every program's bundle with it. */
export const IN_CHECKOUT: boolean = !import.meta.url.endsWith(".js");

/** The root of the source tree, when the command runs from one. */
export const CHECKOUT: string = resolve(import.meta.dirname!, "../..");

/** The folder of the running command, when it is a bundle. Its Deno is in the runtime folder there. */
export const commandDir = (): string => dirname(dirname(Deno.execPath()));

/** How this user runs the command that is running now. */
export function ownCommand(): string {
  if (!IN_CHECKOUT) return shellWord(`${commandDir()}/gatehouse`);
  // npx fetched this Deno, so the user has none.
  return Deno.env.get("npm_command") === "exec" ? "scripts/deno task" : "deno task";
}

/** A command that runs a program from any directory, built or not. */
export function runCommand({ name }: Program): string {
  const command = IN_CHECKOUT
    ? shellLine([Deno.execPath(), "run", "-A", `${CHECKOUT}/cli/main.ts`])
    : ownCommand();
  return `${command} run ${name}`;
}
