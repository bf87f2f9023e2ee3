/** The addresses that a call gives to git as remotes. */
import { splitArguments } from "../../shell/options.ts";
import { literal, programOf, type Word } from "../../shell/word.ts";
import { stringsIn } from "../../lib/json.ts";
import { GIT_OPTIONS } from "../../shell/writes.ts";
import { type Act, ofKind } from "../lib/act.ts";

/** A call that does so has one of these words, which is quicker to test than to read it. */
export const MAY_SET_REMOTE = /\bremote\b|\bclone\b|insteadof|\.git\/config|gitconfig/i;

const ADDRESS = /[\w+.-]+:\/\/[^\s"']+|[\w.-]+@[\w.-]+:[^\s"']+/g;
const ROUTES = /^(remote\..*url|url\..*insteadof|remote\.pushdefault|branch\..*remote)$/i;

export interface SetRemote {
  readonly address: Word;
  /** Whether it is the remote of a new checkout, which leaves the others as they are. */
  readonly isClone?: boolean;
  /** The remote's name, if the call shows it. */
  readonly name?: string;
}

const operandsOf = (words: readonly Word[]): Word[] => words.filter(({ text }) => !text.startsWith("-"));

function setByGit([verb, ...args]: readonly Word[]): SetRemote[] {
  const operands = operandsOf(args);
  if (verb?.text === "clone") return operands.map((address) => ({ address, isClone: true }));
  if (verb?.text === "remote" && /^(add|set-url)$/.test(operands[0]?.text)) {
    return operands.slice(2).map((address) => ({
      address,
      name: operands.length === 3 ? operands[1].text : undefined,
    }));
  }
  const at = verb?.text === "config" ? operands.findIndex(({ text }) => ROUTES.test(text)) : -1;
  if (at < 0 || at === operands.length - 1) return [];
  const base = /^url\.(.*)\.\w+$/i.exec(operands[at].text)?.[1];
  return [{ address: base ? { ...operands[at], text: base } : operands[at + 1] }];
}

export function remotesSetBy(acts: readonly Act[]): SetRemote[] {
  const byCommands = ofKind(acts, "run").flatMap(({ command }): SetRemote[] => {
    const [program, group, verb, slug] = command.words;
    if (program && programOf(program) === "git") {
      return setByGit(splitArguments(command.words.slice(1), { valued: GIT_OPTIONS }).operands);
    }
    if (!slug || programOf(program) !== "gh" || group.text !== "repo" || verb.text !== "clone") return [];
    const text = slug.text.includes(":") ? slug.text : `https://github.com/${slug.text}`;
    return [{ address: { ...slug, text }, isClone: true }];
  });
  const editsConfig = ofKind(acts, "write")
    .some(({ targets }) =>
      targets.some(({ path }) => /\.git\/config$|gitconfig$|\/git\/config$/.test(path.text))
    );
  const written = editsConfig ? ofKind(acts, "tool").flatMap(({ input }) => stringsIn(input)) : [];
  const addresses = written.flatMap((text) => text.replaceAll("\\n", " ").match(ADDRESS) ?? []);
  return [...byCommands, ...addresses.map((text) => ({ address: literal(text) }))];
}
