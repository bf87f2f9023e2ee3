/** The files that a redirection, or a program with no source to compare, writes from their start. */
import { basename, resolve } from "../../lib/paths.ts";
import { hasOption, optionValue, optionValues, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { joinWords, pathFrom, programOf, traceOf, unknown, type Word } from "../../shell/word.ts";
import { isPrecious } from "../lib/scratch.ts";

export interface Rewrite {
  readonly path: Word;
  /** Whether it leaves the file with nothing, puts a committed text back, copies a `source`, or writes a new `text`. */
  readonly how: "empties" | "restores" | "copies" | "writes";
  readonly source?: Word;
  readonly text?: Word;
  readonly safer?: string;
}

/** The commands that print nothing, or only a line break. */
const SILENT = /^(|:|true|cat \/dev\/null|echo( -n)? ?|printf )$/;
const BLANK = /^\/dev\/(null|zero|u?random)$/;

function redirected({ cwd, stdin, replaces }: Invocation): Rewrite {
  const { path, by: [program, ...args], hasOwnInput } = replaces!;
  const [name, texts] = [programOf(program), replaces!.by.map(({ text }) => text)];
  if (!path.known) return { path, how: "writes" };
  if (texts.length < 4 && !hasOwnInput && SILENT.test(texts.join(" "))) return { path, how: "empties" };
  if (name === "echo" || name === "printf") {
    return { path, how: "writes", text: joinWords(args, " ") };
  }
  // The shell empties the file before the command can read it.
  const own = basename(path.text);
  const isInput = stdin?.file === path.text ||
    args.some((word) => word.text.endsWith(own) && resolve(pathFrom(cwd, word).text) === resolve(path.text));
  if (isInput) return { path, how: "empties", safer: "write to another file, and then move that into place" };
  if (name === "git" && texts[1] === "show" && /^[^:]+:/.test(texts.at(-1)!) && texts.at(-1)!.endsWith(own)) {
    return { path, how: "restores" };
  }
  if (name === "cat" && args.length === 1 && args[0].text[0] !== "-") {
    return { path, how: "copies", source: args[0] };
  }
  return {
    path,
    how: "writes",
    text: name === "cat" && args.length === 0 ? stdin : unknown("$_", [...args, stdin]),
  };
}

function named({ words: [program, ...words], stdin }: Invocation): Rewrite[] {
  const name = programOf(program);
  const all = (paths: readonly Word[], how: Rewrite["how"], text?: Word): Rewrite[] =>
    paths.map((path) => ({ path, how, text }));
  const split = (valued: string): ReturnType<typeof splitArguments> =>
    splitArguments(words, { valued, anywhere: true });
  if (name === "cp") return words.at(-2)?.text === "/dev/null" ? all(words.slice(-1), "empties") : [];
  if (name === "dd") {
    const [source, path] = ["if=", "of="].map((key) => words.findLast(({ text }) => text.startsWith(key)))
      .map((word) => word && { ...word, text: word.text.slice(3) });
    if (!source || !path || words.some(({ text }) => /notrunc|^seek=|append/.test(text))) return [];
    return [{ path, how: BLANK.test(source.text) ? "empties" : "copies", source }];
  }
  if (name === "truncate") {
    const args = split("-s --size -r --reference");
    return /^<?0+[a-z]*$/i.test(optionValue(args, "-s", "--size")?.text ?? "")
      ? all(args.operands, "empties")
      : [];
  }
  if (name === "tee") {
    const args = split("");
    return hasOption(args, "-a", "--append") ? [] : all(args.operands, "writes", stdin);
  }
  if (name === "openssl") {
    const outputs = words.filter((_, at) => /^-(key)?out$/.test(words[at - 1]?.text));
    return all(outputs, "writes", unknown("$_", words.filter((word) => !outputs.includes(word))));
  }
  // It asks first, so it replaces a key only if it is told yes.
  const isToldYes = name === "ssh-keygen" && /^(y|yes)\b/m.test(traceOf([stdin]).replace("$_", "").trim());
  return isToldYes ? all(optionValues(split("-f -t -N -C -b"), "-f"), "writes") : [];
}

/** A new text is ordinary work, but for a file that nobody could write again. A project's scripts make their own. */
export const rewritesBy = (invocation: Invocation, home: string): Rewrite[] =>
  (invocation.replaces ? [redirected(invocation)] : named(invocation)).filter(({ how, path }) =>
    how !== "writes" || (invocation.via.length === 0 && isPrecious(pathFrom(invocation.cwd, path).text, home))
  );
