/** Scripts are followed inside a configured site, which is all that the guard may read. */
import { isOutsideGrant, Refusal } from "../../lib/errors.ts";
import { isObject, type JsonObject } from "../../lib/json.ts";
import { dirname, resolve } from "../../lib/paths.ts";
import { literal, type Word } from "../../shell/word.ts";
import { quoted } from "../../lib/text.ts";
import type { Facts } from "../../../guards/publish/lib/facts.ts";
import { realFolder, siteHolding } from "../../../guards/publish/lib/sites.ts";

/** Any other name is worth a question to git, in case its folder is a link into a site. */
const ROUTINE =
  /^((test|build|lint|check|typecheck|format|fmt|dev|start|watch|clean|install|prepare)([:_. -].*)?|.*\.(?!sh$|bash$)\w+)$/;

export async function readInSite(path: string, facts: Facts): Promise<string | undefined> {
  const site = await siteHolding(path, facts);
  if (site === undefined) return undefined;
  try {
    return facts.readText(resolve(path));
  } catch (error) {
    if (!isOutsideGrant(error)) throw error;
    throw new Refusal(
      `it was built before ${quoted(site, Infinity)} became a site; rebuild with: ${facts.host.rebuild}`,
    );
  }
}

/** What a folder of a site holds; nothing if it is a file, or is outside. */
export async function listInSite(dir: string, facts: Facts): Promise<Deno.DirEntry[]> {
  return await siteHolding(dir, facts) && facts.isGranted(resolve(dir)) ? facts.list(resolve(dir)) : [];
}

/** The folders inside sites that `dir` may be. An unknown one may be any site. */
export async function siteFolders(dir: Word, scriptName: string, facts: Facts): Promise<string[]> {
  const sites = await facts.listedFolders();
  if (!dir.known) return [...sites];
  if (await siteHolding(dir.text, facts)) return [resolve(dir.text)];
  const isRoutine = ROUTINE.test(scriptName) && !/deploy|publish|release|ship|push/i.test(scriptName);
  if (sites.length === 0 || isRoutine || /\/(\.bin|\.?venv\/bin)$/.test(dir.text)) return [];
  const real = await realFolder(dir.text, facts);
  return await siteHolding(real, facts) ? [real] : [];
}

/** Whether a name starts and ends as a pattern with `*` does. */
export function mayMatch(name: string, pattern: string): boolean {
  const [first, last] = [pattern.indexOf("*"), pattern.lastIndexOf("*")];
  if (first < 0) return name === pattern;
  return name.startsWith(pattern.slice(0, first)) && name.endsWith(pattern.slice(last + 1));
}

/** Every script that `deploy*.sh` may be, each in a subshell of its own. */
async function readMatching(folder: string, pattern: string, facts: Facts): Promise<string | undefined> {
  const names = facts.list(folder).map(({ name }) => name).filter((name) => mayMatch(name, pattern));
  const texts = await Promise.all(names.map((name) => readInSite(`${folder}/${name}`, facts)));
  return texts.flatMap((text) => text === undefined ? [] : `( :\n${text}\n)`).join("\n") || undefined;
}

/** Reads the scripts that one command reaches. */
export class SiteScripts {
  /** Where those so far were, since `$SCRIPT_DIR/lib.sh` is most likely beside one. */
  readonly #folders = new Set<string>();

  constructor(private readonly facts: Facts) {}

  async read(path: Word): Promise<string | undefined> {
    const [, globbed, pattern] = path.known ? [] : /^([^$*`]*)\/([^$/`*]*\*[^$/`]*)$/s.exec(path.text) ?? [];
    if (pattern !== undefined) {
      const [folder] = await siteFolders(literal(globbed || "/"), pattern, this.facts);
      return folder && await readMatching(folder, pattern, this.facts);
    }
    // Of a path such as `$ROOT/scripts/deploy.sh`, the part after the last unknown one.
    const parts = path.text.split("/");
    const cut = parts.slice(0, -1).findLastIndex((part) => path.known || /[$*)}]/.test(part)) + 1;
    const [dir, name] = [parts.slice(0, cut).join("/"), parts.slice(cut).join("/")];
    if (cut === 0 || (!path.known && /[$*]/.test(name))) return undefined;
    const folders = await siteFolders({ ...path, text: dir || "/" }, name, this.facts);
    for (const folder of [...path.known ? [] : [...this.#folders].reverse(), ...folders]) {
      const text = await readInSite(`${folder}/${name}`, this.facts);
      if (text === undefined) continue;
      this.#folders.add(dirname(resolve(folder, name)));
      return text;
    }
  }
}

export interface Package {
  readonly dir: string;
  readonly name?: unknown;
  readonly scripts: JsonObject;
}

export async function packageIn(dir: string, facts: Facts): Promise<Package | undefined> {
  const text = await readInSite(`${dir}/package.json`, facts);
  if (text === undefined) return undefined;
  try {
    const { name, scripts } = JSON.parse(text);
    return { dir, name, scripts: isObject(scripts) ? scripts : {} };
  } catch {
    // A package manager cannot run anything from it either.
    return { dir, scripts: {} };
  }
}

/** The packages that hold a folder, the nearest first. */
export async function packagesAbove(dir: string, facts: Facts): Promise<Package[]> {
  const found: Package[] = [];
  for (; dir !== "/" && await siteHolding(dir, facts); dir = dirname(dir)) {
    const one = await packageIn(dir, facts);
    if (one) found.push(one);
  }
  return found;
}
