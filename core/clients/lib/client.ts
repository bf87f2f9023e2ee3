import type { Host, Place } from "../../lib/host.ts";
import type { JsonObject } from "../../lib/json.ts";
import type { Answers } from "./answers.ts";
import type { EventKind, ToolKind, ToolName } from "./event.ts";

export type JsonExtra = "comments" | "trailing commas" | "a byte order mark";

/** The file that a client's hooks are wired in. */
export interface Settings {
  path(host: Host): string;
  /** Whether the file is Gatehouse's alone, and so goes with its last entry. */
  readonly isOwnFile?: boolean;
  /** Whether an event lists handlers, each with its own matcher, and not groups of them. */
  readonly isFlat?: boolean;
  /** The client's matcher for a regex that may match any part of a tool's name, if that is not the regex itself. */
  matcher?(regex: string): string;
  /** Whether a matcher must match the whole of a tool's name. */
  readonly matchesWholeName?: boolean;
  /** Whether the file must keep its `hooks` key when that is empty. */
  readonly needsHooksKey?: boolean;
  /** Whether the client ignores what a hook printed if the hook exits with another code. */
  readonly readsOutputOnlyAtExit0?: boolean;
  /** What the client accepts in that file beyond plain JSON; anything else makes it drop the whole file. */
  readonly tolerates: readonly JsonExtra[];
  /** Keys without which it ignores the file. */
  readonly required?: JsonObject;
  /** The client's `timeout` value for one second. */
  readonly timeoutUnit: number;
  /** Handler keys that make it block when a hook crashes or times out, if it has such keys. */
  readonly failClosed?: JsonObject;
  /** The key by which a handler is started for only some calls of its tools, if it has one. */
  readonly conditionKey?: string;
  /** The shell that it runs hook commands in. */
  readonly shell: "sh" | "bash";
  /** Whether the client takes the owner's login shell instead, whose start-up files may print ahead of a hook's answer. */
  readonly usesLoginShell?: boolean;
  /** The variables, for a handler's `env`, that keep its shell from reading any start-up file. */
  readonly quietShell?: Readonly<Record<string, string>>;
  /** The keys that are set so as to keep these handlers from running. */
  offSwitches?(settings: JsonObject, handlers: readonly JsonObject[]): string[];
  /** Whether the client skips a hook until the owner has trusted it in that position. Its `recorded_trust.ts` says which are. */
  readonly trustsByPosition?: boolean;
  /** The event at which another hook can answer a question in the owner's place. */
  readonly answeringEvent?: string;
  /** Another file that can turn its hooks off too, and the parts of it that decide that. */
  readonly switchFile?: { path(host: Host): string; switches(document: JsonObject): unknown };
  /** What outranks those files: a project's own, by the words that matter there, and how the client is started. */
  readonly overrides?: {
    /** How each path ends. A `*` stands for any name. */
    readonly files: readonly string[];
    /** The same for files that mostly serve other ends, so that only a write which shows those words counts. */
    readonly sharedFiles?: readonly string[];
    readonly words: RegExp;
    readonly arguments: RegExp;
    readonly variables?: readonly string[];
  };
}

/** How a client names the tools of MCP servers, and where it lists the servers. */
export interface Mcp {
  /** What each such name starts with. */
  readonly start: string;
  /** What stands between the server and the tool. */
  readonly separator: string;
  /** The characters of a server's name that become `_`. */
  readonly replaced: RegExp;
  /** The fields that tell a payload's server and tool apart. */
  context?(tool: ToolName): JsonObject;
  /** The ways to split a name, if it is in a spelling that only this client has. */
  read?(tool: string, payload: JsonObject): ToolName[] | undefined;
  /** The same for a spelling that says nothing until the client is known. */
  readOwn?(tool: string): ToolName[] | undefined;
  /** How much of a longer name it keeps, if it cuts off the end. */
  readonly longestName?: number;
  /** How many characters it then adds, to keep names apart. */
  readonly hashLength?: number;
  /** Whether a call does not say which server it goes to. */
  readonly omitsServer?: boolean;
  /** The name that an owner may list a server under, if it is one of a family. */
  familyOf?(server: string): string | undefined;
  /** The mail and calendar connectors that its maker hosts, which are in none of its files. */
  readonly hostedConnectors?: readonly string[];
  /** Whether a hook is shown no image, and only the start of a large result. */
  readonly showsOnlyShortText?: boolean;
  /** Whether a hook can withhold a server's error too. */
  readonly withholdsErrors?: boolean;
  /** Whether the model sees only a result's structured content, if it has any. */
  readonly prefersStructured?: boolean;
  readonly servers?: ServerList;
}

export interface ServerList {
  /** A JSON or TOML file. */
  path(host: Host): string;
  /** Files of the same form in a project, whose servers take the place of those with the same name. */
  readonly projectFiles: readonly string[];
  /** The keys that lead to each table of servers in it. */
  tables(document: JsonObject): string[][];
  /** Whether `command` is a list of the program and its arguments. */
  readonly hasCommandList?: boolean;
  /** The key of an entry's variables, if it is not `env`. */
  readonly envKey?: string;
  /** The key by which an entry hands a variable on. Absent if the client hands on all that it has. */
  readonly passes?: { readonly inList: string } | { readonly inTable: string };
  /** Matches a variable that the client expands in a command or argument, with its name and any default. */
  readonly expands?: RegExp;
}

