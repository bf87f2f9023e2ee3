/** What is set up, but cannot work in one of the clients. No fix exists, so these are not problems. */
import { CLIENTS } from "../../core/clients/mod.ts";
import type { Guarded } from "./guarded.ts";

export interface Gap {
  readonly part: Guarded["part"];
  readonly client: string;
  readonly detail: string;
}

export function gapsIn(guarded: readonly Guarded[]): Gap[] {
  const publishing = guarded.find(({ part }) => part === "publishing")?.clients ?? [];
  return CLIENTS.filter(({ name, skipsGitHooks }) => skipsGitHooks && publishing.includes(name)).map((
    { name, title },
  ) => ({
    part: "publishing",
    client: name,
    detail: `${title} runs no git hooks, so a push inside a program gets through.`,
  }));
}
