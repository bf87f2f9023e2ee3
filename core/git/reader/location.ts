import { Refusal } from "../../lib/errors.ts";
import { optionsFor } from "./checkout.ts";
import type { ConfigEntry, Location, LocationInfo } from "./protocol.ts";
import type { GitRun, RunGit } from "./run_git.ts";

// `--show-toplevel` comes last because it fails where there is no working tree.
const PLACES = [
  "--path-format=absolute",
  "--git-dir",
  "--git-common-dir",
  "--show-prefix",
  "--show-toplevel",
];

function configEntries({ entries }: GitRun): ConfigEntry[] {
  return entries.map((entry) => {
    const [key] = entry.split("\n", 1);
    return [key, entry.slice(key.length + 1)];
  });
}

export async function inspectLocation(
  location: Location,
  git: RunGit,
): Promise<LocationInfo> {
  const at = optionsFor(location);
  const places = await git([...at, "rev-parse", ...PLACES]);
  if (places.complaint.includes("fatal: cannot change to")) return { exists: false, config: [] };
  const isRepository = !places.complaint.includes("fatal: not a git repository");
  const isBare = places.complaint.includes("must be run in a work tree");
  if (isRepository && !isBare) places.expect();

  const [listing, tip, ref] = await Promise.all([
    git([
      ...at,
      "config",
      "--null",
      "--get-regexp",
      "^(alias|remotes?|branch|push|url)\\.|^help\\.autocorrect$",
    ]),
    isRepository
      ? git([...at, "rev-list", "--max-count=1", "--ignore-missing", "--format=%s", "HEAD", "--"])
      : null,
    isRepository ? git([...at, "symbolic-ref", "--quiet", "HEAD"]) : null,
  ]);
  const config = configEntries(listing.expect(1));
  if (!tip || !ref) return { exists: true, config };

  const lines = places.text.split("\n").slice(0, -1);
  if (lines.length !== (isBare ? 3 : 4)) {
    throw new Refusal("git is older than 2.31, or the repository's path has a line break in it");
  }
  const [ownDir, commonDir, prefix, root] = lines;
  const [, head, subject] = /^commit (\w+)\n(.*)/.exec(tip.expect().text) ?? [];
  const branch = /^refs\/heads\/(.+)/.exec(ref.expect(1).text)?.[1];
  return {
    exists: true,
    repository: { root, gitDir: ownDir, commonDir, head, subject, branch },
    prefix: prefix.replace(/\/$/, ""),
    config,
  };
}