/** What a client keeps in its folder, by relative path, or elsewhere by a path from `~`. */
export interface Files {
  readonly transcripts?: string;
  /** Where it saves a result that is too large to hand to a hook. */
  readonly savedResults?: string;
  readonly credentials?: string;
  readonly skills?: string;
  /** Skills that only the guard on edits protects unless told to. */
  readonly otherSkills?: string;
  readonly instructions?: string;
  /** What a project's instructions file holds if it only imports the shared one. */
  readonly instructionsImport?: string;
}

/** What a hook may need of a client: the finished reply, the conversation so far, or a way to tell the user. */
export type Facility = "reply" | "transcript" | "notices";

/** Everything that differs between one agent client and the next. */
export interface Client {
  /** The client's `--client` value, and the name of its executable and of its folder here. */
  readonly name: string;
  readonly title: string;
  /** The release that the tests run. Absent if the record follows documentation alone. */
  readonly testedVersion?: string;
  /** For the manual: when the client runs a call with no guard. */
  readonly failsOpen: readonly string[];
  /** The optional files in its folder. Only a program that uses one is built with it. */
  readonly parts: readonly ("transcript" | "results" | "trust" | "plugin")[];
  /** The client's folder, which also holds the hooks' logs: `home`, then any `subfolder`. */
  readonly home: Place;
  readonly subfolder?: string;
  readonly files: Files;
  /** Variables that move a hook's log, by the log's name. */
  readonly logVariables?: Readonly<Record<string, string>>;
  readonly settings: Settings;
  /** The client's names for the events that it has. */
  readonly events: Readonly<Partial<Record<EventKind, string>> & { pre_tool: string }>;
  readonly lacks?: readonly Facility[];
  /** Whether its plugin puts the session's history in a payload on request, for want of a transcript file. */
  readonly sendsHistory?: boolean;
  /** The event that it sends in place of `post_tool` when a call fails. Nothing can be withheld at it. */
  readonly failedToolEvent?: string;
  /** The event round a tool at which context reaches the model. */
  readonly contextEvent: "pre_tool" | "post_tool";
  /** Whether the model hears only the last reason when several hooks send a reply back. */
  readonly sendsBackOneReason?: boolean;
  /** Whether a payload is its own, where `--client` does not say. Of several that claim one, the last listed is right. */
  sent?(payload: JsonObject): boolean;
  /** The client whose hooks it runs beside its own. */
  readonly runsHooksOf?: string;
  /** One of its payloads, with the keys that most clients use. */
  inCommonForm?(payload: JsonObject): JsonObject;
  /** The variable that shows a hook that a run is headless, or was started by an agent. */
  readonly unattendedWhen?: { readonly variable: string; readonly is: RegExp };
  /** Variables that it sets in the agent's shell, and that the owner's own terminal lacks. Any one is enough. */
  readonly shellVariables: readonly string[];
  /** What the client sets through `GIT_CONFIG_COUNT`. None may change where a push goes, or what it sends. */
  readonly gitSettings?: readonly string[];
  /** Whether the client turns off git's hooks folder in the agent's shell. Hooks in git's config still run. */
  readonly skipsHooksFolder?: boolean;
  /** Set if a yes runs the agent's own command, whatever the hook puts in its place. */
  readonly ignoresRewrite?: {
    /** Holds the session's id in the agent's shell. */
    readonly sessionVariable: string;
    /**
     * Holds its own process id there. Set only if it starts each command straight after that command's hooks.
     * Without this, its transcript must show a yes.
     */
    readonly pidVariable?: string;
    readonly isMainAgentOnly?: boolean;
  };
  /** Whether the results of its own tools cannot be withheld. */
  readonly withholdsOnlyMcp?: boolean;
  /** Whether a headless run waits for ever on a question, and nothing tells a hook that it is one. */
  readonly hangsUnattended?: boolean;
  /** Whether an agent can type into a running command without any hook being told. */
  readonly typesUnseen?: boolean;
  /** Whether no agent can read a notice at the end of a turn, or the reason for a stopped prompt. Either can hold a code. */
  readonly keepsNoticesPrivate?: boolean;
  /** The client's subcommand that sends a running session a prompt, which then looks as if the owner had typed it. */
  readonly promptCommand?: string;
  /** The reply that a stop's payload carries, unless only the transcript can tell. */
  replyIn?(payload: JsonObject): string | undefined;
  /** The client's own tools, by what they do. */
  readonly builtinTools: Readonly<Record<ToolKind, readonly string[]>>;
  /**
   * How it keeps the output of a command in the background: a regex that finds the command's id in the JSON of its
   * result, how its file's path ends with `ID` for that, and the tools that read by it.
   */
  readonly background?: {
    readonly started: string;
    readonly file?: string;
    readonly tools?: readonly string[];
  };
  /** The arguments that move its shell tool, if it may ignore others that look as if they did. None moves an edit. */
  readonly directoryArguments?: readonly string[];
  readonly mcp: Mcp;
  readonly answers: Answers;
}
