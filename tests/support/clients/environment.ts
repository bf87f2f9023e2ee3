import { dirname } from "node:path";
import { NPM_BIN, program } from "../needs.ts";

/** A PATH on which `claude`, `codex` and `gemini` are the pinned clients, and can find Node. */
export function clientPath(): string {
  return [...new Set([NPM_BIN, dirname(program("node").path), "/usr/bin", "/bin"])].join(":");
}

/** A whole environment for a client. Nothing in it is inherited, so no credential can be. */
export function clientEnv(home: string): Record<string, string> {
  return {
    HOME: home,
    PATH: clientPath(),
    USER: "tester",
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    TERM: "dumb",
  };
}
