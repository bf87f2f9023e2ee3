/** Scripts are followed inside a configured site, which is all that the guard may read. */
import { isOutsideGrant, Refusal } from "../../../core/errors.ts";
import { isObject, type JsonObject } from "../../../core/json.ts";
import { dirname, resolve } from "../../../core/paths.ts";
import type { Word } from "../../../core/shell/word.ts";
import { quoted } from "../../../core/text.ts";
import type { Facts } from "../facts.ts";
import { realFolder, siteHolding } from "../site_lookup.ts";

/** Worth a question to git, in case an unfamiliar path is a link into a site. */
const SOUNDS_LIKE_PUBLISHING = /deploy|publish|release|ship|push/i;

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

/** The folders inside sites that `dir` may be. An unknown one may be any site. */
export async function siteFolders(dir: Word, scriptName: string, facts: Facts): Promise<string[]> {
  const sites = await facts.listedFolders();
  if (!dir.known) return [...sites];
  if (await siteHolding(dir.text, facts)) return [resolve(dir.text)];
  if (sites.length === 0 || !SOUNDS_LIKE_PUBLISHING.test(scriptName)) return [];
  const real = await realFolder(dir.text, facts);
  return await siteHolding(real, facts) ? [real] : [];
}

export async function readSiteScript(path: Word, facts: Facts): Promise<string | undefined> {
  // Of a path such as `$ROOT/scripts/deploy.sh`, the part after the last unknown one.
  const [, dir, name] = (path.known ? /^(.*)\/([^/]*)$/s : /^(.*[$*)}][^/]*)\/([^$*]*)$/s).exec(path.text) ??
    [];
  if (name === undefined) return undefined;
  for (const folder of await siteFolders({ ...path, text: dir || "/" }, name, facts)) {
    const text = await readInSite(`${folder}/${name}`, facts);
    if (text !== undefined) return text;
  }
}

/** The scripts of the nearest package.json, and its folder. */
export async function nearestPackage(
  dir: string,
  facts: Facts,
): Promise<{ dir: string; scripts: JsonObject } | undefined> {
  for (; dir !== "/" && await siteHolding(dir, facts); dir = dirname(dir)) {
    const text = await readInSite(`${dir}/package.json`, facts);
    if (text === undefined) continue;
    try {
      const { scripts } = JSON.parse(text);
      return { dir, scripts: isObject(scripts) ? scripts : {} };
    } catch {
      // A package manager cannot run anything from it either.
      return undefined;
    }
  }
}
