import type { Found, GitCall } from "./act.ts";
import type { Loss } from "./losses.ts";

const DOES: Readonly<Record<Loss["of"], string>> = {
  files: "delete files",
  contents: "overwrite files",
  edits: "discard uncommitted edits",
  submodules: "discard work in a submodule",
  untracked: "delete untracked files",
  stash: "drop a stash",
  records: "erase the last copy of commits",
  commits: "drop commits",
};

export const discarding = (loss: Loss, git?: GitCall): Found & { kind: "discard" } => (
  { kind: "discard", does: DOES[loss.of], shown: [], loss, ...git && { git, folder: git.dir } }
);
