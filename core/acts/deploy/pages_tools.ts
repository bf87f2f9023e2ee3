/** The tools that commit a built site to the branch that GitHub Pages serves. */
import { optionValue, splitArguments } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { programOf } from "../../shell/word.ts";
import { listOf } from "../lib/words.ts";
import { type DeployRow, TO_PAGES } from "./row.ts";

/** GitHub Pages serves a branch of this name unless it is told otherwise. */
export const PAGES_BRANCH = "gh-pages";

const GHP_IMPORT: DeployRow = {
  programs: "ghp-import ghp_import",
  ...TO_PAGES,
  valued: "-c --cname -m --message -r --remote -b --branch -x --prefix",
  when: "-p --push <unknown>",
  targets: "<operands>",
  matches: ["ghp-import -np output"],
  passes: ["ghp-import output"],
};

export const PAGES_TOOLS: readonly DeployRow[] = [GHP_IMPORT, {
  programs: "gh-pages",
  ...TO_PAGES,
  valued: `-s --src -b --branch -e --dest -m --message -g --tag -r --repo -p --depth -o --remote -u --user -v
    --remove --git --cname --before-add`,
  when: "-d --dist <unknown>",
  unless: "-n --no-push",
  targets: "-d --dist",
  matches: ["npx gh-pages -d dist"],
  passes: ["gh-pages -d dist --no-push"],
}, {
  programs: "angular-cli-ghpages ngh",
  ...TO_PAGES,
  valued: "-r --repo -m --message -b --branch -n --name -e --email -c --cname",
  unless: "--dry-run --version -V",
  targets: "-d --dir",
  mention: /--dir/,
  matches: ["ngh --dir dist"],
  passes: ["ngh --dry-run"],
}];

/** The branch that a command makes from the built site, for a later one to push. */
export function branchBuiltBy({ words }: Invocation): string | undefined {
  if (!listOf(GHP_IMPORT.programs).includes(programOf(words[0]))) return undefined;
  const args = splitArguments(words.slice(1), { ...GHP_IMPORT, anywhere: true });
  return optionValue(args, "-b", "--branch")?.text ?? PAGES_BRANCH;
}
