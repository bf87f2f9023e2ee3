/** The shell commands that reach the door or the screening config. */
import { SCREENING_FILE } from "../config/places.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import { commandOf, directoryOf } from "../clients/tools.ts";
import { type Host, locate } from "../lib/host.ts";
import { dirname } from "../lib/paths.ts";
import type { Invocation, Observer } from "../shell/types.ts";
import { foreignCode, leavesOperandsAlone, mayTouch, possibleWrites } from "../shell/possible_writes.ts";
import { readShell } from "../shell/read.ts";
import { pathFrom, programOf, unknown, type Word } from "../shell/word.ts";
import { privateFiles, type Trespass } from "./tool_calls.ts";

const SHOWS_NO_CONTENT = [
  "echo",
  "printf",
  "ls",
  "stat",
  "du",
  "test",
  "[",
  "wc",
  "tree",
  "dirname",
  "basename",
];
const NAMED_DOOR = /screening-door|gatehouse\s+contacts|gatehouse\/(door|audit)\b/;

/** What follows `gatehouse`, `deno task` or their like; a program's own name counts as its command. */
function ownArguments(words: readonly Word[]): string[] {
  const texts = words.map(({ text }) => text.replace(/^(.*\/)?door\/main\.ts$/, "screening-door"));
  const name = programOf(words[0]);
  if (/^screening(-door)?$/.test(name)) return [name, ...texts.slice(1)];
  if (name === "deno" && texts[1] === "run" && texts.includes("screening-door")) {
    return texts.slice(texts.indexOf("screening-door"));
  }
  const at = name === "gatehouse" || !words[0]?.known
    ? 0
    : name === "deno"
    ? texts.findLastIndex((text) => /^(task|gatehouse)$|cli\/main\.ts$/.test(text))
    : -1;
  const rest = at < 0 ? [] : texts.slice(at + 1).filter((text) => !/^(-q|--quiet)$/.test(text));
  return rest[0] === "run" ? rest.slice(1) : rest;
}

function byOwnCommand({ words, cwd }: Invocation): Trespass | undefined {
  const [command, ...args] = ownArguments(words);
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  // Another project may have a task called `contacts` or `setup`, so then the arguments must look like ours too.
  const isOurs = /gatehouse/i.test(
    [...words, ...programOf(words[0]) === "deno" ? [cwd] : []].map(({ text }) => text).join(),
  );
  if (has(/^(-h|--help|--version)$/)) return undefined;
  if (
    command === "screening-door" ||
    (command === "contacts" && (isOurs || has(/^(review|release|unblock|[\da-f]{16})$/)))
  ) return "door";
  if (command === "screening" && args.find((arg) => !arg.startsWith("-")) === "log" && !has(/^--verify$/)) {
    return "door";
  }
  const changesScreening = command === "setup"
    ? has(/^--(dialect|credential-env|service-account-env)/) ||
      (has(/^--provider/) && (isOurs || has(/(^|=)(https?|mesh):/)))
    : command === "uninstall" && isOurs;
  if (changesScreening && !has(/^--dry-run$/)) return "config";
}

function byFiles(invocation: Invocation, host: Host): Trespass | undefined {
  const { words: [program, ...args], cwd } = invocation;
  const { config, state, above } = privateFiles(host);
  const name = programOf(program);
  const reaches = (path: Word, targets: readonly string[]): boolean =>
    mayTouch({ path, deep: false }, targets, host.links) ||
    (!path.known && /gatehouse\/(door|audit)\/\S*$/.test(path.text) && targets.includes(state));
  // What `xargs` reads from a listing is unknown, but remembers the folder that was listed.
  const listed = args.flatMap(({ origin = "" }) => origin.split(/\s+/)).filter((text) => text.includes("/"))
    .map((text) => pathFrom(cwd, unknown(text)));
  if (
    !SHOWS_NO_CONTENT.includes(name) &&
    listed.some((path) => reaches(path, [state]) || above.includes(path.text.replace(/\/$/, "")))
  ) return "door";
  const paths = args.map((word) => pathFrom(cwd, word));
  if (!SHOWS_NO_CONTENT.includes(name) && paths.some((path) => reaches(path, [state]))) return "door";
  const recurses = /^(rg|ag|tar|zip|rsync)$/.test(name) ||
    (name === "find" && args.some(({ text }) => /^-(exec|ok)/.test(text))) ||
    (/^([ef]?grep|cp|diff)$/.test(name) &&
      args.some(({ text }) => /^-[a-zA-Z]*[rRa]|^--recursive/.test(text)));
  const starts = [...paths, ...args.filter(({ text }) => !text.startsWith("-")).length < 2 ? [cwd] : []];
  if (
    recurses &&
    starts.some((path) => reaches(path, above) && mayTouch({ path, deep: true }, [state], host.links))
  ) return "door";
  if (leavesOperandsAlone(invocation)) return undefined;
  const code = foreignCode(invocation);
  const short = (path: string): string => path.replace(`${host.home}/`, "");
  if (code.includes(short(state))) return "door";
  if (code.includes(short(locate(SCREENING_FILE, host)))) return "config";
  const writes = possibleWrites(invocation);
  if (writes.some((write) => mayTouch(write, [config], host.links))) return "config";
  if (writes.some((write) => mayTouch(write, [state], host.links))) return "door";
}

export async function byCommand(call: ToolCall, host: Host): Promise<Trespass | undefined> {
  let found: Trespass | undefined;
  const observer: Observer = {
    command: (invocation) => void (found ??= byOwnCommand(invocation) ?? byFiles(invocation, host)),
    reads: (path) =>
      void (found ??= mayTouch({ path, deep: false }, [privateFiles(host).state], host.links)
        ? "door"
        : undefined),
    unreadable: (text) => void (found ??= NAMED_DOOR.test(text) ? "door" : undefined),
  };
  const env = { HOME: host.home, [SCREENING_FILE.variable!]: dirname(locate(SCREENING_FILE, host)) };
  await readShell(commandOf(call), { cwd: directoryOf(call, host.home), env }, () => observer);
  return found;
}
