/** What a call of a client's own shell or edit tool asks for, whichever client sent it. */
import { Refusal } from "../lib/errors.ts";
import { isObject, type JsonObject, stringsIn, textOf } from "../lib/json.ts";
import { expandHome, resolve } from "../lib/paths.ts";
import { shellLine } from "../lib/quote.ts";
import type { ToolCall, ToolKind } from "./lib/event.ts";
import { CLIENTS } from "./mod.ts";
import { patchedFiles } from "../lib/patch.ts";

export function isKind({ tool, isNamesake }: Pick<ToolCall, "tool" | "isNamesake">, kind: ToolKind): boolean {
  return !isNamesake &&
    CLIENTS.some(({ builtinTools }) => builtinTools[kind].includes(tool.replace(/^functions\./, "")));
}

const argumentsOf = ({ input }: ToolCall): JsonObject => isObject(input) ? input : { command: input };

const DIRECTORY_ARGUMENTS = ["workdir", "dir_path", "directory", "working_directory"];
const MCP_DIRECTORY_ARGUMENTS = ["cwd", "workingDirectory", "workingDir", "working_dir", "work_dir"];

/** Where the call runs. Its `..` stay, since a symlink may come before them. */
export function directoryOf(call: ToolCall, home: string): string {
  const isMcp = call.readings.some(({ server }) => server !== undefined);
  const keys = call.directoryArguments ?? [...DIRECTORY_ARGUMENTS, ...isMcp ? MCP_DIRECTORY_ARGUMENTS : []];
  const given = keys.map((key) => textOf(argumentsOf(call)[key]));
  const session = expandHome(call.cwd ?? ".", home);
  const start = session.startsWith("/") ? session : resolve(session);
  const own = expandHome(given.find(Boolean) ?? "", home);
  return own === "" ? start : own.startsWith("/") ? own : `${start}/${own}`;
}

/** A shell tool's command as one script, even if it came as an array of arguments. */
export function commandOf(call: ToolCall): string {
  const { command, cmd } = argumentsOf(call);
  const given = command || (cmd ?? command);
  if (typeof given === "string") return given;
  if (!Array.isArray(given) || !given.every((word) => typeof word === "string")) {
    throw new Refusal("the shell call has no command that is text or an array of text");
  }
  const isClientsShell = given.length === 3 && /(^|\/)(ba|z)?sh$/.test(given[0]) && /^-l?c$/.test(given[1]);
  return isClientsShell ? given[2] : shellLine(given);
}

/** The absolute paths that an edit tool would write. */
export function editedFiles(call: ToolCall, home: string): string[] {
  const { file_path, filePath, path, notebook_path, patch, patchText, command, cmd, input } = argumentsOf(
    call,
  );
  const paths = [
    ...stringsIn([file_path, filePath, path, notebook_path]),
    ...stringsIn([patch, patchText, command, cmd, input]).flatMap(patchedFiles),
  ];
  return paths.map((path) => resolve(directoryOf(call, home), expandHome(path, home)));
}
