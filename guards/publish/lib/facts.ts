import type { ConfigState } from "../../../core/config/read.ts";
import type { Location, LocationInfo, Repository } from "../../../core/git/reader/protocol.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { PublishConfig } from "../config/read.ts";
import type { ChangeReport, ChangeRequest } from "../content/changes.ts";
import type { DateReport, DateRequest } from "../content/mod.ts";
import type { Ledger, Push } from "./ledger.ts";

/** The client's session that a call or a prompt came from. */
export interface Session {
  readonly id: string;
  /** Not every client gives a call one. */
  readonly callId?: string;
  readonly turnId?: string;
  /** Tells the hook entry that started the guard from any other for the same event. */
  readonly entry: string;
  /** Whether a yes runs the agent's own command, whatever the gate puts in its place. */
  readonly ignoresRewrite?: boolean;
  /** Whether its client starts the listener only after a command that is marked. */
  readonly needsMark?: boolean;
  /** How its owner can be asked, if at all. A code that is shown in a sub-agent never reaches them. */
  asksBy(): "dialog" | "code" | "main agent" | undefined;
}

/** All that the decision knows of the world. Most calls need none of it, so each part is fetched on demand. */
export interface Facts {
  readonly host: Host;
  readonly session?: Session;
  now(): number;
  config(): Promise<ConfigState<PublishConfig>>;
  /** The folders that the config names, which is all that a command that publishes nothing needs of it. */
  listedFolders(): Promise<readonly string[]>;
  /** Every site's `publish_commands`, read in the same quick way. */
  listedCommands(): Promise<readonly string[]>;
  inspect(location: Location): Promise<LocationInfo>;
  commitOf(repo: Repository, revision: string): Promise<string | undefined>;
  /** The remote-tracking branches, as `origin/main`. */
  remoteBranches(repo: Repository): Promise<readonly string[]>;
  contains(repo: Repository, ref: string, commit: string): Promise<boolean>;
  dates(request: DateRequest): Promise<DateReport>;
  changes(request: ChangeRequest): Promise<ChangeReport>;
  /** When a push landed, if git has kept that. */
  movedAt(push: Push): Promise<number | undefined>;
  ledger(): Promise<Ledger>;
  /** Whether the sandbox lets the guard read there. */
  isGranted(path: string): boolean;
  /** A script or a package.json; undefined if there is none, or it is not text. */
  readText(path: string): string | undefined;
  /** What a folder holds; nothing if there is none. */
  list(dir: string): Deno.DirEntry[];
  hashFolder(path: string): Promise<string>;
}
