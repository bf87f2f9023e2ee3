/** The files that shell commands read and write. */
import { isProjectSettings } from "../../clients/project_settings.ts";
import { patchedFiles } from "../../lib/patch.ts";
import { basename } from "../../lib/paths.ts";
import { MAX_PATH } from "../../lib/real_paths.ts";
import { isTaskLabel } from "../../scripts/lib/labels.ts";
import { foreignCode, onlyReads } from "../../shell/programs.ts";
import { READERS } from "../../shell/read_only.ts";
import type { Invocation } from "../../shell/types.ts";
import { fileNameOf, literal, pathFrom, programOf, traceOf, type Word } from "../../shell/word.ts";
import { type Change, flat, writesFrom, writesOf } from "../../shell/writes.ts";
import { findRoots } from "../../shell/xargs_find.ts";
import type { Found } from "../lib/act.ts";
import type { Machine } from "../lib/machine.ts";
import type { Spelled, Target } from "../lib/targets.ts";
import { setOf } from "../lib/words.ts";
import { onlyNames } from "../manage/own_commands.ts";

const SHOWS_NO_CONTENT = setOf("echo printf ls stat du test [ wc tree dirname basename rm mkdir touch chmod");
/** These may change all that a folder holds when they are given only its name. */
const TAKES_FOLDER = setOf("find chmod chown tar unzip");
/** What these write is spelled out in the command, if they read no other file. */
const SPELLS_OUT = setOf("echo printf tee jq sed mkdir rm touch mktemp sponge");
/** These make the files that they name, and run nothing. */
const MAKERS = setOf("touch tee chmod mkdir cp ln");
const PLAIN_CLONE = /^git clone( (-q|--quiet|--depth[= ]\d+|(-b |--branch[= ])\S+|[^-\s]\S*))+$/;
/** Code with none of these can only read what it names. */
const MAY_WRITE =
  /write|append|dump\b|unlink|remove|\brm|rename|replace|move|copy|\bcp|trunc|chmod|link|system|exec|spawn|process(?!\.(env|argv)\b)|popen|eval|shutil|inplace|delete|getattr|__|[`>]|['"](?:[wax]|r\+)[b+t]*['"]|\bO_|(^|\s)-\w*i/i;

type Unresolved = Omit<Target, "real"> & { readonly change?: Change };

const hasAny = (words: readonly Word[], pattern: RegExp): boolean =>
  words.some(({ text }) => pattern.test(text));

/** Whether a command does nothing but read, or make the files that its arguments name. */
export function isPlain({ words, env }: Invocation): boolean {
  const name = words[0]?.text;
  const isKnown = name === undefined || MAKERS.has(name) || READERS.has(name) ||
    (name === "git" && PLAIN_CLONE.test(words.map(({ text }) => text).join(" ")));
  return isKnown && env.get("PATH") === undefined;
}

function operandsOf({ words, cwd }: Invocation): Unresolved[] {
  return writesFrom(cwd, flat("unknown", words.slice(1).filter(({ text }) => text.length < MAX_PATH)));
}

function readBy(invocation: Invocation): Unresolved[] {
  const { words: [program, ...args], cwd } = invocation;
  const name = programOf(program);
  if (SHOWS_NO_CONTENT.has(name)) return [];
  const descends = /^(rg|ag|tar|zip|rsync)$/.test(name) || (name === "find" && hasAny(args, /^-(exec|ok)/)) ||
    (/^([ef]?grep|cp|diff)$/.test(name) && hasAny(args, /^-[a-zA-Z]*[rRa]|^--recursive/));
  const searchesHere = descends && args.filter(({ text }) => !text.startsWith("-")).length < 2;
  return [...operandsOf(invocation), ...searchesHere ? [{ path: cwd, deep: false }] : []]
    .map((target) => ({ ...target, descends }));
}

/** A `find` that acts on what it finds reaches a file, however far down, by naming it. */
function foundByName({ words: [program, ...args], cwd }: Invocation): Unresolved[] {
  if (programOf(program) !== "find") return [];
  const after = (option: RegExp): Word[] => args.filter((_, index) => option.test(args[index - 1]?.text));
  const runs = after(/^-(exec|ok)(dir)?$/).some((word) => !READERS.has(programOf(word)));
  const change = hasAny(args, /^-delete$/) ? "remove" : runs && "unknown";
  const names = after(/^-i?name$/).map(({ text }) => text);
  if (!change || names.length === 0) return [];
  return findRoots(args).map((root) => ({ change, path: pathFrom(cwd, root), deep: true, names }));
}

/** A known program's writes, and every operand of any other. */
function writtenBy(invocation: Invocation, code: string): Unresolved[] {
  const { words, cwd, stdin } = invocation;
  const name = programOf(words[0]);
  if (/^apply_?patch$/.test(name)) {
    return writesFrom(cwd, flat("edit", patchedFiles(traceOf([stdin, ...words.slice(1)])).map(literal)));
  }
  // A script that is named, and not spelled out, may do anything with its operands.
  const isInlineReader = code && !MAY_WRITE.test(code) && (stdin || hasAny(words, /^(-[cep]|eval)$/));
  const writes = writesOf(invocation) ?? (isInlineReader ? [] : operandsOf(invocation));
  return TAKES_FOLDER.has(name) ? writes.map((write) => ({ ...write, descends: true })) : writes;
}

/** Finds the `read` and `write` acts in each command of one reading. */
export class FileReader {
  readonly #spelled: Spelled = { text: "", isAll: true };
  readonly #redirected = new Set<string>();

  constructor(private readonly machine: Machine) {}

  #noteSpelled({ words: [program, ...args], cwd, stdin, writes }: Invocation): void {
    const name = programOf(program);
    for (const { text } of writes) this.#redirected.add(text);
    const isOwnOutput = name === "cat"
      ? args.length === 0
      : name === "mv" && args.length === 2 && this.#redirected.has(pathFrom(cwd, args[0]).text);
    this.#spelled.isAll &&= (program === undefined || SPELLS_OUT.has(name) || isOwnOutput) && !stdin?.file;
    this.#spelled.text += `${[...args, stdin].map((word) => word?.text).join(" ")}\n`;
  }

  /** The outermost task, or script on the disk, that a command is in. */
  #scriptOf({ via }: Invocation): string | undefined {
    const saved = (): string[] =>
      [...this.machine.texts].flatMap(([path, text]) => text ? basename(path) : []);
    return via.find((label) => isTaskLabel(label) || saved().includes(basename(label)));
  }

  #writes(invocation: Invocation, code: string): Found[] {
    const mayWrite = code !== "" && MAY_WRITE.test(code);
    const inCode = (mayWrite && code.match(/[\w./-]+/g) || []).filter((path) =>
      isProjectSettings(`/${path}`)
    );
    const byChange = new Map<Change, Target[]>(mayWrite ? [["unknown", []]] : []);
    for (
      const write of [
        ...writtenBy(invocation, code),
        ...foundByName(invocation),
        ...writesFrom(invocation.cwd, flat("unknown", inCode.map(literal))),
      ]
    ) {
      if (!byChange.has(write.change!)) byChange.set(write.change!, []);
      byChange.get(write.change!)!.push(this.machine.target(write, invocation.cwd));
    }
    // The whole line's text is long, and matters only for settings.
    const isSettings = ({ path, real }: Target): boolean =>
      isProjectSettings(path.text) || (real !== path.text && isProjectSettings(real)) ||
      /config$/i.test(fileNameOf(path));
    return [...byChange].map(([change, targets]) => ({
      kind: "write",
      change,
      targets,
      code: mayWrite && change === "unknown" ? code : undefined,
      spelled: targets.some(isSettings) ? this.#spelled : undefined,
      script: this.#scriptOf(invocation),
    }));
  }

  actsOf(invocation: Invocation): Found[] {
    this.#noteSpelled(invocation);
    if (onlyNames(invocation)) return [];
    const code = foreignCode(invocation);
    const targets = readBy(invocation).map((read) => this.machine.target(read, invocation.cwd));
    return [
      ...targets.length > 0 || code ? [{ kind: "read", targets, code: code || undefined } as const] : [],
      ...onlyReads(invocation) ? [] : this.#writes(invocation, code),
    ];
  }
}
