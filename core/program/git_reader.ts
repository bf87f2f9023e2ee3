import { CONFIG_VARIABLES } from "../git/reader/run_git.ts";
import type { Program } from "./declaration.ts";

export const gitReader: Program = {
  name: "git-reader",
  summary: "Answers read-only questions about repositories, so that no other program needs to run git.",
  entry: "guards/git_reader/main.ts",
  workload: "site",
  onFailure: "block",
  tools: ["git"],

  isConfigured: () => false,
  grants: () => ({ env: CONFIG_VARIABLES }),
};
