/** What a yes covers: the destination, the commit, and the files on disk that would go live with it. */
import type { Repository } from "../../../core/git/reader/protocol.ts";
import { sha256 } from "../../../core/lib/digest.ts";
import type { Facts } from "../lib/facts.ts";
import type { RefUpdate } from "../lib/ledger.ts";
import type { Deployment, Plan } from "../lib/publish.ts";

/** Where generators build a site. Git ignores these, and most deploy tools find theirs in a config. */
const OUTPUT_FOLDERS = (
  "dist build public site _site _build out output www html htdocs book .output .open-next .vercel/output " +
  ".svelte-kit/cloudflare"
).split(" ");

export interface Files {
  /** A hash of the checkout's uncommitted files and its output folders. */
  readonly checkout: string;
  /** The file or folder that the command names, and its hash. */
  readonly upload?: { readonly path: string; readonly hash: string };
}

export interface Terms {
  readonly gitCommonDir: string;
  readonly commit?: string;
  readonly action?: string;
  readonly destination: string;
  /** Set unless only what is committed goes live. */
  readonly files?: Files;
  /** Set for a push that does more than add HEAD's commit to one ref. */
  readonly updates?: readonly RefUpdate[];
}

export async function filesOf(
  { root, gitDir }: Repository,
  path: string | undefined,
  facts: Pick<Facts, "ask">,
): Promise<Files> {
  const [checkout, hash] = await Promise.all([
    facts.ask("fingerprint", { gitDir, path: root!, withIgnored: OUTPUT_FOLDERS }),
    // The whole checkout has caches and logs in it, which never stay the same.
    path === undefined || path === root ? undefined : facts.ask("fingerprint", { gitDir, path }),
  ]);
  return { checkout, upload: hash === undefined ? undefined : { path: path!, hash } };
}

export async function termsOf(
  { repo, action }: Deployment,
  { destination, datesFrom, uploads, updates }: Plan,
  facts: Pick<Facts, "ask">,
): Promise<Terms> {
  return {
    gitCommonDir: repo.commonDir,
    commit: action ? undefined : repo.head,
    action: action?.name,
    destination: destination.map(({ noun, name }) => [noun, name].filter(Boolean).join(" ")).join(", "),
    files: datesFrom === "disk" ? await filesOf(action?.content?.repo ?? repo, uploads, facts) : undefined,
    updates,
  };
}

/** With the time of the site's last publish, this is the digest of a question. */
export function digestOf(terms: Terms, after?: string): string {
  const { gitCommonDir, commit, action, destination, files, updates } = terms;
  const more = files || updates ? [files, updates] : [];
  return sha256(JSON.stringify([gitCommonDir, commit, action, destination, after, ...more]));
}

/** What a command calls these terms by. */
export const idOf = (terms: Terms): string => digestOf(terms).slice(0, 16);
