/** A forge's releases, and the tools that make a whole release. */
import { LOOPBACK } from "../remote.ts";
import type { ReleaseRow } from "./row.ts";

const RELEASE = { does: "publish a release" };
const FOR_NPM = { ...RELEASE, manifest: "package.json", spares: { "--registry": LOOPBACK } } as const;

export const RELEASE_TOOLS: readonly ReleaseRow[] = [{
  programs: "gh glab",
  valued: `-R --repo -t --title -n --notes -N -F --notes-file --target -r --ref --notes-start-tag
    --discussion-category --name -m --milestone -T --tag-message`,
  shows: { Release: "<1>", Repository: "-R --repo $GH_REPO" },
  forms: [
    {
      verbs: "release create|new",
      unless: "-d --draft",
      ...RELEASE,
      safer: "leave it as a draft for the owner",
    },
    { verbs: "release edit", when: { "--draft": /^(false|f|0)$/i }, ...RELEASE },
    { verbs: "release delete|delete-asset", does: "delete a release or its files" },
    { verbs: "release upload", when: "--clobber", does: "replace a release's files" },
  ],
  matches: [
    "glab release create v1",
    "gh release edit v1 --draft=false",
    "gh release delete v1",
    "gh release upload v1 app.zip --clobber",
  ],
  passes: ["gh release create v1 -d", "gh release edit v1 --notes Fixes", "gh release list"],
}, {
  programs: "goreleaser",
  valued: "-f --config --skip",
  unless: ["--snapshot --skip-publish --draft --prepare --version -v", { "--skip": /\bpublish\b/ }],
  ...RELEASE,
  safer: "try it with --snapshot",
  forms: [{ verbs: "release|r|publish|continue" }, { unless: "<1>" }],
  matches: ["goreleaser release --clean", "goreleaser --clean"],
  passes: ["goreleaser check", "goreleaser release --skip=publish,sign", "brew install goreleaser"],
}, {
  programs: "changeset changesets lerna rush nx melos jreleaser release-plz",
  valued: "--registry",
  ...FOR_NPM,
  manifest: undefined,
  shows: { Registry: "--registry" },
  forms: [{ verbs: "publish|full-release" }, {
    verbs: "release",
    except: "release version|changelog|plan|plan:check",
    unless: "-d --skip-publish",
  }],
  matches: ["npx @changesets/cli publish", "lerna publish from-git", "nx release"],
  passes: ["lerna run build", "changeset version", "nx release --dry-run"],
}, {
  programs: "semantic-release",
  unless: "-d --noop -v --version --print --print-tag --no-push",
  valued: "-b --branches -e --extends -p --plugins -r --repository-url -c --config",
  ...RELEASE,
  forms: [{ verbs: "publish|version" }, { unless: "<1>" }],
  matches: ["semantic-release publish", "npx semantic-release --no-ci"],
  passes: ["npx semantic-release -d", "semantic-release changelog"],
}, {
  programs: "release-it np",
  unless: "-d --preview -v --version --release-version --changelog",
  ...FOR_NPM,
  shows: { Version: "<1>" },
  matches: ["npx release-it minor --ci", "np patch"],
  passes: ["np --preview", "yarn add -D release-it"],
}, {
  programs: "rake",
  verbs: "release",
  unless: "-n -T -D",
  ...RELEASE,
  matches: ["bundle exec rake release"],
  passes: ["rake build"],
}];
