/** The shell commands that reach a protected area. */
import type { Act } from "../acts/lib/act.ts";
import type { Host } from "../lib/host.ts";
import { foreignCode, leavesOperandsAlone, mayTouch, possibleWrites } from "../shell/possible_writes.ts";
import type { Command } from "../shell/types.ts";
import { originOf, pathFrom, programOf, unknown, type Word } from "../shell/word.ts";
import type { Write } from "../shell/writes.ts";
import { type Area, namesPath } from "./areas.ts";
import { ownCommandOf } from "./own_commands.ts";

const SHOWS_NO_CONTENT = "echo printf ls stat du test [ wc tree dirname basename".split(" ");

function isIn({ paths, pattern }: Area, write: Omit<Write, "change">, host: Host): boolean {
  return mayTouch(write, paths, host.links) || (!write.path.known && pattern.test(write.path.text));
}

function searchesFolders(name: string, args: readonly Word[]): boolean {
  const has = (option: RegExp): boolean => args.some(({ text }) => option.test(text));
  return /^(rg|ag|tar|zip|rsync)$/.test(name) || (name === "find" && has(/^-(exec|ok)/)) ||
    (/^([ef]?grep|cp|diff)$/.test(name) && has(/^-[a-zA-Z]*[rRa]|^--recursive/));
}

/** The path by which a command would show what a hidden area holds. */
function pathRead({ words: [program, ...args], cwd }: Command, area: Area, host: Host): Word | undefined {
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

function writesIn(invocation: Command, area: Area, host: Host): boolean {
  if (leavesOperandsAlone(invocation)) return false;
  const code = foreignCode(invocation);
  return area.paths.some((path) => namesPath(code, path, host.home)) ||
    possibleWrites(invocation).some((write) => isIn(area, write, host));
}

export function reaches(act: Act, area: Area, host: Host): boolean {
  if (act.kind === "read" && !act.tool) {
    return act.targets.some(({ path }) => isIn(area, { path, deep: false }, host));
  }
  if (act.kind === "unreadable") return area.mention.test(act.text);
  if (act.kind !== "run") return false;
  const own = ownCommandOf(act.command);
  return (own && area.isReachedBy(own)) || pathRead(act.command, area, host) !== undefined ||
    writesIn(act.command, area, host);
}
