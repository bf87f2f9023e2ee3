import type { ConfigState } from "../../../core/config/read.ts";
import type { Request } from "../../../core/consent/request.ts";
import type { Ask } from "../../../core/git/git.ts";
import type { Location, LocationInfo, Repository } from "../../../core/git/reader/protocol.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { Past } from "../../../core/transcripts/past.ts";
import type { PublishConfig } from "../config/read.ts";
import type { ChangeReport, ChangeRequest } from "../content/changes.ts";
import type { DateReport, DateRequest } from "../content/mod.ts";
import type { Ledger, Push } from "./ledger.ts";

/** What the guard can find out about the machine. A function picks the few of these that it needs. */
export interface Facts {
  readonly host: Host;
  /** Set if the call is a past one, of which today's commits, posts and approvals say nothing. */
  readonly past?: Past;
  now(): number;
  config(): ConfigState<PublishConfig>;
  /** The sites and `publish_commands` that the config names, even if it is broken. */
  listed(): { readonly folders: readonly string[]; readonly commands: readonly string[] };
  inspect(location: Location): Promise<LocationInfo>;
  commitOf(repo: Repository, revision: string): Promise<string | undefined>;
  /** The remote-tracking branches, as `origin/main`. */
  remoteBranches(repo: Repository): Promise<readonly string[]>;
  contains(repo: Repository, ref: string, commit: string): Promise<boolean>;
  /** Any other question to git. */
  readonly ask: Ask;
  dates(request: DateRequest): Promise<DateReport>;
  changes(request: ChangeRequest): Promise<ChangeReport>;
  /** When a push landed, if git has kept that. */
  movedAt(push: Push): Promise<number | undefined>;
  readonly ledger: Ledger;
  /** What has been put to the owner in the last day. */
  requests(): readonly Request[];
  /** Whether the sandbox lets the guard read there. */
  isGranted(path: string): boolean;
  /** A script or a package.json; undefined if there is none, or it is not text. */
  readText(path: string): string | undefined;
  /** What a folder holds; nothing if there is none. */
  list(dir: string): Deno.DirEntry[];
  hashFolder(path: string): Promise<string>;
}

/** Enough to tell which site a path, a checkout or a push belongs to. */
export type SiteFacts = Pick<
  Facts,
  "host" | "past" | "config" | "listed" | "inspect" | "commitOf" | "remoteBranches" | "ask"
>;

/** Enough to read a site's files. */
export type FileFacts = Pick<Facts, "isGranted" | "list" | "readText">;

/** Enough to tell when a site was last published. */
export type HistoryFacts = Pick<Facts, "ledger" | "requests" | "now" | "inspect" | "contains" | "movedAt">;
