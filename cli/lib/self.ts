/** Where the running command is, and how its user starts it. */
import $ from "../../core/deps/dax.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { dirname, resolve } from "../../core/lib/paths.ts";
import { shellLine, shellWord } from "../../core/lib/quote.ts";
import type { Program } from "../../core/program/declaration.ts";

/** False once the command is itself a bundle, which carries every program's bundle with it. */
export const IN_CHECKOUT: boolean = !import.meta.url.endsWith(".js");

/** The root of the source tree, when the command runs from one. */
export const CHECKOUT: string = resolve(import.meta.dirname ?? "/", "../..");

/** The folder of the running command, when it is a bundle. Its Deno is in the runtime folder there. */
export const commandDir = (): string => dirname(dirname(Deno.execPath()));

/** A command made from a URL, or by `deno install --compile`, has no source files to build from. */
export function refuseWithoutSource(): void {
  if (import.meta.dirname !== undefined && !Deno.build.standalone) return;
  throw new Refusal(
    "This command was installed without Gatehouse's source files, so it cannot build the programs.\n" +
      "Clone the repository, and run this in the clone: deno install -gfA -n gatehouse cli/main.ts",
  );
}

/** Whether `gatehouse` on the PATH is the script that `deno install -g` writes, and runs this checkout. */
export function isGlobalCommand(): boolean {
  const path = IN_CHECKOUT && $.whichSync("gatehouse");
  return !!path && Deno.statSync(path).size < 64 * 1024 &&
    Deno.readTextFileSync(path).includes(Deno.mainModule);
}

const MAIN = import.meta.dirname ? `${CHECKOUT}/cli/main.ts` : Deno.mainModule;

const inFull = (): string => shellLine([Deno.execPath(), "run", "-A", MAIN]);

/** How this user runs the command that is running now. */
export function ownCommand(): string {
  if (!IN_CHECKOUT) return shellWord(`${commandDir()}/gatehouse`);
  if (isGlobalCommand()) return "gatehouse";
  // A task sets this variable.
  if (!Deno.env.get("INIT_CWD")) return inFull();
  // npx fetched this Deno, so the user has none.
  return Deno.env.get("npm_command") === "exec" ? "scripts/deno task" : "deno task";
}

/** A command that runs a program from any directory, built or not. */
export function runCommand({ name }: Program): string {
  return `${IN_CHECKOUT ? inFull() : ownCommand()} run ${name}`;
}
