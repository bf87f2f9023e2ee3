/** What a call would do, as plain data. A call is read into acts once, and every guard judges those. */
import type { ToolName } from "../../clients/lib/event.ts";
import type { Replacement } from "../../clients/edited_text.ts";
import type { ConfigEntry, Location } from "../../git/reader/protocol.ts";
import type { JsonObject } from "../../lib/json.ts";
import type { Command, Unread } from "../../shell/types.ts";
import type { Word } from "../../shell/word.ts";
import type { Change } from "../../shell/writes.ts";
import type { Loss, Saving } from "./losses.ts";
import type { Parties } from "./parties.ts";
import type { Spelled, Target } from "./targets.ts";

/** A command that the call could run. */
export interface Run extends Command {
  /** Tells it from the call's other commands. */
  readonly id: number;
  /** A line may be read several ways, such as by bash and by zsh, of which one will hold. This says which. */
  readonly reading: number;
  readonly env: Readonly<Record<string, Word>>;
  /** The wrapper, or the caller of the script, that starts it. */
  readonly parent?: Run;
  /** Whether it is the first command of the line that may do more than print. */
  readonly isFirst?: boolean;
  /** Set if it runs on another machine or in a container: which. Its paths then mean nothing here. */
  readonly host?: string;
}

/** What every act says. */
interface Origin {
  /** The program, or the tool as the client names it. */
  readonly tool: string;
  readonly folder: Word;
  /** The scripts, tasks and aliases that it was found in, outermost first. */
  readonly via: readonly string[];
  /** Absent for a call of a tool that runs no command. */
  readonly command?: Run;
}

/** An earlier command of the line that may move HEAD. */
export interface Move {
  readonly dir: Word;
  readonly command: string;
  /** Whether it may change which branch a push goes to. */
  readonly switches?: boolean;
  /** The branch that it switches to, if it names one. `HEAD` is the one that it is on. */
  readonly to?: string;
  /** The branch that it makes. */
  readonly creates?: string;
  /** Whether it leaves the working tree as it is. */
  readonly keepsFiles?: boolean;
}

/** How the earlier part of the line bears on an act. */
interface Past {
  /** Why today's facts cannot tell what its folder will hold. */
  readonly doubt?: string;
  /** Whether something ran before it that might have made its folder or switched its branch. */
  readonly followsAction: boolean;
  readonly moves: readonly Move[];
}

/** A run of git, with its global options and environment worked out. */
export interface GitCall {
  readonly dir: Word;
  /** Undefined, with the `doubt` that says why, if the repository cannot be told. */
  readonly location?: Location;
  readonly doubt?: string;
  /** What gives it config that cannot be looked up, and so maybe aliases. */
  readonly unseenConfig?: string;
  /** Config given for this run only. */
  readonly overrides: readonly ConfigEntry[];
  /** The subcommand and its arguments. */
  readonly words: readonly Word[];
}

/** Our word for something, and the name that the repository or the command gives it. */
export interface Named {
  readonly noun?: string;
  readonly name?: string;
}

/** What a forge's command, its API or an MCP tool would do, in the same terms for all three. */
export interface Operation {
  /** A commit goes live where a push would. A deploy may go live on any site, from any branch. */
  readonly kind: "commit" | "deploy";
  /** Our words for it, and what they apply to, such as a pull request's number. */
  readonly verb: string;
  readonly object?: string;
  /** Whatever else decides what goes live. An approval holds a digest of it. */
  readonly details?: unknown;
  /** `OWNER/NAME` or a URL. Without one, the folder decides. */
  readonly repository?: Word;
  /** The branch that it writes to, and the one whose content goes live, if it shows them. */
  readonly branch?: string;
  readonly source?: string;
  /** The name or file of the workflow or job that it starts. */
  readonly workflow?: string;
  /** The files that it writes. */
  readonly files?: readonly string[];
  /** The folder that it uploads, from the session's. */
  readonly uploads?: string;
  /** If it runs `git push` on the side: how to do the same without. */
  readonly withoutPush?: string;
}

