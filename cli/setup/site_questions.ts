/** At a terminal, setup proposes a site's live branches and publish commands, and asks about its posts. */
import { type Host, locate } from "../../core/lib/host.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { loadPublishConfig } from "../../guards/publish/config/read.ts";
import { SITES_FILE } from "../../guards/publish/config/places.ts";
import { sitesIn } from "../../guards/publish/lib/sites.ts";
import type { Dialogue } from "../lib/dialogue.ts";
import { withTilde } from "../lib/terminal.ts";
import { type Change, draftOf, withDraft } from "../settings/document.ts";
import { spellingsOf } from "./folders.ts";
import { withoutPosts, withSiteLists } from "./site_edits.ts";
import { likelyLiveBranches, seemsToHaveNoPosts, unseenDeploys } from "./site_findings.ts";

async function askForBranches(site: string, host: Host, { say, confirm }: Dialogue): Promise<string[]> {
  const found = await likelyLiveBranches(site, host);
  if (found.size === 0) return [];
  say(`\nIn ${withTilde(site, host.home)}, these branches seem to go live:`);
  for (const [name, source] of found) say(`  ${printable(name)} (${printable(source)})`);
  // A yes guards less, so Enter does not give one.
  return await confirm("Let an agent push to every other branch without asking?", false)
    ? [...found.keys()]
    : [];
}

async function askForCommands(site: string, host: Host, { confirm }: Dialogue): Promise<string[]> {
  const agreed: string[] = [];
  for (const command of await unseenDeploys(site, host)) {
    const question = `The publish guard sees no publish in ${quoted(command)}. Does it put the site live?`;
    if (await confirm(question, true)) agreed.push(command);
  }
  return agreed;
}

/** The edits, with what the owner agrees to for the sites in these folders. */
export async function withProposals(
  edits: readonly Change[],
  folders: readonly string[],
  host: Host,
  dialogue: Dialogue,
): Promise<Change[]> {
  if (folders.length === 0) return [...edits];
  const path = locate(SITES_FILE, host);
  let { document, text } = draftOf(edits, path);
  for (const folder of new Set(folders)) {
    const drafted = { ...host, drafts: new Map([[path, text]]), ignoresPauses: true };
    const site = sitesIn(loadPublishConfig(drafted)).find(({ path }) => spellingsOf(folder, [path], host)[0]);
    if (site === undefined) continue;
    text = withSiteLists(text, [folder], {
      "live-branch": site.liveBranches ? [] : await askForBranches(site.path, drafted, dialogue),
      "publish-command": await askForCommands(site.path, drafted, dialogue),
    }, host);
    // Posts that come later are checked either way. A no leaves doctor's to-do, which says how to name their folder.
    const question = `No dated posts were found in ${withTilde(site.path, host.home)}. Is that right?`;
    if (await seemsToHaveNoPosts(site, drafted) && await dialogue.confirm(question, true)) {
      text = withoutPosts(text, folder, host);
    }
  }
  return withDraft(edits, { document, text });
}
