import type * as z from "../deps/zod.ts";
import type { ActKind } from "../acts/lib/act.ts";
import type { Client } from "../clients/lib/client.ts";
import type { EventKind, ToolKind, ToolName } from "../clients/lib/event.ts";
import type { Host, Place } from "../lib/host.ts";
import type { ProtectedPlace } from "../lib/protected_place.ts";
import type { JsonObject } from "../lib/json.ts";
import type { Cause } from "../log/causes.ts";
import type { Verdict } from "../verdict.ts";
import type { Check } from "../lib/check.ts";
import type { Grants } from "./grants.ts";
import type { Handler } from "./handler.ts";

/** A config file, which several programs may share. */
export interface ConfigFile extends Place {
  /** Published as `schemas/<schemaName>.schema.json`. */
  readonly schemaName: string;
  readonly schema: z.ZodMiniType;
  /** A typical content, from which the docs' permissions are computed. */
  readonly example: JsonObject;
  /** The `setup` options that fill it. */
  readonly setupHint: string;
  /** Whether doctor reads it even while none of its programs is on, since a slip in it may be why. */
  readonly isAlwaysInspected?: boolean;
  /** Reads it as its programs do, and says what is right or wrong with it. */
  inspect(host: Host): Check[] | Promise<Check[]>;
}

/** The only calls that a program has anything to say about. Any one of these is enough. */
export interface Concerns {
  /** An act of one of these kinds, or text that cannot be read and may hide one. */
  readonly kinds?: readonly ActKind[];
  /** Leaves out of those a command that only looks something up at its own service, as `gh pr view` does. */
  readonly skipsLookups?: boolean;
  /** An act that may go to someone whom the call chooses. */
  readonly isOutward?: boolean;
  /** A tool whose name fits one of these regexes, as the client spells it or as `mcp__server__tool`. */
  readonly names?: readonly string[];
  /** The same, for a tool that may do more than read. */
  readonly writers?: readonly string[];
  /** After a tool, a call is read into acts only if a text in its input, without quotes, fits this regex. */
  readonly readsIf?: string;
  /** An edit of a file whose path fits one of these regexes. */
  readonly files?: readonly string[];
  /** A call that one of these listed rules names, each as JSON, or that a project's own file of rules names. */
  readonly rules?: readonly string[];
  /** An act that may reach one of these. */
  readonly places?: readonly ProtectedPlace[];
}

/** When a client, or the dispatcher in its place, should start the program. */
export interface Subscription {
  readonly event: EventKind;
  /** The client's name for the event, if it is not the usual one. */
  readonly eventName?: string;
  /** Whether the program only listens there, so that its failure must stop nothing. */
  readonly onlyListens?: boolean;
  /** Whether a listener may still stop the event on purpose, to show the user a secret in its place. */
  readonly canStop?: boolean;
  /** Only for these of the client's own tools, whatever the config says; without it, for every tool. */
  readonly tools?: readonly ToolKind[];
  /** The dispatcher spares it any other call, for as long as its config stays as it is. */
  readonly concerns?: Concerns;
  readonly args?: readonly string[];
  readonly timeoutSeconds: number;
  /** What the entry prints if the program fails, where an exit code alone would not stop anything. */
  readonly outputOnFailure?: string;
}

/** A made-up call whose verdict is known. Running it has no effect. */
export interface Control {
  readonly name: string;
  /** An MCP tool, or the client's own shell. */
  readonly tool: ToolName | "shell";
  readonly input: JsonObject;
  readonly cwd: string;
  readonly expect: Verdict["action"];
}

/** One thing that a program guards, such as a group of actions, a workspace or a site. */
export interface GuardedItem {
  readonly name: string;
  readonly account?: string;
  readonly on_hold?: "flag";
}

/** All that build, setup, doctor, explain and the docs know about a program. */
export interface Program {
  readonly name: string;
  readonly summary: string;
  /** The other names that commands such as `pause` know it by. */
  readonly aliases?: readonly string[];
  /** Its row in `gatehouse status`. Programs that name the same part share one. */
  readonly status?: { readonly part: string; items(host: Host): readonly GuardedItem[] };
  /** The folders that it guards, where a project's own settings could turn the client's hooks off. */
  projectFolders?(host: Host): string[];
  /** Its entry point, from the root of the source tree. */
  readonly entry: string;
  /** Another entry point, for the builds that need more code at the start. */
  readonly variant?: { readonly entry: string; isNeeded(host: Host): boolean };
  /** What becomes of the call when the program itself fails. */
  readonly onFailure: "block" | "allow";
  /** What one run is for: a quick `call`, by default, the `reading` of one, a whole `site`, or a lasting `service`. */
  readonly workload?: "call" | "reading" | "site" | "service";
  readonly config?: ConfigFile;
  /** Its other files and folders that a variable can move. */
  readonly places?: readonly Place[];
  /** Its ledger, logs and state, which are the owner's as its config is. */
  records?(host: Host): readonly string[];
  /** Whether it protects Gatehouse's own files, and so must be told which they are. */
  protects?(host: Host): boolean;
  /** Programs that it runs, which are built beside it. */
  readonly helpers?: readonly Program[];
  /** For the dispatcher: the programs that it starts, and which calls go to each. */
  dispatches?(host: Host): readonly Program[];
  routes?(host: Host): readonly object[];
  /** The kinds of act that the dispatcher hands it. Default: all. */
  readonly judges?: readonly ActKind[];
  /** Whether it may read no folder, so that the dispatcher looks up the call's worktree and workspaces for it. */
  readonly needsSurroundings?: boolean;
  /** Whether it may show a call to a provider, and so must wait until the others have let it through. */
  readonly isOnline?: boolean;
  /** Outside executables that it runs, which the build finds on the PATH. */
  readonly tools?: readonly string[];
  /** Scripts that setup writes for it to run: name to path. */
  scripts?(host: Host): Record<string, string>;
  /** When a client should start it. */
  subscriptions?(host: Host, client: Client): Subscription[];
  /** Whether the owner wants it. A broken config counts, so that doctor reports it. */
  isConfigured(host: Host): boolean;
  /** What it needs beyond its config file, the variables that locate its files, its helpers and its tools. */
  grants(host: Host): Grants;
  /** Paths whose symlinks the build must resolve for it. */
  linkedPaths?(host: Host): string[];
  /** Variables that hold no secret, which the build records for clients that lack them. */
  remembers?(host: Host): Record<string, string>;
  /** The {@link Host.notes} for its stamp, if setup installs it. */
  notes?(host: Host): Record<string, readonly string[]>;
  controls?(host: Host): Control[];
  /** Whether doctor should ask the built program for its `--doctor --json`. */
  readonly hasSelfChecks?: boolean;
  /** Whether it heeds a pause in its config file. */
  readonly canPause?: boolean;
  /** Whether it denies calls, though it is wired to fail open. Its time limit then counts as a denial. */
  readonly denies?: boolean;
  /** Whether git runs it, from a hook that setup installs. */
  readonly isGitHook?: boolean;
  /** Whether it puts calls to the owner. It may then read the variables that say whether anybody is there. */
  readonly asks?: boolean;
  /** The rules of its questions that the owner may give a standing yes to. */
  readonly rules?: readonly string[];
  /** The words that `gatehouse log` shows for each cause that is its own. */
  readonly causes?: Readonly<Record<Cause, string>>;
  /** Its side of a hook call, for a caller outside the sandbox. Undefined if it is turned off. */
  handler?(host: Host): Handler | undefined | Promise<Handler | undefined>;
}