/** Something in a call that names an account. */
export interface Selection {
  /** The argument, option or variable. */
  readonly source: string;
  /** Undefined if it is not known until the call runs, or must not be shown. */
  readonly value?: string;
  /**
   * `selects`: the connector is known to heed it. `usual`: it is one of the five usual arguments, which prove the
   * account only if the tool has them. `doubtful`: it proves nothing, but may be heeded, so it must
   * not name another account.
   */
  readonly weight: "selects" | "usual" | "doubtful";
  /** Whether even an address there is only a name, such as a file's. */
  readonly isName?: boolean;
}

/**
 * What a send goes through. `mailbox` changes what is in one, and has no recipient. `message` is chat, a post or
 * anything else that goes out through no known mail, calendar or file account.
 */
export type Medium = "mail" | "calendar" | "sharing" | "mailbox" | "message";

/** Mail, an invitation, a share or a message. */
export interface Sending extends Parties {
  readonly medium: Medium;
  /** The tool or command, quoted for a message. */
  readonly title: string;
  /** The MCP server, or the command's name under `connectors`. */
  readonly connector?: string;
  readonly selections: readonly Selection[];
  /** The recipients of a command that are not known until it runs, as they are written. */
  readonly openRecipients?: readonly string[];
  /** Set for a mail program: how it is told an account, if it can be, and where it runs. */
  readonly program?: { readonly option?: string; readonly takesAddress?: boolean; readonly cwd?: string };
  /** Those of the usual account arguments that the tool is known to have. */
  readonly declares?: readonly string[];
  /** Whether every connector that is known to have this tool ignores the usual account arguments. */
  readonly ignoresUsual?: boolean;
  /** Whether its name is also common outside mail. */
  readonly mayBeChat?: boolean;
  readonly isCut?: boolean;
}

/** One use of a tool, by the client or by another tool. */
export interface ToolUse {
  /** How the name that the client called splits into server and tool: several ways if it left that open. */
  readonly readings: readonly ToolName[];
  readonly input: unknown;
  /** False only if it is known to do nothing but read. */
  readonly writes: boolean;
  /** Whether the client cut off the end of its name. */
  readonly isCut?: boolean;
  /** Set if the tool that was called runs this one. */
  readonly inner?: {
    /** Each tool on the way, ending with this one. */
    readonly names: readonly string[];
    /** The part of the outer arguments that names the first of those. */
    readonly holder: JsonObject;
    /** The outer arguments, as if they named no other tool. */
    readonly call: JsonObject;
  };
}

/** Where a request goes. */
interface Request {
  /** Each a URL or `[USER@]HOST[:PATH]` as it was given, or for a service the path in its API. */
  readonly addresses: readonly Word[];
  /** In lower case. One is unknown if a variable or a proxy decides it. None is given for a web search or for mail. */
  readonly hosts: readonly Word[];
  /** Whether it goes to the program's or the tool's own service, as with gh or a web search. */
  readonly isService: boolean;
}

export interface SentFile {
  readonly path: Word;
  /** What it will hold by then. Absent unless it is text that may be read, or the line itself writes it. */
  readonly content?: Word;
  /** Whether it is a folder or a pattern. */
  readonly isMany?: boolean;
}

/** What a connector's tool hands to others. */
export interface Delivery {
  /** Each an address, a number, or a name or id, as it was given. */
  readonly parties: readonly string[];
  /** The URLs and hosts that it posts to, and the URL of a repository that it writes to. */
  readonly places: readonly string[];
  readonly repository?: string;
  /** Its other texts. */
  readonly text: readonly string[];
  /** The few arguments that tell the owner what it is, such as a subject or an amount. */
  readonly shown: readonly string[];
  /** Whether it only writes a draft, or sends one that is stored. `ids` may say which. */
  readonly draft?: "writes" | "sends";
  readonly ids: readonly string[];
}

export type Effect = "delete" | "cancel" | "book" | "buy" | "pay" | "credential";

/** Something that cannot be taken back. */
export interface Irreversible {
  /** Our words for it, which follow "let the agent". */
  readonly does: string;
  /** What the call says of its target, as lines for the owner. None holds a secret. */
  readonly shown: readonly string[];
  /** How to go on without the loss, in words that follow "Next:". */
  readonly safer?: string;
}

