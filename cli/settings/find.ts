import { Buffer } from "node:buffer";
import type { Client } from "../../core/clients/lib/client.ts";
import { handlersIn, type PlacedHandler } from "../../core/clients/lib/handlers.ts";
import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { type JsonObject, textOf } from "../../core/lib/json.ts";
import { basename, expandHome } from "../../core/lib/paths.ts";
import { STAMP_FLAG } from "../../core/lib/stamp.ts";
import type { Program } from "../../core/program/declaration.ts";
import { machine } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";

/** A handler in a client's settings that runs one of our programs, whoever wrote it. */
export interface Wired extends PlacedHandler {
  readonly program: Program;
  /** The executable, as the shell would find it. */
  readonly path: string;
  readonly handler: JsonObject & { readonly command: string };
}

const PIECE = /'([^']*)'|"([^"]*)"|\\(.)|([^\s'"\\;|&]+)/gsy;

const piecesOf = (command: string): RegExpExecArray[] => [
  ...command.replace(/^\s*(cd \/ && )?(unset [^&]*&& )?/, "").matchAll(PIECE),
];

/** The word that names the program, with its quotes. */
export const executableWord = (command: string): string => piecesOf(command).map(([piece]) => piece).join("");

function executableOf(command: string): string {
  const word = piecesOf(command).map((match) => match.slice(1).join("")).join("");
  return expandHome(word.replace(/^\$(HOME|\{HOME\})\//, "~/"), machine().home);
}

/** Another tool may have the same name, so it takes our flag, or a file that our build wrote. */
function isOurs(command: string, path: string): boolean {
  return CLIENT_NAMES.includes(/\s--client[ =](\w+)/.exec(command)?.[1] ?? "") ||
    (!!unlessAbsent(() => Deno.statSync(path))?.isFile &&
      Buffer.from(Deno.readFileSync(path).buffer).includes(STAMP_FLAG));
}

export function findWired(settings: JsonObject, client: Client): Wired[] {
  return handlersIn(settings, client).flatMap((placed) => {
    const command = textOf(placed.handler.command) ?? "";
    const path = executableOf(command);
    const program = PROGRAMS.find(({ name }) => name === basename(path));
    return program && isOurs(command, path) ? { ...placed, program, path } as Wired : [];
  });
}
