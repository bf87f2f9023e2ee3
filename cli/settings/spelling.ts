/** An owner who shares settings between machines writes `"$HOME"` in place of the home's path. That stays. */
import { dirname } from "../../core/lib/paths.ts";
import { shellWord } from "../../core/lib/quote.ts";
import type { Entry } from "./entries.ts";
import { executableWord, type Wired } from "./find.ts";

/** Whether a shell would expand it to that path. `'$HOME'` and `"~"` stay as they are, and a bare `$HOME` is split. */
function startsAtHome(word: string, path: string): boolean {
  return /^(~\/|"\$(HOME|\{HOME\})["/])/.test(word) ||
    (/^\$(HOME|\{HOME\})\//.test(word) && !/[\s*?[]/.test(path));
}

/** The entry with its program's path spelled as the file has it, or else as it has another program's. */
export function respelled(entry: Entry, wired: readonly Wired[]): Entry {
  const { name } = entry.program;
  const model = wired.find(({ program, event }) => program === entry.program && event === entry.event) ??
    wired[0];
  if (model === undefined) return entry;
  const word = executableWord(model.handler.command);
  const at = word.lastIndexOf(model.program.name);
  if (at < 0 || !startsAtHome(word, model.path)) return entry;
  const ours = shellWord(`${dirname(model.path)}/${name}`);
  const theirs = word.slice(0, at) + name + word.slice(at + model.program.name.length);
  const hooks = entry.group.hooks.map((handler) => {
    const command = String(handler.command);
    return executableWord(command) === ours
      ? { ...handler, command: command.replace(ours, () => theirs) }
      : handler;
  });
  return { ...entry, group: { ...entry.group, hooks } };
}
