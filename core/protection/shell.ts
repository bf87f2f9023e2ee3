/** The shell commands that reach a protected area. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, directoryOf } from "../clients/tools.ts";
import { SCREENING_FILE } from "../config/places.ts";
import { type Host, locate } from "../lib/host.ts";
import { dirname, followLinks, resolve } from "../lib/paths.ts";
import { foreignCode, leavesOperandsAlone, mayTouch, possibleWrites } from "../shell/possible_writes.ts";
import { readShell } from "../shell/read.ts";
import type { Invocation, Observer } from "../shell/types.ts";
import { originOf, pathFrom, programOf, unknown, type Word } from "../shell/word.ts";
import type { Write } from "../shell/writes.ts";
import { type Area, type Intrusion, namesPath } from "./areas.ts";
import { ownCommandOf } from "./own_commands.ts";

const SHOWS_NO_CONTENT = "echo printf ls stat du test [ wc tree dirname basename".split(" ");

function isIn({ paths, folder, pattern }: Area, write: Write, host: Host): boolean {
  const { text, known } = write.path;
  return mayTouch(write, paths, host.links) ||
    (known ? folder === followLinks(resolve("/", text), host.links) : pattern?.test(text) === true);
}

function searchesFolders(name: string, args: readonly Word[]): boolean {
  const has = (option: RegExp): boolean => args.some(({ text }) => option.test(text));
  return /^(rg|ag|tar|zip|rsync)$/.test(name) || (name === "find" && has(/^-(exec|ok)/)) ||
    (/^([ef]?grep|cp|diff)$/.test(name) && has(/^-[a-zA-Z]*[rRa]|^--recursive/));
}

/** The path by which a command would show what a hidden area holds. */
function pathRead({ words: [program, ...args], cwd }: Invocation, area: Area, host: Host): Word | undefined {
  const { above = [] } = area;
  const name = programOf(program);
  if (SHOWS_NO_CONTENT.includes(name)) return undefined;
  // What `xargs` reads from a listing is unknown, but remembers the folder that was listed.
  const listed = originOf(args).split(/\s+/)
    .filter((text) => text.includes("/")).map((text) => pathFrom(cwd, unknown(text)));
  const paths = args.map((word) => pathFrom(cwd, word));
  const hasNoOperand = args.filter(({ text }) => !text.startsWith("-")).length < 2;
  const starts = searchesFolders(name, args) ? [...paths, ...hasNoOperand ? [cwd] : []] : [];
  return [...listed, ...paths].find((path) => isIn(area, { path, deep: false }, host)) ??
    listed.find(({ text }) => above.includes(text.replace(/\/$/, ""))) ??
    starts.find((path) =>
      mayTouch({ path, deep: false }, above, host.links) && isIn(area, { path, deep: true }, host)
    );
}

function pathWritten(invocation: Invocation, area: Area, host: Host): string | undefined {
  if (leavesOperandsAlone(invocation)) return undefined;
  const code = foreignCode(invocation);
  return (code &&
    [...area.paths, area.folder ?? []].flat().find((path) => namesPath(code, path, host.home))) ||
    possibleWrites(invocation).find((write) => isIn(area, write, host))?.path.text;
}

/** For a caller that reads the shell itself. */
export function intrusionByCommand(
  invocation: Invocation,
  areas: readonly Area[],
  host: Host,
): Intrusion | undefined {
  const own = ownCommandOf(invocation);
  for (const area of areas) {
    const path = own && area.isReachedBy?.(own)
      ? area.paths[0]
      : (area.isHidden && pathRead(invocation, area, host)?.text) || pathWritten(invocation, area, host);
    if (path) return { area, path };
  }
}

export async function intrusionByShell(
  call: ToolCall,
  areas: readonly Area[],
  host: Host,
): Promise<Intrusion | undefined> {
  let found: Intrusion | undefined;
  const note = (path: string, area: Area | undefined): void => void (found ??= area && { area, path });
  const observer: Observer = {
    command: (invocation) => void (found ??= intrusionByCommand(invocation, areas, host)),
    reads: (path) =>
      note(path.text, areas.find((area) => area.isHidden && isIn(area, { path, deep: false }, host))),
    unreadable: (text) => note(text, areas.find(({ mention }) => mention?.test(text))),
  };
  const env = { HOME: host.home, [SCREENING_FILE.variable!]: dirname(locate(SCREENING_FILE, host)) };
  await readShell(commandOf(call), { cwd: directoryOf(call, host.home), env }, () => observer);
  return found;
}
