/** The tools that commit a built site to the branch that GitHub Pages serves. */
import type { Invocation } from "../../shell/types.ts";
import { programOf } from "../../shell/word.ts";
import { likeliest, ToolCall } from "../lib/tool_call.ts";
import type { Tool } from "./tool.ts";

/** GitHub Pages serves a branch of this name unless it is told otherwise. */
export const PAGES_BRANCH = "gh-pages";

const GHP_IMPORT: Tool = {
  programs: "ghp-import ghp_import",
  service: "GitHub Pages",
  pushes: true,
  valued: "-c --cname -m --message -r --remote -b --branch -x --prefix",
  mention: "-p|--push",
  ways: [{ when: (call) => call.mayBeOn("-p --push"), paths: likeliest }],
};

/** The branch that a command makes from the built site, for a later one to push. */
export function branchBuiltBy(invocation: Invocation): string | undefined {
  if (!GHP_IMPORT.programs.split(" ").includes(programOf(invocation.words[0]))) return undefined;
  return new ToolCall(invocation, GHP_IMPORT).values("-b --branch").at(-1)?.text ?? PAGES_BRANCH;
}

export const PAGES_TOOLS: readonly Tool[] = [
  GHP_IMPORT,
  {
    programs: "gh-pages",
    service: "GitHub Pages",
    pushes: true,
    valued:
      "-d --dist -s --src -b --branch -e --dest -m --message -g --tag -r --repo -p --depth -o --remote -u " +
      "--user -v --remove --git --cname --before-add",
    output: "-d --dist",
    mention: "-d|--dist",
    ways: [{
      when: (call) => call.values("-d --dist").length > 0 || call.mayBeOn("-d"),
      unless: "-n --no-push",
    }],
  },
  {
    programs: "angular-cli-ghpages ngh",
    service: "GitHub Pages",
    pushes: true,
    valued: "-d --dir -r --repo -m --message -b --branch -n --name -e --email -c --cname",
    output: "-d --dir",
    mention: "--dir",
    ways: [{ unless: "--dry-run --version -V" }],
  },
];
