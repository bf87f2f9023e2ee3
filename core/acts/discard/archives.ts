/** The files that tar or unzip would put on the disk, by the archive's own list. */
import { countWork } from "../../lib/deadline.ts";
import { fitsExactly } from "../../lib/wildcards.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, pathFrom, programOf, type Word } from "../../shell/word.ts";
import type { Stamp } from "../lib/losses.ts";
import type { Machine } from "../lib/machine.ts";
import { listOf } from "../lib/words.ts";
import type { Landings } from "./landings.ts";

type Member = Stamp & { readonly name: string };

/** No more of an archive is read than this. */
const MAX_BYTES = 32 * 1024 * 1024;
const MAX_MEMBERS = 5000;
const BLOCK = 512;
const decoder = new TextDecoder();

async function tarMembers(path: string): Promise<Member[]> {
  const file = await Deno.open(path);
  const isPacked = bytesAt(file, 0, 1)[0] === 0x1f;
  file.seekSync(0, Deno.SeekMode.Start);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (
    const chunk of isPacked ? file.readable.pipeThrough(new DecompressionStream("gzip")) : file.readable
  ) {
    countWork(chunk.length);
    chunks.push(chunk);
    if ((length += chunk.length) > MAX_BYTES) break;
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  const members: Member[] = [];
  let longName: string | undefined;
  for (let at = 0; members.length < MAX_MEMBERS;) {
    const field = (start: number, size: number): string =>
      decoder.decode(bytes.subarray(at + start, at + start + size)).split("\0", 1)[0];
    const [size, type, magic] = [parseInt(field(124, 12), 8), field(156, 1), field(257, 6)];
    if (!magic.startsWith("ustar") || !(size >= 0)) break;
    const name = longName ?? `${magic === "ustar" ? field(345, 155) : ""}/${field(0, 100)}`;
    if (/^0?$/.test(type)) members.push({ name, size, time: 1000 * parseInt(field(136, 12), 8) });
    // A long name comes as a member of its own, before the file.
    longName = type === "L"
      ? field(BLOCK, size)
      : type === "x"
      ? /\d path=(.*)/.exec(field(BLOCK, size))?.[1]
      : undefined;
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return members;
}

function bytesAt(file: Deno.FsFile, start: number, length: number): Uint8Array {
  const bytes = new Uint8Array(Math.min(length, MAX_BYTES));
  file.seekSync(start, Deno.SeekMode.Start);
  return bytes.subarray(0, file.readSync(bytes) ?? 0);
}

/** A zip ends with a record that says where its list is. */
async function zipMembers(path: string): Promise<Member[]> {
  using file = await Deno.open(path);
  const tail = bytesAt(file, Math.max(0, file.statSync().size - 2 ** 17), 2 ** 17);
  const end = new DataView(tail.buffer);
  const last = tail.findLastIndex((_, at) => at + 22 <= tail.length && end.getUint32(at) === 0x504b0506);
  if (last < 0) return [];
  const bytes = bytesAt(file, end.getUint32(last + 16, true), end.getUint32(last + 12, true));
  const [list, members] = [new DataView(bytes.buffer), [] as Member[]];
  for (let at = 0; at + 46 < bytes.length && members.length < MAX_MEMBERS;) {
    const [clock, day, named, extra, comment] = [12, 14, 28, 30, 32].map((one) =>
      list.getUint16(at + one, true)
    );
    const date = [1980 + (day >> 9), (day >> 5 & 15) - 1, day & 31] as const;
    const time = Number(new Date(...date, clock >> 11, clock >> 5 & 63, 2 * (clock & 31)));
    const name = decoder.decode(bytes.subarray(at + 46, at + 46 + named));
    if (!name.endsWith("/")) members.push({ name, size: list.getUint32(at + 24, true), time });
    at += 46 + named + extra + comment;
  }
  return members;
}

const TAR = {
  valued: "-f --file -C --directory --strip-components --exclude -X -T -I",
  keeps: "-k --keep-old-files --skip-old-files --backup -O --to-stdout --one-top-level --transform",
};

interface Unpacking {
  readonly archive?: Word;
  readonly folder?: Word;
  readonly list: typeof tarMembers;
  /** Patterns for the members that it takes, if not all, and for those that it leaves out. */
  readonly wanted: readonly Word[];
  readonly spared: readonly Word[];
  /** Where the part of a member's path that is kept starts, as `slice` counts. */
  readonly start: number;
}

function unpacking({ words: [program, ...words], stdin }: Invocation): Unpacking | undefined {
  if (programOf(program) === "unzip") {
    const cut = words.findIndex(({ text }) => text === "-x") >>> 0;
    const args = splitArguments(words, { valued: "-d -P", anywhere: true });
    // Without -o it asks, and nobody answers.
    if (!hasOption(args, "-o") || hasOption(args, "-l", "-t", "-p", "-c", "-v", "-n")) return undefined;
    const spared = words.slice(cut + 1);
    const [archive, ...wanted] = args.operands.filter((word) => !spared.includes(word));
    const start = hasOption(args, "-j") ? -1 : 0;
    return { archive, folder: optionValue(args, "-d"), list: zipMembers, wanted, spared, start };
  }
  if (!/^(g|bsd)?tar$/.test(programOf(program))) return undefined;
  // Its first options need no dash.
  const dashed = words.map((word, at) =>
    at === 0 && word.text[0] !== "-" ? literal(`-${word.text.replace(/f(.+)/, "$1f")}`) : word
  );
  const args = splitArguments(dashed, { ...TAR, anywhere: true });
  if (!hasOption(args, "-x", "--extract", "--get") || hasOption(args, ...listOf(TAR.keeps))) return undefined;
  const named = optionValue(args, "-f", "--file");
  return {
    archive: named && named.text !== "-" ? named : stdin?.file ? literal(stdin.file) : undefined,
    folder: optionValue(args, "-C", "--directory"),
    list: tarMembers,
    wanted: args.operands,
    spared: optionValues(args, "--exclude").map(({ text }) => literal(`*${text}`)),
    start: Number(optionValue(args, "--strip-components")?.text ?? 0),
  };
}

const listed = new WeakMap<Machine, Map<string, Member[]>>();

/** Nothing, for an archive that is not on the disk yet, is damaged, or is packed in some other way. */
export function unpackedBy(
  invocation: Invocation,
  machine: Machine,
  landings: Landings,
): { path: Word; stamp: Stamp }[] {
  const how = unpacking(invocation);
  if (!how?.archive) return [];
  const [archive, folder] = [how.archive, how.folder ?? literal(".")].map((one) =>
    pathFrom(invocation.cwd, one)
  );
  if (
    !folder.known || !machine.exists(archive) || !machine.holdsData(archive) ||
    landings.isTemporary(machine.target({ path: folder, deep: false }, invocation.cwd).real)
  ) return [];
  const lists = listed.get(machine) ?? listed.set(machine, new Map()).get(machine)!;
  const members = lists.get(archive.text);
  if (!members) {
    machine.waitFor(
      archive.text,
      async () => lists.set(archive.text, await how.list(archive.text).catch(() => [])),
    );
  }
  const partsOf = (name: string): string[] => name.split("/").filter(Boolean);
  const plain = (name: string): string => `${partsOf(name).filter((part) => part !== ".").join("/")}/`;
  const isAmong = (patterns: readonly Word[], name: string): boolean =>
    patterns.some(({ text }) => fitsExactly(plain(name), `${plain(text)}*`.replace(/^\//, "")));
  return (members ?? []).flatMap(({ name, ...stamp }) => {
    countWork(1 + how.wanted.length + how.spared.length);
    const isTaken = (how.wanted.length === 0 || isAmong(how.wanted, name)) && !isAmong(how.spared, name);
    return isTaken
      ? { path: literal([folder.text, ...partsOf(name).slice(how.start)].join("/")), stamp }
      : [];
  });
}
