/** The commands that delete files, and those that copy them first. */
import { hasOption, optionValues, splitArguments } from "../../shell/options.ts";
import { foreignCode } from "../../shell/programs.ts";
import type { Invocation } from "../../shell/types.ts";
import { literal, originOf, pathFrom, programOf, type Word } from "../../shell/word.ts";
import { findRoots } from "../../shell/xargs_find.ts";
import { discarding } from "../lib/discarding.ts";
import type { FindFilter, Loss } from "../lib/losses.ts";
import type { Family, Reading } from "../lib/reading.ts";
import type { Target } from "../lib/targets.ts";

const REMOVERS = /^(rm|unlink|srm|rimraf)$/;
/** A deletion in an interpreter's inline code, of a path that is spelt out. */
const REMOVAL_IN_CODE =
  /(?:\b(?:rmtree|os\.remove|unlink(?:Sync)?|rm(?:dir)?Sync|removeSync|rm_rf?)|(?:fs|promises)\.rm|Deno\.remove)\(\s*(['"])([^'"\n]+)\1\s*[,)]/g;
const COPIERS = /^(cp|rsync|ditto|tar|zip)$/;
/** With one of these, a copy may not hold all that it is given. */
const PARTIAL =
  "-n --dry-run --no-clobber --ignore-existing --symbolic-link --list-only --include --files-from";
/** A copy of more is not worth following. */
const MAX_COPIED = 100;

/** Each alternative of the expression must name what it takes, or the names show nothing. */
export function filterOf(args: readonly Word[]): FindFilter {
  const valuesOf = (test: RegExp): string[] =>
    args.flatMap(({ text }, at) =>
      test.test(text) && args[at + 1] && !/^(!|-not)$/.test(args[at - 1]?.text) ? args[at + 1].text : []
    );
  const texts = args.map(({ text }) => text).join(" ");
  const [names, paths] = [valuesOf(/^-i?name$/), valuesOf(/^-i?(path|wholename)$/)];
  const alternatives = args.filter(({ text }) => /^(-o|-or|,)$/.test(text)).length + 1;
  const isNamed = names.length + paths.length >= alternatives && !/(!|-not) \(/.test(texts);
  const types = valuesOf(/^-type$/);
  return {
    names: isNamed ? names : [],
    paths: isNamed ? paths : [],
    depth: Number(valuesOf(/^-maxdepth$/)[0]) || undefined,
    type: alternatives === 1 && / -empty\b/.test(` ${texts}`.replace(/(!|-not) -empty/, ""))
      ? "empty"
      : alternatives === 1
      ? types[0]
      : undefined,
  };
}

/** What `find` hands on, by itself or through a pipe, is what its own arguments pick. */
export const isHandedOn = (word: Word, { parent }: Invocation, find?: Invocation): boolean =>
  !word.known && !!find && (parent === find || /\bfind\b/.test(originOf([word])));

class Removals {
  #lastFind?: Invocation;

  constructor(private readonly reading: Reading) {}

  #targets(paths: readonly Word[], { cwd }: Invocation): Target[] {
    return paths.filter(({ text }) => text !== "")
      .map((path) => this.reading.machine.target({ path: pathFrom(cwd, path), deep: true }, cwd));
  }

  #found(find: Invocation, isRecursive: boolean): Loss {
    const args = find.words.slice(1);
    return {
      of: "files",
      targets: this.#targets(findRoots(args), find),
      isRecursive,
      filter: filterOf(args),
    };
  }

  #lossOf(name: string, invocation: Invocation): Loss | undefined {
    const { words: [, ...words] } = invocation;
    if (name === "find") {
      this.#lastFind = invocation;
      return words.some(({ text }) => text === "-delete") ? this.#found(invocation, false) : undefined;
    }
    const inCode = [...foreignCode(invocation).matchAll(REMOVAL_IN_CODE)].map(([, , path]) => literal(path));
    if (inCode.length > 0) {
      return { of: "files", targets: this.#targets(inCode, invocation), isRecursive: true };
    }
    if (name === "mv" && words.at(-1)?.text === "/dev/null") {
      return { of: "files", targets: this.#targets(words.slice(0, -1), invocation), isRecursive: false };
    }
    if (!REMOVERS.test(name) && name !== "shred") return undefined;
    const args = splitArguments(words, { valued: name === "shred" ? "-n -s" : "", anywhere: true });
    if (hasOption(args, "--help", "--version")) return undefined;
    const isRecursive = name === "rimraf" || hasOption(args, "-r", "-R", "--recursive");

    if (args.operands.length === 1 && isHandedOn(args.operands[0], invocation, this.#lastFind)) {
      return this.#found(this.#lastFind!, isRecursive);
    }
    return { of: "files", targets: this.#targets(args.operands, invocation), isRecursive };
  }

  readonly command = (invocation: Invocation): void => {
    const { words } = invocation;
    const name = programOf(words[0]);
    const loss = this.#lossOf(name, invocation);
    if (loss) this.reading.add(invocation, discarding(loss));
    if (!COPIERS.test(name) || words.length > MAX_COPIED) return;
    const args = splitArguments(words.slice(1), {
      valued: name === "cp" ? "-t" : "--exclude",
      anywhere: true,
    });
    const operands = [...args.operands, ...optionValues(args, "-t")];
    const leavesOut = optionValues(args, "--exclude").some(({ text }) => !/node_modules|\.git\b/.test(text));
    if (leavesOut || hasOption(args, ...PARTIAL.split(" "))) return;
    const isUnpacking = name === "tar" && !/^(-?[a-z]*c[a-z]*|--create)$/i.test(words[1]?.text);
    const sources = isUnpacking ? [] : /^(tar|zip)$/.test(name) ? operands.slice(1) : operands.slice(0, -1);
    this.reading.add(invocation, {
      kind: "save",
      saving: { step: "copy", targets: this.#targets(sources, invocation) },
    });
  };
}

export const removals: Family = {
  kind: "discard",
  programs: [],
  mention:
    /\bgit\b[^\n]{0,100}\b(reset\s+--hard|clean\s+-\w*f|stash\s+(drop|clear)|branch\s+-D|checkout\s+(--\s+)?\.)|\brm\s+-\w*[rR]\w*\s+(?!\/tmp\/)/,
  reader: (reading) => new Removals(reading).command,
};
