import { Buffer } from "node:buffer";
import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import { unlessAbsent } from "../../core/lib/errors.ts";
import { isObject, type JsonObject, textOf } from "../../core/lib/json.ts";
import { basename, expandHome } from "../../core/lib/paths.ts";
import { STAMP_FLAG } from "../../core/lib/stamp.ts";
import type { Program } from "../../core/program/declaration.ts";
import { machine } from "../lib/machine.ts";
import { PROGRAMS } from "../lib/programs.ts";

/** A handler in a client's settings that runs one of our programs, whoever wrote it. */
export interface Wired {
  readonly program: Program;
  /** The executable, as the shell would find it. */
  readonly path: string;
  readonly event: string;
  readonly groupIndex: number;
  readonly handlerIndex: number;
  readonly group: JsonObject & { readonly hooks: unknown[] };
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

function listed(value: unknown): [number, JsonObject][] {
  return Array.isArray(value) ? [...value.entries()].filter(([, item]) => isObject(item)) : [];
}

export function findWired(settings: JsonObject): Wired[] {
  const found: Wired[] = [];
  for (const [event, groups] of Object.entries(isObject(settings.hooks) ? settings.hooks : {})) {
    for (const [groupIndex, group] of listed(groups)) {
      for (const [handlerIndex, handler] of listed(group.hooks)) {
        const command = textOf(handler.command) ?? "";
        const path = executableOf(command);
        const program = PROGRAMS.find(({ name }) => name === basename(path));
        if (program && isOurs(command, path)) {
          found.push({ program, path, event, groupIndex, handlerIndex, group, handler } as Wired);
        }
      }
    }
  }
  return found;
}
