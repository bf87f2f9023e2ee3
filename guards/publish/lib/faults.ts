/** Why no approval can cover a publish as it is written, and the words for that. */
import { quoted } from "../../../core/lib/text.ts";

type Wording = (detail: string) => string;

/** Faults of the publish itself. */
const OF_PUBLISH = {
  jj: () => "uses jj, whose push may replace the branch's history",
  git_verb: (verb) => `uses git ${verb}`,
  git_option: (flag) => `uses ${quoted(flag)}`,
  unknown_option: () => "has a push option that is not known until it runs",
  git_setting: (key) => `sets git's ${quoted(key)}`,
  later_refs: () => "pushes refs that it does not name, of which the script may make more",
  push_default: (mode) => `names no branch, and push.default is ${mode}`,
  detached_head: () => "names no branch, and HEAD is on none",
  unnamed_refs: () => "pushes refs that it does not name",
  remote_refs: () => "changes whichever refs the remote has by then, fetched or not",
  many_refs: (limit) => `pushes more refs than the limit of ${limit}`,
  no_commit: (source) => `pushes ${quoted(source)}, which names no commit`,
  not_head: (source) => `pushes ${quoted(source)}, which is not the commit at HEAD`,
  also_pushes: () => "also pushes",
  upload_option: (option) => `uses ${option}`,
} satisfies Record<string, Wording>;

/** Faults of the line round the publish, or round its script. */
const OF_LINE = {
  git_variable: (name) =>
    `would run with ${name} set, which the owner must remove from the client's environment`,
  nested: (name) => `is inside ${quoted(name)}, whose other steps must run apart from it`,
  shell_syntax: (feature) => `is in a line that has ${feature}`,
  after_move: (command) => `follows another command, \`${command}\`, which changes what would go live`,
  not_first: () => "follows, or is wrapped in, another command",
  piped: (program) => `is piped into ${quoted(program)}, which is not an output filter`,
  redirected: () => "is in a line that redirects to or from a file",
  with_approval: () => "is in the same line as an approval",
  several_publishes: () => "is one of several publishes in the line",
  not_alone: () => "follows another command, or is one of several publishes in the line",
  ambiguous_path: () => "has a `..` after a symlink, which may lead to either of two repositories",
} satisfies Record<string, Wording>;

/** Faults of the script that publishes. */
const OF_SCRIPT = {
  unknown_folder: () => "and the folder that it runs in is not known until then",
  several_approvals: () => "which needs more than one approval",
  several_checkouts: () => "which publishes more than one checkout",
  unknown_target: () => "which also publishes somewhere that cannot be told",
  deferred: (runner) => `which leaves the publish to ${runner}, which may run it at another commit`,
  moves_head: (command) =>
    `which runs \`${command}\` first, so what would go live is not the commit now at HEAD`,
} satisfies Record<string, Wording>;

const WORDINGS = { ...OF_PUBLISH, ...OF_LINE, ...OF_SCRIPT };

export interface Fault {
  readonly kind: keyof typeof WORDINGS;
  /** The option, ref or command that the words name. */
  readonly detail?: string;
  /** The script that the publish is in, if that would be approved whole. */
  readonly script?: string;
}

/** A clause about the publish, such as "it also pushes". */
export function describeFault({ kind, detail = "", script }: Fault): string {
  const words = WORDINGS[kind](detail);
  if (script === undefined) return `it ${words}`;
  const joint = kind in OF_PUBLISH ? " and" : kind in OF_LINE ? ", and that" : ",";
  return `it is inside ${quoted(script)}${joint} ${words}`;
}
