/** A first reading, which knows the deploy tools and task runners only by name, and so loads none of their code. */
import { readShell } from "../../../core/shell/read.ts";
import type { Effects, Invocation } from "../../../core/shell/types.ts";
import { programOf } from "../../../core/shell/word.ts";
import { QUIET_GIT } from "../../../core/acts/git/verbs.ts";
import type { Facts } from "../lib/facts.ts";
import { hasUnknownProgram, toolNameOf } from "../lib/invocation.ts";
import { KNOWN_PROGRAMS } from "./known_programs.ts";
import { GateObserver, startingVariables } from "./observer.ts";
import { packageScriptLaunches } from "../../../core/scripts/package_scripts.ts";
import { trailingCommand } from "../../../core/acts/trailing.ts";

/** Ends the reading, since a full one is needed. */
class Noticed extends Error {}

/** A listed command holds its entry's last word, unless that comes from a variable. */
function mayBeListed({ words, cwd }: Invocation, entries: readonly string[]): boolean {
  if (entries.length === 0) return false;
  const text = [cwd, ...words].map(({ text }) => text).join(" ").toLowerCase();
  return words.some(({ known, text }) => !known && /[$`]/.test(text)) ||
    entries.some((entry) => text.includes(entry.toLowerCase().match(/\w([\w.-]*\w)?/g)?.at(-1) ?? ""));
}

class QuickCheck extends GateObserver {
  override unreadable(): never {
    throw new Noticed();
  }

  protected async follow(invocation: Invocation): Promise<Effects> {
    const [program, first, , third] = invocation.words;
    if (mayBeListed(invocation, await this.facts.listedCommands())) throw new Noticed();
    const verb = first?.text === "-C" ? third : first;
    if (programOf(program) === "git" && QUIET_GIT.has(verb?.text)) return {};
    if (KNOWN_PROGRAMS.has(toolNameOf(program)) || hasUnknownProgram(invocation)) throw new Noticed();
    const trailing = trailingCommand(invocation, (words, start) => {
      if (KNOWN_PROGRAMS.has(toolNameOf(words[start]))) throw new Noticed();
      return true;
    });
    return { launches: [...await packageScriptLaunches(invocation, this.facts), ...trailing] };
  }
}

/** False only if a full reading would find nothing. */
export async function mayMatter(command: string, cwd: string, facts: Facts): Promise<boolean> {
  try {
    const readings = await readShell(
      command,
      { cwd, env: startingVariables(facts.host) },
      () => new QuickCheck(facts),
    );
    return readings.some(({ isEmpty }) => !isEmpty);
  } catch (error) {
    if (error instanceof Noticed) return true;
    throw error;
  }
}
