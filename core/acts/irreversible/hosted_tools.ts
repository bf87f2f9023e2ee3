/** The tools of git, forges, social networks and CMSs that do what cannot be taken back, by the words of their names. */
import type { ToolCall } from "../../clients/lib/event.ts";
import { isObject, parsedIfJson } from "../../lib/json.ts";
import { printable } from "../../lib/text.ts";
import { literal, pathFrom } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import { bare, listOf, singular, wordsIn } from "../lib/words.ts";
import { actionsIn, onlyLooks } from "../tools/medium.ts";

const FORGE = "github gitlab gitea forgejo codeberg bitbucket gh";
const SOCIAL =
  `twitter x tweet bluesky bsky atproto mastodon toot linkedin facebook instagram reddit tiktok youtube nostr
  farcaster pinterest tumblr social buffer typefully hackernews discourse`;
const CMS =
  `ghost wordpress wp cms contentful sanity strapi webflow medium devto hashnode substack drupal blog blogger
  storyblok wix squarespace directus beehiiv`;
const DELETING = "delete remove destroy";
const WRITING =
  "create add new write update edit set put patch post submit send reply comment upsert save open";
const LIVE = /^(publish(ed)?|public|live|future|scheduled)$/i;

/** The arguments at any usual depth, by their bare names. The outermost of a name counts. */
function argumentsIn(value: unknown, depth: number = 0): [string, string][] {
  const parsed = depth < 2 ? parsedIfJson(value) : value;
  if (depth > 3 || !(isObject(parsed) || Array.isArray(parsed))) return [];
  const entries = Object.entries(parsed).slice(0, 100);
  return [
    ...entries.flatMap(([, one]) => argumentsIn(one, depth + 1)),
    ...entries.flatMap(([key, one]): [string, string][] =>
      typeof one === "object" ? [] : [[bare(key), String(one)]]
    ),
  ];
}

class Use {
  /** Of the tool's name and of the action that it is given. */
  readonly words: string[];
  readonly #all: string[];
  readonly #arguments: Map<string, string>;

  constructor(readonly call: ToolCall, name: string) {
    this.words = [name, ...actionsIn(call.input)].flatMap(wordsIn).map(singular);
    this.#all = [...call.tool.toLowerCase().split(/[^a-z]+/), ...wordsIn(call.tool), ...this.words];
    this.#arguments = new Map(argumentsIn(call.input));
  }

