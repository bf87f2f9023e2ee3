/** What a checkout shows of its posts, and of the branches and commands that publish it. */
import { shellCall } from "../../core/acts/read.ts";
import { load } from "../../core/deps/js_yaml.ts";
import { parse } from "../../core/deps/jsonc_parser.ts";
import { directGitRunner } from "../../core/git/direct.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, stringsIn } from "../../core/lib/json.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { decideCall } from "../../guards/publish/decision/mod.ts";
import type { FileFacts } from "../../guards/publish/lib/facts.ts";
import type { Site } from "../../guards/publish/config/read.ts";
import { unsandboxedFacts } from "../../guards/publish/library.ts";

const DEPLOYS = /deploy|publish|pages|netlify|vercel|wrangler|firebase|rsync|s3 sync/i;
const DEPLOY_NAME = /(^|[^a-z])(deploy|publish|ship|release|upload)($|[^a-z])/i;
const REHEARSAL = /preview|staging|dry|test|check|^(pre|post)/i;
/** Branches that hosts serve by name. */
const SERVED = ["gh-pages", "pages"];
/** Stands for any branch. */
const EVERY = "*";

/** Host configs, and how each names a branch that it deploys. */
const HOST_CONFIGS: Record<string, RegExp> = {
  ".gitlab-ci.yml": /CI_COMMIT_(?:BRANCH|REF_NAME)\s*==\s*["']([^"']+)/g,
  "render.yaml": /^\s*(?:- )?branch:\s*["']?([^\s"']+)/gm,
  ".do/app.yaml": /^\s*(?:- )?branch:\s*["']?([^\s"']+)/gm,
  "netlify.toml": /^\[context\.(?!production|deploy-preview|branch-deploy|dev\b)"?([\w/-]+)/gm,
  "mkdocs.yml": /^remote_branch:\s*["']?([^\s"']+)/gm,
};

const INTERPRETERS: Record<string, string> = {
  py: "python3",
  js: "node",
  mjs: "node",
  cjs: "node",
  rb: "ruby",
  pl: "perl",
  php: "php",
  sh: "sh",
};

/** Files of named tasks: the command that runs one, and the names in the file. */
const TASK_FILES: Record<string, [runner: string, names: (text: string) => string[]]> = {
  "package.json": ["npm run", (text) => Object.keys(fieldsOf(parse(text)?.scripts))],
  "deno.json": ["deno task", (text) => Object.keys(fieldsOf(parse(text)?.tasks))],
  Makefile: ["make", (text) => captured(text, /^([\w-]+)\s*:(?!=)/gm)],
  justfile: ["just", (text) => captured(text, /^@?([\w-]+)[^:\n]*:(?!=)/gm)],
  Rakefile: ["rake", (text) => captured(text, /^task[ (]+[:"']?(\w+)/gm)],
};

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name]) => name);
}

function workflowBranches(text: string): string[] {
  let triggers: unknown;
  try {
    triggers = fieldsOf(load(text)).on;
  } catch {
    return [EVERY];
  }
  if ([triggers].flat().includes("push")) return [EVERY];
  if (!("push" in fieldsOf(triggers))) return [];
  const { branches, tags } = fieldsOf(fieldsOf(triggers).push);
  return branches === undefined && tags === undefined ? [EVERY] : stringsIn(branches);
}

async function remoteBranches(
  site: string,
  host: Pick<Host, "env" | "executables">,
): Promise<[string, string][]> {
  const format = "--format=%(refname:lstrip=3) %(symref:lstrip=3)";
  const { text } = await directGitRunner(host)(["-C", site, "for-each-ref", format, "refs/remotes"]);
  const refs = new Map(text.split("\n").map((line) => line.split(" ") as [string, string]));
  const standard = refs.get("HEAD") || ["main", "master"].find((name) => refs.has(name));
  return [
    ...standard ? [[standard, "the remote's default branch"] as [string, string]] : [],
    ...SERVED.filter((name) => refs.has(name)).map((name): [string, string] => [name, "a branch for Pages"]),
  ];
}

/** Each branch that seems to go live, with what shows it. Empty if no list of names would cover them all. */
export async function likelyLiveBranches(site: string, host: Host): Promise<Map<string, string>> {
  const facts = unsandboxedFacts(host);
  const found = await remoteBranches(site, host);
  const note = (file: string, read: (text: string) => string[]): void => {
    const branches = read(facts.readText(`${site}/${file}`) ?? "");
    found.push(...branches.map((name): [string, string] => [name, file]));
  };
  for (const folder of [".github/workflows", ".forgejo/workflows", ".gitea/workflows"]) {
    for (const { name } of facts.list(`${site}/${folder}`).filter(({ name }) => /\.ya?ml$/.test(name))) {
      note(`${folder}/${name}`, (text) => DEPLOYS.test(name + text) ? workflowBranches(text) : []);
    }
  }
  for (const [file, pattern] of Object.entries(HOST_CONFIGS)) note(file, (text) => captured(text, pattern));
  if (found.some(([name]) => /[*?[!+$]/.test(name))) return new Map();
  return new Map(found.filter(([name], at) => found.findIndex(([first]) => first === name) === at));
}

/** The command that runs a script, by its path in the site. */
function commandFor(path: string, site: string, facts: FileFacts): string | undefined {
  const file = `${site}/${path}`;
  if (facts.readText(file)?.startsWith("#!") && Deno.statSync(file).mode! & 0o100) return shellWord(path);
  const interpreter = INTERPRETERS[path.replace(/.*[./]/, "")];
  return interpreter && `${interpreter} ${shellWord(path.replace(/^\.\//, ""))}`;
}

function scriptCommands(site: string, facts: FileFacts): string[] {
  const isDeploy = (name: string): boolean => DEPLOY_NAME.test(name) && !REHEARSAL.test(name);
  const tasks = Object.entries(TASK_FILES).flatMap(([file, [runner, names]]) =>
    names(facts.readText(`${site}/${file}`) ?? "").filter(isDeploy).map((name) =>
      `${runner} ${shellWord(name)}`
    )
  );
  const files = [".", "scripts", "script", "bin", "tools"].flatMap((folder) =>
    facts.list(`${site}/${folder}`).filter(({ name, isFile }) => isFile && isDeploy(name))
      .flatMap(({ name }) => commandFor(`${folder}/${name}`, site, facts) ?? [])
  );
  return [...new Set([...tasks, ...files.sort()])];
}

/** The site's scripts that are named like a deploy, and that the publish guard would let run. `host` has the site's config. */
export async function unseenDeploys(site: string, host: Host): Promise<string[]> {
  const facts = unsandboxedFacts(host);
  const unseen: string[] = [];
  for (const command of scriptCommands(site, facts)) {
    // A call that the guard fails on is blocked.
    const verdict = await decideCall(shellCall(command, site), facts).catch(() => undefined);
    if (verdict?.action === "allow") unseen.push(command);
  }
  return unseen;
}

/** Whether the guard finds no post, and the config says nothing of where they are. */
export async function seemsToHaveNoPosts({ path, rules }: Site, host: Host): Promise<boolean> {
  if (rules.hasPosts !== undefined || rules.roots?.length) return false;
  const facts = unsandboxedFacts(host);
  const { repository: repo, prefix: below } = await facts.inspect({ dir: path });
  if (repo?.head === undefined) return false;
  const request = { repo, commit: repo.head, rules: { ...rules, below }, readsAll: true, now: facts.now() };
  // Doctor reports a site that cannot be read.
  return (await facts.dates(request).catch(() => undefined))?.scanned === 0;
}
