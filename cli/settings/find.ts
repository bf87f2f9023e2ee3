import { isObject, type JsonObject } from "../../core/json.ts";
import { basename } from "../../core/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { PROGRAMS } from "../programs.ts";

/** A handler in a client's settings that runs one of our programs, whoever wrote it. */
export interface Wired {
  readonly program: Program;
  /** The executable as the command names it, unquoted. */
  readonly path: string;
  readonly event: string;
  readonly groupIndex: number;
  readonly handlerIndex: number;
  readonly group: JsonObject & { readonly hooks: unknown[] };
  readonly handler: JsonObject & { readonly command: string };
}

const PIECE = /'([^']*)'|"([^"]*)"|\\(.)|([^\s'"\\;|&]+)/gsy;

function executableOf(command: string): string {
  const pieces = command.replace(/^\s*(cd \/ && )?/, "").matchAll(PIECE);
  return [...pieces].map((match) => match.slice(1).join("")).join("");
}

function listed(value: unknown): [number, JsonObject][] {
  return Array.isArray(value) ? [...value.entries()].filter(([, item]) => isObject(item)) : [];
}

export function findWired(settings: JsonObject): Wired[] {
  const found: Wired[] = [];
  for (const [event, groups] of Object.entries(isObject(settings.hooks) ? settings.hooks : {})) {
    for (const [groupIndex, group] of listed(groups)) {
      for (const [handlerIndex, handler] of listed(group.hooks)) {
        const path = typeof handler.command === "string" ? executableOf(handler.command) : "";
        const program = PROGRAMS.find(({ name }) => name === basename(path));
        if (program) found.push({ program, path, event, groupIndex, handlerIndex, group, handler } as Wired);
      }
    }
  }
  return found;
}
