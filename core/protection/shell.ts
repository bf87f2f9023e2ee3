/** The shell commands that reach a protected area. */
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, directoryOf } from "../clients/tools.ts";
import { SCREENING_FILE } from "../config/places.ts";
import { type Host, locate } from "../lib/host.ts";
import { dirname } from "../lib/paths.ts";
import { foreignCode, leavesOperandsAlone, mayTouch, possibleWrites } from "../shell/possible_writes.ts";
import { readShell } from "../shell/read.ts";
import type { Invocation, Observer } from "../shell/types.ts";
import { originOf, pathFrom, programOf, unknown, type Word } from "../shell/word.ts";
import type { Write } from "../shell/writes.ts";
import { type Area, namesPath } from "./areas.ts";
import { ownCommandOf } from "./own_commands.ts";

const SHOWS_NO_CONTENT = "echo printf ls stat du test [ wc tree dirname basename".split(" ");

function isIn({ paths, pattern }: Area, write: Write, host: Host): boolean {
  return mayTouch(write, paths, host.links) || (!write.path.known && pattern.test(write.path.text));
}

function searchesFolders(name: string, args: readonly Word[]): boolean {
  const has = (option: RegExp): boolean => args.some(({ text }) => option.test(text));
  return /^(rg|ag|tar|zip|rsync)$/.test(name) || (name === "find" && has(/^-(exec|ok)/)) ||
    (/^([ef]?grep|cp|diff)$/.test(name) && has(/^-[a-zA-Z]*[rRa]|^--recursive/));
}

/** The path by which a command would show what a hidden area holds. */
function pathRead({ words: [program, ...args], cwd }: Invocation, area: Area, host: Host): Word | undefined {
  const { above } = area;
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

function writesIn(invocation: Invocation, area: Area, host: Host): boolean {
  if (leavesOperandsAlone(invocation)) return false;
  const code = foreignCode(invocation);
  return area.paths.some((path) => namesPath(code, path, host.home)) ||
    possibleWrites(invocation).some((write) => isIn(area, write, host));
}

export async function reachesByShell(call: ToolCall, area: Area, host: Host): Promise<boolean> {
  let isReached = false;
  const observer: Observer = {
    command(invocation): undefined {
      const own = ownCommandOf(invocation);
      isReached ||= (own && area.isReachedBy(own)) || pathRead(invocation, area, host) !== undefined ||
        writesIn(invocation, area, host);
    },
    reads: (path) => void (isReached ||= isIn(area, { path, deep: false }, host)),
    unreadable: (text) => void (isReached ||= area.mention.test(text)),
  };
  const env = { HOME: host.home, [SCREENING_FILE.variable!]: dirname(locate(SCREENING_FILE, host)) };
  await readShell(commandOf(call), { cwd: directoryOf(call, host.home), env }, () => observer);
  return isReached;
}
