/** The commands of gh and glab that merge, commit or deploy. */
import type { Word } from "../../shell/word.ts";
import { type Api, API_OPTIONS, apiOperation, GITHUB_API, GITLAB_API, type ReadFile } from "./api.ts";
import { type Flags, knownText } from "./flags.ts";
import type { Operation } from "../lib/act.ts";
import { commit, CURRENT, deploy, merge, runWorkflow } from "./operation.ts";

export interface Command {
  /** A regex for each of its words. */
  readonly verb: string;
  /** Its options that take a value. */
  readonly valued?: string;
  /** `operand` is the first after the verb. Undefined if these arguments put nothing live. */
  read(operand: Word | undefined, flags: Flags, readFile: ReadFile): Operation | undefined;
}

export interface Forge {
  readonly program: string;
  /** The variable that stands for `--repo`. */
  readonly variable: string;
  readonly commands: readonly Command[];
}

/** A pull request is given by its number, URL or branch, and by default is the current branch's. */
function pullRequest(selector: Word | undefined): { object: string; head?: string; repository?: Word } {
  if (selector === undefined) return { object: CURRENT, head: CURRENT };
  const [, url, number] =
    /^(https?:\/\/.+?)(?:\/-)?\/(?:pull|merge_requests)\/([^/?#]+)/.exec(selector.text) ??
      [];
  if (url) return { object: number, repository: { text: url, known: selector.known || !/[$`]/.test(url) } };
  const object = selector.text.replace(/^[#!](?=\d+$)/, "");
  return { object, head: selector.known && !/^\d+$|:/.test(object) ? object : undefined };
}

function mergeOf(selector: Word | undefined): Operation {
  const { object, head, repository } = pullRequest(selector);
  return { ...merge(object, head), repository };
}

function updateOf(selector: Word | undefined): Operation {
  const { object, head, repository } = pullRequest(selector);
  return { ...commit("update pull request", head, object), repository };
}

/** The values of these options are part of what is approved, if there are any. */
function withOptions(operation: Operation, flags: Flags, ...options: string[]): Operation {
  const given = options.filter((names) => flags.has(names));
  const details = given.map((names) => [names, flags.values(names).map(({ text }) => text)]);
  return given.length > 0 ? { ...operation, details } : operation;
}

const api = (routes: Api): Command => ({
  verb: "api",
  valued: API_OPTIONS,
  read: (endpoint, flags, readFile) => endpoint && apiOperation(routes, endpoint, flags, readFile),
});

const RELEASE_OPTIONS = "-n --notes -F --notes-file -t --title --target --discussion-category";

const gh: Forge = {
  program: "gh",
  variable: "GH_REPO",
  commands: [
    {
      verb: "pr merge",
      valued: "-b --body -F --body-file -t --subject -A --author-email --match-head-commit",
      read: (selector, flags) => flags.isOn("--disable-auto") ? undefined : mergeOf(selector),
    },
    { verb: "pr update-branch", read: updateOf },
    {
      verb: "workflow run",
      valued: "-r --ref -f --raw-field -F --field",
      read: (workflow, flags) => ({
        ...withOptions(
          runWorkflow(workflow?.text, flags.value("-r --ref")?.text),
          flags,
          "-f --raw-field -F --field",
        ),
        workflow: knownText(workflow),
      }),
    },
    {
      verb: "run rerun",
      valued: "-j --job",
      read: (run, flags) => withOptions(deploy("rerun", run?.text), flags, "-j --job"),
    },
    {
      verb: "release create|new",
      valued: `${RELEASE_OPTIONS} --notes-start-tag`,
      read: (tag, flags) =>
        flags.isOn("-d --draft")
          ? undefined
          : withOptions(deploy("publish release", tag?.text), flags, "--target"),
    },
    {
      verb: "release edit",
      valued: `${RELEASE_OPTIONS} --tag`,
      read(tag, flags) {
        const turnsOff = (name: string): boolean => flags.has(name) && !flags.isOn(name);
        const publishes = turnsOff("--draft") || turnsOff("--prerelease") || flags.has("--latest --tag");
        if (!publishes || flags.isOn("--draft")) return undefined;
        return withOptions(deploy("publish release", tag?.text), flags, "--target", "--tag");
      },
    },
    {
      verb: "repo sync",
      valued: "-b --branch -s --source",
      // With no repository, it changes only the checkout.
      read: (repository, flags) =>
        repository && {
          ...withOptions(
            commit("sync", knownText(flags.value("-b --branch"))),
            flags,
            "-s --source",
            "--force",
          ),
          repository,
        },
    },
    {
      verb: "repo edit",
      valued: "--default-branch -d --description -h --homepage --add-topic --remove-topic --visibility",
      read(repository, flags) {
        const branch = flags.value("--default-branch");
        return branch && { ...deploy("change the default branch to", branch.text), repository };
      },
    },
    {
      verb: "repo create|new",
      valued: "-s --source -r --remote -d --description -h --homepage -t --team -p --template",
      read: (_, flags) =>
        flags.has("--push")
          ? {
            ...commit("push", undefined),
            uploads: flags.value("-s --source")?.text,
            withoutPush: "leave out --push",
          }
          : undefined,
    },
    api(GITHUB_API),
  ],
};

const PIPELINE = "ci|pipe|pipeline";

const glab: Forge = {
  program: "glab",
  variable: "GITLAB_REPO",
  commands: [
    { verb: "mr merge|accept", valued: "-m --message --squash-message --sha", read: mergeOf },
    { verb: "mr rebase", read: updateOf },
    {
      verb: "mr create|new",
      valued:
        "-t --title -d --description -s --source-branch -b --target-branch -a --assignee -l --label -m --milestone -H --head -i --related-issue --reviewer",
      read(_, flags) {
        const source = flags.value("-s --source-branch");
        const head = source ? knownText(source) : CURRENT;
        if (flags.isOn("--auto-merge")) return withOptions(merge(head, head), flags, "-b --target-branch");
        const pushes = flags.has("--push -f --fill");
        return pushes ? { ...commit("push", head), withoutPush: "leave out --push and --fill" } : undefined;
      },
    },
    {
      verb: `${PIPELINE} run|create|run-trig`,
      valued:
        "-b --branch -t --token -i --input -f --variables-from --variables --variables-env --variables-file",
      read: (_, flags) =>
        withOptions(
          deploy("run a pipeline on", flags.value("-b --branch")?.text ?? CURRENT),
          flags,
          "-i --input -f --variables-from --variables --variables-env --variables-file",
        ),
    },
    {
      verb: `${PIPELINE} trigger|retry`,
      valued: "-b --branch -p --pipeline-id",
      read: (job, flags) => ({
        ...withOptions(deploy("run job", job?.text), flags, "-b --branch", "-p --pipeline-id"),
        workflow: knownText(job),
      }),
    },
    { verb: "schedule|sched|skd run", read: (id) => deploy("run schedule", id?.text) },
    {
      verb: "release create",
      valued:
        "-n --name -r --ref -N --notes -F --notes-file -T --tag-message -D --released-at -m --milestone -a --assets-links",
      read: (tag, flags) => withOptions(deploy("publish release", tag?.text), flags, "-r --ref"),
    },
    api(GITLAB_API),
  ],
};

export const FORGES: readonly Forge[] = [gh, glab];