  says = (words: string): boolean => listOf(words).some((word) => this.words.includes(word));
  isOf = (products: string): boolean => listOf(products).some((word) => this.#all.includes(word));
  value = (names: string): string | undefined =>
    listOf(names).map((name) => this.#arguments.get(name)).find(Boolean);
  isOn = (names: string): boolean => listOf(names).some((name) => this.value(name) === "true");

  /** Whether it acts on one of these itself, and not on a part, as `delete_repository_label` does. */
  actsOn(nouns: string): boolean {
    const others = listOf(`${DELETING} ${WRITING} ${FORGE} archive transfer manage a an the id`);
    const end = this.words.findIndex((word) => /^(for|in|by|from)$/.test(word));
    return listOf(nouns).includes(
      this.words.slice(0, end < 0 ? undefined : end).findLast((word) => !others.includes(word))!,
    );
  }

  get repository(): string | undefined {
    const name = this.value(
      "repositoryfullname repofullname repo repository reponame reposlug projectid projectpath",
    );
    const owner = this.value("owner org workspace");
    return name && owner && !name.includes("/") ? `${owner}/${name}` : name?.replaceAll(/%2f/gi, "/");
  }

  shown(places: Record<string, string>): string[] {
    return Object.entries(places).flatMap(([label, names]) => {
      const value = names ? this.value(names) : this.repository;
      return value ? `${label}: ${printable(value, 200)}` : [];
    });
  }
}

function pushBy(use: Use): Found | undefined {
  const [isLeased, deletes, mirrors] = ["forcewithlease", "delete", "mirror"].map(use.isOn);
  const ref = use.value("refspec branch branchname ref tag");
  if (
    !isLeased && !deletes && !mirrors && !use.isOn("force") && !use.says("force") && !/^[+:]/.test(ref ?? "")
  ) return;
  if (use.isOn("dryrun")) return;
  const path = use.value("repopath path cwd directory workingdirectory") ?? ".";
  const dir = pathFrom(literal(use.call.cwd ?? "."), literal(path));
  const option = mirrors ? "--mirror" : deletes ? "--delete" : isLeased ? "--force-with-lease" : "--force";
  const target = use.value("remotebranch");
  const refspec = target ? `${deletes ? "" : ref ?? "HEAD"}:${target}` : ref;
  const words = [
    "push",
    option,
    ...use.isOn("tags") ? ["--tags"] : [],
    use.value("remote") ?? "origin",
    refspec ?? [],
  ];
  const location = dir.text[0] === "/" ? { dir: dir.text } : undefined;
  return {
    kind: "rewrite",
    does: "force or delete refs on a remote",
    shown: use.shown({ Remote: "remote", Ref: "refspec branch branchname ref tag" }),
    push: { git: { dir, location, overrides: [], words: words.flat().map(literal) }, moves: [] },
  };
}

function rewriteBy(use: Use): Found | undefined {
  if (use.says("push") && use.isOf(`git ${FORGE}`) && !use.says("file")) return pushBy(use);
  const { repository } = use;
  const deletes = use.says(DELETING);
  if (
    !repository || !use.isOf(FORGE) || !use.actsOn("branch tag ref reference") ||
    !(deletes || use.isOn("force"))
  ) return;
  const name = use.value("ref branch branchname tag tagname name");
  const ref = use.says("tag") ? `refs/tags/${name}` : name?.replace(/^(?=(heads|tags)\/)/, "refs/");
  return {
    kind: "rewrite",
    does: `${deletes ? "delete" : "overwrite"} a branch or tag on a remote`,
    shown: use.shown({ Repository: "", Ref: "ref branch branchname tag tagname name" }),
    repository,
    refspec: name && `${deletes ? ":" : "+"}${ref}`,
  };
}

function administering(use: Use): string | undefined {
  const isForge = use.isOf(FORGE);
  const deletes = use.says(DELETING);
  if (use.actsOn(isForge ? "repo repository project" : "repo repository")) {
    if (deletes) return "delete a repository";
    if (use.says("transfer")) return "transfer a repository";
    if (use.says("archive") || use.isOn("archived")) return "archive a repository";
  }
  if (!isForge && !use.value("owner")) return;
  const changes = use.says("update edit set patch change make");
  if (
    changes && use.says("repo repository project") &&
    (use.says("visibility public private") || use.value("private visibility"))
  ) {
    return "change who can see a repository";
  }
  if (use.actsOn("secret") && (deletes || use.says(WRITING))) return "change or delete a secret";
  if (deletes && use.actsOn("issue gist") && !use.says("sub")) {
    return `delete ${use.says("gist") ? "a gist" : "an issue"}`;
  }
}

function postBy(use: Use): Found | undefined {
  const shown = use.shown({
    Title: "title",
    Text: "body text status content message comment caption commentary",
  });
  const post = (does: string, safer?: string): Found => ({ kind: "post", does, shown, safer });
  if (use.says(`${DELETING} unpublish`)) return;
  const writes = use.says(WRITING);
  const isLive = use.says("publish") || use.isOn("publish published ispublished") ||
    LIVE.test(use.value("status poststatus publishstatus state") ?? "");
  const isDraft = use.isOn("draft isdraft dryrun") ||
    /^draft$/i.test(use.value("status publishstatus") ?? "");
  if (
    writes &&
    (use.says("gist") || (use.isOf(FORGE) && use.says("snippet") && use.value("visibility") === "public"))
  ) {
    return post("share files in a gist or snippet, which anyone with its link can read");
  }
  const { repository } = use;
  if (repository && (use.isOf(FORGE) || repository.includes("/"))) {
    const isPending = use.says("pending") && !use.says("submit");
    const posts = writes && !isPending && use.says("issue comment review discussion note pull pr request") &&
      shown.length > 0;
    return posts ? { ...post("post on someone else's repository"), repository } as Found : undefined;
  }
  if (isDraft) return;
  if (use.isOf(CMS)) {
    const isContent = use.says("publish") ||
      (writes && !use.says("tag member user tier offer category media"));
    return isContent && isLive ? post("publish on a website", "save it as a draft") : undefined;
  }
  if (
    !use.isOf(SOCIAL) || (use.says("draft") && !isLive) ||
    use.says("dm direct message like unlike bookmark list")
  ) return;
  const isVerb = /^(post|tweet|toot|reply|comment|quote)$/.test(
    use.words.find((word) => !listOf(SOCIAL).includes(word)) ?? use.words.at(-1)!,
  );
  const posts = use.says("publish retweet repost reblog boost") || (isVerb && shown.length > 0) ||
    (use.says("create add send submit share schedule post upload") &&
      (shown.length > 0 || use.says("thread video")));
  return posts ? post("post on a social network", "put the text in a file for the owner to post") : undefined;
}

export function hostedTools(call: ToolCall): Found[] {
  const { name } = call.readings.at(-1)!;
  if (call.readings.every(({ server }) => server === undefined) || onlyLooks(name, call.input)) return [];
  const use = new Use(call, name);
  const does = administering(use);
  if (does) {
    const shown = use.shown({ Repository: "", Name: "secretname name", Issue: "issuenumber issueiid" });
    return [{ kind: "administer", does, shown }];
  }
  return [rewriteBy(use) ?? postBy(use) ?? []].flat();
}
