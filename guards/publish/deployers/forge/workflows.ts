/** Whether a workflow shows that it does not deploy. In any doubt it does. */
import { basename } from "../../../../core/lib/paths.ts";
import type { FileFacts } from "../../lib/facts.ts";

const CHECK =
  /^(tests?|testing|lint(er|ing)?|checks?|typecheck|format|spell(check|ing)?|links?|codeql|audit|coverage|stale|labell?er|e2e|unit|lighthouse)$/;
/** Words that may stand beside one of those, and show nothing alone. */
const NEUTRAL = /^(and|run|ci|pr|code|type|markdown|broken|integration|security|analysis|checker|\d+)$/;

const DEPLOYS =
  /deploy|publish|release|-pages|\bpages:|git\b.*\bpush|(auto-?commit|push)-action|merge\b|dispatches|workflow run|vercel|netlify|wrangler|cloudflare|firebase|surge|fly(ctl|\.io)|heroku|railway|rsync|\bs(cp|sh|ftp)\b|\bs3\b|gsutil|gcloud|azure|hook|^\s*environment:|uses:.*\.github\/workflows\//im;
const HAS_CREDENTIALS = /\bsecrets\b|\bwrite(-all)?\b|self-hosted/;

const QUIET_ACTION =
  /^(actions\/(checkout|cache|setup-\w+|(up|down)load-artifact)|[\w-]+\/(setup-\w+|action-setup|actions-hugo))@/;
const QUIET_COMMAND =
  /^((npm|pnpm|yarn|bun|deno|make|cargo|go|bundle|pip)( run| task)? (ci|install|test|build|lint|check|typecheck|format|fmt|vet|audit)|(npx |bundle exec )?(eslint|prettier|tsc|vitest|jest|playwright|markdownlint(-cli2?)?|htmlproofer|pytest|ruff|echo|(jekyll|astro|mkdocs|zola) (build|check))|hugo(?= -|$))([ :][^;|&`$]*)?$/;

function isNamedAsCheck(name: string): boolean {
  const words = basename(name).toLowerCase().replace(/\.ya?ml$/, "").split(/[\s_:&.-]+/);
  return words.some((word) => CHECK.test(word)) &&
    words.every((word) => CHECK.test(word) || NEUTRAL.test(word));
}

const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/, "$2");

/** The lines of each value of a key. Reading them by indentation spares a YAML parser; an odd form clears nothing. */
function valuesOf(key: string, lines: readonly string[]): string[] {
  const pattern = new RegExp(`\\b${key}["']?\\s*:(.*)`);
  return lines.flatMap((line, index) => {
    const match = pattern.exec(line);
    if (!match) return [];
    const end = lines.findIndex((next, at) => at > index && next.search(/\S/) <= match.index);
    return [match[1].replace(/^\s*[|>][+-]?$/, ""), ...lines.slice(index + 1, end < 0 ? undefined : end)];
  }).map(unquoted).filter(Boolean);
}

function hasOnlyChecks(lines: readonly string[]): boolean {
  const [actions, commands] = [valuesOf("uses", lines), valuesOf("run", lines)];
  return commands.length > 0 && !lines.some((line) => HAS_CREDENTIALS.test(line)) &&
    actions.every((action) => QUIET_ACTION.test(action)) &&
    commands.flatMap((line) => line.split("&&")).every((command) => QUIET_COMMAND.test(command.trim()));
}

const MAX_LINE = 2000;

/** The lines of each workflow in a checkout that has this file name or title, without comments or triggers. */
function filesOf(workflow: string, root: string, facts: FileFacts): string[][] {
  const folder = `${root}/.github/workflows`;
  const names = facts.isGranted(folder) ? facts.list(folder).map(({ name }) => name) : [];
  return names.filter((name) => /\.ya?ml$/.test(name)).flatMap((name) => {
    const text = facts.readText(`${folder}/${name}`) ?? "";
    // What starts it may name a release or a branch, and deploys nothing.
    const lines = text.replace(/^["']?on["']?:.*(\r?\n([ \t#].*)?)*/m, "").split(/\r?\n/).map((line) =>
      line.replace(/(^|\s)#.*/, "").trimEnd()
    ).filter(Boolean);
    const title = unquoted(lines.find((line) => line.startsWith("name:"))?.slice("name:".length) ?? "");
    const spellings = [name, name.replace(/\.ya?ml$/, ""), `.github/workflows/${name}`, title];
    return spellings.some((one) => one.toLowerCase() === workflow.toLowerCase()) ? [lines] : [];
  });
}

/** A file that mentions a deploy outweighs an innocent name. */
export function cannotDeploy(workflow: string, root: string, facts: FileFacts): boolean {
  const files = filesOf(workflow, root, facts);
  if (files.flat().some((line) => line.length > MAX_LINE || DEPLOYS.test(line))) return false;
  return isNamedAsCheck(workflow) || (files.length > 0 && files.every(hasOnlyChecks));
}
