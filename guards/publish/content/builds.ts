/** What the commands round a publish tell a generator to build, beyond what its config does. */
import type { Run } from "../../../core/acts/lib/act.ts";
import { programOf } from "../../../core/shell/word.ts";
import { GENERATORS } from "./generators/table.ts";
import type { Built } from "./lib/generator.ts";

export interface BuildFlags {
  readonly drafts: Built;
  readonly future: Built;
}

function lineOf({ words: [program, ...args], env }: Run): string {
  const variables = Object.entries(env).map(([name, { text }]) => `${name}=${text}`);
  return `${[programOf(program), ...args.map(({ text }) => text)].join(" ")} \n ${variables.join(" ")} `;
}

/** By generator. A flag is sure only if every build has it, and the publish uploads what they make. */
export function buildFlags(runs: readonly Run[], isUploaded: boolean): Map<string, BuildFlags> {
  const lines = runs.filter(({ words }) => words.length > 0).map(lineOf);
  return new Map(GENERATORS.flatMap(({ name, build }) => {
    const builds = lines.filter((line) => build?.command.test(line));
    const given = (flag?: RegExp): Built => {
      const count = builds.filter((line) => flag?.test(line)).length;
      return count === 0 ? "no" : isUploaded && count === builds.length ? "yes" : "maybe";
    };
    const flags = { drafts: given(build?.drafts), future: given(build?.future) };
    return flags.drafts === "no" && flags.future === "no" ? [] : [[name, flags]];
  }));
}
