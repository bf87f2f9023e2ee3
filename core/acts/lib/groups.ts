import type { ActKind } from "./act.ts";

/** The acts that cannot be taken back, by the names that the owner knows them by. */
export const GROUPS = {
  work: { kind: "discard", about: "discarding work that exists nowhere else" },
  history: { kind: "rewrite", about: "forcing or deleting shared branches and tags" },
  repositories: { kind: "administer", about: "deleting or exposing a repository, or changing its secrets" },
  releases: { kind: "release", about: "publishing or withdrawing a package, image or release" },
  cloud: { kind: "destroy", about: "destroying infrastructure, or applying changes unattended" },
  databases: { kind: "erase", about: "dropping or emptying databases and volumes" },
  public: { kind: "post", about: "posting in public, or on other people's repositories" },
  money: { kind: "pay", about: "live payments, refunds and purchases" },
} as const satisfies Record<string, { kind: ActKind; about: string }>;

export type Group = keyof typeof GROUPS;
export const GROUP_NAMES = Object.keys(GROUPS) as Group[];
