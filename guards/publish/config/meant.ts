/** An entry of `publish_commands` with a slip in its script's name would never match, and so would gate nothing. */
import { commandStart } from "../../../core/acts/deploy/listed.ts";
import { nameMeant, pathMeant } from "../../../core/config/slips.ts";
import { exists } from "../../../core/lib/files.ts";
import { expandHome, isInside, resolve } from "../../../core/lib/paths.ts";
import { shellWord } from "../../../core/lib/quote.ts";
import { tryRead } from "../../../core/lib/real_paths.ts";
import { literalWords } from "../../../core/shell/word.ts";

const SCRIPT = /^[\w./~-]+\.(sh|py|rb|pl|php|[cm]?[jt]s)$/;

/** Two letters apart, as `content:push` and `content:pull` are, is another script. */
const SLIPS = 1;

const KEY = /(?<=")[\w:.-]+(?="\s*:)/g;
const TARGET = /(?<=^@?(?:[\w.-]+ ){0,9})\w[\w.-]*(?=[^:\n]{0,200}:(?!=))/gm;

/** What stands before a task's name, where a file defines one, and those files. */
const RUNNERS: readonly (readonly [runner: RegExp, defined: RegExp, ...files: string[]])[] = [
  [/^(npm|pnpm|yarn|bun)( run(-script)?)?$/, KEY, "package.json"],
  [/^deno task$/, KEY, "deno.json", "deno.jsonc", "package.json"],
  [/^make$/, TARGET, "Makefile", "makefile", "GNUmakefile"],
  [/^just$/, TARGET, "justfile", "Justfile"],
  [/^task$/, /(?<=^ {1,4}["']?)\w[\w:.-]*(?=["']?:(\s|$))/gm, "Taskfile.yml", "Taskfile.yaml"],
  [/^(bundle exec )?rake$/, /(?<=task[ (][:"']?)\w([\w:-]*\w)?/g, "Rakefile"],
];

const wordsOf = (entry: string): string[] => literalWords(commandStart(entry)).map(({ text }) => text);

/** The script that an entry runs, if the site has no such file. */
export function missingScript(entry: string, site: string, home: string): string | undefined {
  const script = wordsOf(entry).slice(0, 3).find((word, at) =>
    SCRIPT.test(word) || (at === 0 && /^[^*]*\/[^*]*$/.test(word))
  );
  return script && tryRead(() => !exists(resolve(site, expandHome(script, home)))) ? script : undefined;
}

function scriptMeant(script: string, site: string, home: string): string | undefined {
  const path = tryRead(() => pathMeant(expandHome(script, home), site, SLIPS));
  return path && isInside(path, site) ? `.${path.slice(site.length)}` : path;
}

function taskMeant(
  task: string,
  defined: RegExp,
  files: readonly string[],
  site: string,
): string | undefined {
  const text = files.map((file) => tryRead(() => Deno.readTextFileSync(`${site}/${file}`)) ?? "").join("\n");
  const names: string[] = text.match(defined) ?? [];
  return task.includes("*") || names.includes(task) ? undefined : nameMeant(task, names, SLIPS);
}

/** The entry with the script or task that the site has, if it names one that the site has not. */
export function commandMeant(entry: string, site: string, home: string): string | undefined {
  const [words, script] = [wordsOf(entry), missingScript(entry, site, home)];
  const replaced = (at: number, meant?: string): string | undefined =>
    meant && words.with(at, meant).map(shellWord).join(" ");
  if (script) return replaced(words.indexOf(script), scriptMeant(script, site, home));
  for (let at = Math.min(words.length - 1, 3); at > 0; at--) {
    const [, defined, ...files] = RUNNERS.find(([start]) => start.test(words.slice(0, at).join(" "))) ?? [];
    if (defined) return replaced(at, taskMeant(words[at], defined, files, site));
  }
}
