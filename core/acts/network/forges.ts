/** What gh and glab send to a forge, and which of their commands print what others wrote there. */
import { literal, type Word } from "../../shell/word.ts";
import type { Match } from "../rows/table.ts";
import type { Network, NetworkRow } from "./row.ts";

const CLIENT = {
  variableVerb: "never",
  valued: "-R --repo",
  host: "--hostname",
  repository: "-R --repo $GH_REPO",
} as const;

const API = {
  verbs: "api",
  valued: "-p --preview -q --jq -t --template --cache --output",
  targets: "<1>",
  method: "-X --method",
  text: "-f --raw-field",
  data: "-F --field --form",
  headers: "-H --header",
  files: "--input",
};

/** These print only an address or a receipt. */
const WRITE = { changes: true, isQuiet: true };
const WRITING = "create|new|edit|update|comment|note|review|close|reopen|merge|revert|item-create|item-edit";

const ITEM = {
  ...WRITE,
  text: "-t --title --subject -b --body -c --comment --description",
  files: "-F --body-file",
};

export const FORGE_CLIENTS: readonly NetworkRow[] = [{
  programs: "gh",
  ...CLIENT,
  service: "github.com",
  forms: [
    API,
    {
      verbs: "gist create|new",
      writesTo: "https://gist.github.com",
      ...WRITE,
      text: "-d --desc -f --filename",
      files: "<operands>",
      sendsInput: true,
    },
    { verbs: "gist edit", ...WRITE, text: "-d --desc", files: "-a --add <2>" },
    {
      verbs: "release create|new|edit|upload",
      ...WRITE,
      text: "-t --title -n --notes",
      valued: "--target --tag --discussion-category --notes-start-tag",
      files: "-F --notes-file <2> <3> <4> <5> <6> <7> <8> <9>",
    },
    { verbs: "pr review", ...WRITE, text: "-b --body", files: "-F --body-file" },
    { verbs: "workflow run", ...WRITE, text: "-f --raw-field", data: "-F --field", sendsInput: true },
    {
      verbs: "pr create|new",
      ...ITEM,
      valued:
        `-a --assignee -B --base -H --head -l --label -m --milestone -p --project --recover -r --reviewer -T
        --template`,
      unless: "--dry-run",
    },
    { verbs: "repo create|new|edit", ...WRITE, text: "-d --description -h --homepage" },
    {
      verbs: `issue|pr|discussion|project|label|repo ${WRITING}, variable set`,
      except: "pr create|new",
      ...ITEM,
    },
    {
      verbs:
        `issue|pr|discussion|gist|release|repo|run|workflow|project|label view|list|ls|status|diff|checks|item-list,
        search, status`,
      mention: /\s(api|(issue|pr) (view|comment|create))\b/,
    },
  ],
  matches: [
    "gh api repos/acme/site/issues",
    "gh gist create notes.txt",
    "gh gist edit 5b0e -a notes.txt",
    "gh release create v1 -n Fixes",
    "gh pr review 7 -c -b Fine",
    "gh workflow run ci.yml -f note=hello",
    "gh pr create -t Fix",
    "gh repo edit -h https://example.com",
    "gh issue comment 7 --body Thanks",
    "gh -R acme/site issue view 7",
  ],
  passes: ["gh auth status", "gh pr checkout 7", "gh secret set KEY", "gh pr create -t Fix --dry-run"],
}, {
  programs: "glab",
  ...CLIENT,
  service: "gitlab.com",
  forms: [
    API,
    {
      verbs: "snippet create|new",
      ...WRITE,
      text: "-t --title -d --description",
      files: "<operands>",
      sendsInput: true,
    },
    {
      verbs: `issue|mr|incident|release|repo|label ${WRITING}`,
      ...WRITE,
      text: "-t --title -d --description -m --message -N --notes",
      files: "-F --notes-file",
      sendsInput: true,
    },
    { verbs: "issue|mr|incident|release|repo|ci|job view|show|list|ls|diff|trace|search" },
  ],
  matches: [
    "glab api projects",
    "glab snippet create -t Notes a.txt",
    "glab mr note 7 -m Thanks",
    "glab mr view 7",
  ],
  passes: ["glab auth status", "glab mr checkout 7"],
}];

/** The URL of the repository that a command names. Undefined if it leaves that to the checkout. */
export function repositoryOf(
  { form, call }: Match<Network>,
  [path]: readonly Word[],
  host: Word,
): Word | undefined {
  if (form.writesTo) return literal(form.writesTo);
  const url = call.values("<1>").find(({ text }) => /^https?:\/\//.test(text));
  if (url) return url;
  if (/^\/?gists$/.test(path?.text)) return literal("https://gist.github.com");
  const inPath = /^\/?(?:repos\/(?![{:])([^/]+\/[^/]+)|projects\/([^/]+%2f[^/]+))/i.exec(path?.text ?? "");
  const named = inPath ? { ...path, text: inPath[1] ?? inPath[2] } : call.value(form.repository);
  if (!named) return host.text === form.service ? undefined : host;
  const hasHost = /:|^[^/]+\.[^/]+\/[^/]+\//.test(named.text);
  return hasHost ? named : { ...named, text: `https://${host.text}/${named.text}` };
}