/** What decides the refs that a push changes. */
export type Pushed =
  & Pick<Kinds["push"], "git" | "doubt" | "moves" | "hidesBranches" | "newBranches" | "followsTag">
  & { readonly isJj?: boolean };

/** What each kind of act says beside its {@link Origin}. */
export interface Kinds {
  /** Every command is this too, for the owner's own rules. */
  run: {
    readonly command: Run;
    /** Whether it does nothing but read, or make the files that its `write` acts name. */
    readonly isPlain?: boolean;
  };
  /** In place of that, for a command on another machine or in a container. */
  remote: { readonly command: Run };
  /** May show the agent what files hold. `code` is what an interpreter is handed, which may name more. */
  read: { readonly targets: readonly Target[]; readonly code?: string };
  write: {
    readonly change: Change;
    readonly targets: readonly Target[];
    readonly code?: string;
    /** What a tool makes of the file's text, if its call shows that. */
    readonly replacements?: readonly Replacement[];
    /** The nearest to that for a command, given where it writes a project's settings or git's. */
    readonly spelled?: Spelled;
    /** The outermost task, or script on the disk, that it is in. */
    readonly script?: string;
    /** Whether it is from a patch that is incomplete, and so may have more targets. */
    readonly isCutShort?: boolean;
  };
  /** Changes Gatehouse by a command, or what makes a client or git run it. */
  manage: {
    readonly action:
      | "answer"
      | "uninstall"
      | "pause"
      | "setup"
      | "prune"
      | "run guard"
      | "unknown"
      | "open door"
      | "stop hooks"
      | "set git";
    /** Gatehouse's command, the client whose hooks are stopped, or git's key. */
    readonly subject: string;
    /** The repository or file that git's key is set for. With none, that is all of the user's. */
    readonly repository?: Target;
  };
  /** Records the owner's approval. */
  approve: { readonly command: Run };
  /** Sends a session a prompt, which looks like the owner's. */
  prompt: { readonly command: Run };
  /** Every call is this too, and so is each tool that it runs through another. */
  tool: ToolUse;
  send: Sending;
  /** Any write of a connector's that reaches others, whether or not it acts as one of the owner's accounts. */
  deliver: Delivery;
  /** A connector's write that costs the owner something, and needs no recipient. `secrets` are new credentials. */
  transact: {
    readonly effect: Effect;
    readonly secrets: readonly string[];
    readonly shown: readonly string[];
  };
  /** Any request to a server, except by a build or a test. `isQuiet`: it prints nothing that others wrote. */
  fetch: Request & {
    readonly isQuiet?: boolean;
    /** What else reaches the server: headers, a login, a remote command. */
    readonly extras?: readonly Word[];
    /** The files or folders in which it may save what it gets. */
    readonly saved?: readonly Word[];
  };
  /** Beside the `fetch` or `send`, for one that carries a body, a file or an expansion, or asks for a change. */
  upload: Request & {
    /** In capitals. A program that speaks no HTTP has POST, or PUT if it copies files. */
    readonly method: string;
    /** Its body, fields and input, and any header that has an expansion and is no credential. */
    readonly text: readonly Word[];
    readonly files: readonly SentFile[];
    /** For a forge's own program: the URL of what it writes to, unless that is left to the checkout. */
    readonly repository?: Word;
    /** Whether its tool is one for copying files, as scp is. */
    readonly copies?: boolean;
    /** Whether it is part of a build or a test. */
    readonly isRoutine?: boolean;
  };
  push: Past & {
    readonly command: Run;
    readonly git: GitCall;
    /** The program is a variable, and nothing but the word `push` suggests git. */
    readonly isGuess?: boolean;
    /** Set if it is a push only in that config which cannot be read, git's or else jj's, may make this word an alias for one. */
    readonly alias?: { readonly name: string; readonly config?: string };
    /** Whether something else than its arguments and today's config may decide its branches. */
    readonly hidesBranches?: boolean;
    /** Whether the line has switched branch by then, the branches that it has made, and whether it has made a tag. */
    readonly hasSwitched?: boolean;
    readonly newBranches?: readonly string[];
    readonly followsTag?: boolean;
    /** The branch that an earlier step makes from the built site. */
    readonly builtBranch?: string;
    /** Whether its tool replaces a branch's history without being told to. */
    readonly mayRewrite?: boolean;
  };
  /** Puts live the project in its folder, or the files that it names. */
  deploy: Past & {
    readonly command: Run;
    readonly service: string;
    readonly files: readonly Word[];
    readonly configs: readonly Word[];
    /** Whether what goes live is already at the host. */
    readonly isRemote?: boolean;
    readonly takesDown?: boolean;
    /** Set if it goes live only where this branch does. */
    readonly branch?: Word;
    /** If it deploys from a further jj workspace, which git does not know: the checkout that this belongs to. */
    readonly jjCheckout?: string;
    /** Whether nothing but a name suggests a deploy. */
    readonly isGuess?: boolean;
    /** Whether its tool copies any files, so that only its sources count. */
    readonly copies?: boolean;
    /** Whether it may push what it builds. */
    readonly mayPush?: boolean;
    /** The options that may hold a secret, beyond those whose names say so. */
    readonly secret?: string;
    /** The owner's entry that makes it a deploy. */
    readonly listedAs?: string;
  };
  /** An upload to Cloudflare Pages, which is a publish from any checkout. */
  pages: Past & {
    readonly command: Run;
    readonly output?: Word;
    readonly destination: readonly Named[];
    /** The option or alias that makes it other than the plain command. */
    readonly oddity?: string;
    /** The plain command's arguments, if it could do the same. */
    readonly plainArguments?: readonly string[];
    readonly secret?: string;
  };
  /** A change to a Cloudflare Worker, its secrets or a remote D1 database. */
  worker: { readonly command: Run; readonly secret?: string };
  /** A merge, commit or deploy that a forge or host is asked to make. */
  forge: Past & {
    readonly operation: Operation;
    readonly service: string;
    /** For a command: its program and verb, and the command with nothing round it, if that means the same. */
    readonly name?: string;
    readonly plainForm?: string;
    /** In their place, for a program such as curl: the options that may hold a credential. */
    readonly secret?: string;
  };
  /** A step that puts work somewhere safe, or changes what a later one would discard. */
  save: { readonly saving: Saving };
  /** These eight cannot be taken back. `groups.ts` says what each is. */
  discard: Irreversible & { readonly loss: Loss; readonly git?: GitCall };
  /** By a push, or else through a forge: in the checkout's repository unless it names one, with a `:` or `+` refspec. */
  rewrite: Irreversible & { readonly push?: Pushed; readonly repository?: string; readonly refspec?: string };
  /** `isHere`: it names no repository, and so acts on the checkout's. `secrets` are values that must not be shown. */
  administer: Irreversible & { readonly isHere?: boolean; readonly secrets?: readonly string[] };
  /** `manifest` is the file in its folder that names the package. */
  release: Irreversible & { readonly manifest?: string };
  destroy: Irreversible;
  /** `file` is the real path of the database, if that is a file. */
  erase: Irreversible & { readonly file?: string };
  /** With a `repository`, it matters only if that is someone else's. */
  post: Irreversible & { readonly repository?: string };
  pay: Irreversible;
  /** Text that would run as code, but cannot be read as commands. `command` is the one that runs it. */
  unreadable: Unread & {
    readonly text: string;
    /** The kinds of act whose words it has. */
    readonly mentions: readonly ActKind[];
  };
}

export type ActKind = keyof Kinds;
export type ActOf<Kind extends ActKind> = {
  [One in Kind]: Origin & { readonly kind: One } & Kinds[One];
}[Kind];
export type Act = ActOf<ActKind>;

/** What a reader must say of an act that it has found in a command. The rest follows from the command and the line. */
export type Found = {
  [Kind in ActKind]:
    & { readonly kind: Kind; readonly folder?: Word }
    & Omit<Kinds[Kind], "command" | keyof Past>
    & Partial<Pick<Past, "doubt">>;
}[ActKind];

export function ofKind<Kind extends ActKind>(acts: readonly Act[], ...kinds: Kind[]): ActOf<Kind>[] {
  return acts.filter(({ kind }) => kinds.includes(kind as Kind)) as unknown as ActOf<Kind>[];
}

/** A command and those that start it, outermost first. */
export function chainOf(run: Run | undefined): Run[] {
  return run ? [...chainOf(run.parent), run] : [];
}
