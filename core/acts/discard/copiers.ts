/** The programs that put one file or folder in the place of another. Lists of options are separated by spaces. */
import { RSYNC_OPTIONS } from "../../shell/writes.ts";

export interface Copier {
  readonly programs: string;
  /** The words before its paths. */
  readonly verb?: string;
  readonly valued?: string;
  /** The program replaces nothing without one of `needs`, or with one of `keeps`. With one of `idle`, it changes nothing. */
  readonly needs?: string;
  readonly keeps?: string;
  readonly idle?: string;
  /** The options with which it spares a newer file, takes folders, and deletes what the source lacks. */
  readonly updates?: string;
  readonly recurses?: string | true;
  readonly deletes?: string | true;
  /** When it takes what a folder holds, and not the folder: always, or if its name ends in a slash. */
  readonly merges?: "always" | "slash";
  /** Whether it writes through a link that is in its way. */
  readonly followsLinks?: boolean;
  /** The option that names what it leaves alone. */
  readonly excludes?: string;
}

const GNU = {
  valued: "-t --target-directory -S --suffix",
  keeps: "-n --no-clobber -b --backup -S --suffix",
  updates: "-u --update",
};
const SYNC = { recurses: true, merges: "always", excludes: "--exclude" } as const;

export const COPIERS: readonly Copier[] = [
  { programs: "cp", ...GNU, recurses: "-r -R -a --recursive --archive", followsLinks: true },
  { programs: "mv", ...GNU },
  { programs: "ln", ...GNU, needs: "-f --force" },
  { programs: "install", ...GNU, valued: `${GNU.valued} -m -o -g --mode --owner --group`, idle: "-d" },
];

export const RCLONE_OPTIONS =
  "--config --include -f --filter --exclude-from --filter-from --transfers --checkers --log-file --bwlimit --min-age --max-age";
const RCLONE = {
  programs: "rclone",
  ...SYNC,
  valued: RCLONE_OPTIONS,
  idle: "-n --dry-run --backup-dir --suffix",
};
const BUCKET = { recurses: "-r -R --recursive", keeps: "-n --no-clobber --no-overwrite", idle: "--dryrun" };

/** These also copy from elsewhere, or make a folder match another. */
export const MIRRORS: readonly Copier[] = [
  { programs: "scp", valued: "-c -F -i -J -l -o -P -S", recurses: "-r", followsLinks: true },
  {
    programs: "docker podman kubectl",
    verb: "cp",
    valued: "-n --namespace -c --container --context",
    recurses: true,
  },
  { programs: "docker", verb: "compose cp", valued: "-f -p", recurses: true },
  { programs: "aws", verb: "s3 cp", ...BUCKET, valued: "--profile --region --endpoint-url" },
  { programs: "gsutil", verb: "cp", ...BUCKET, valued: "-o -h" },
  { programs: "gcloud", verb: "storage cp", ...BUCKET, valued: "--project --account" },
  { programs: "ditto", ...SYNC, idle: "-c -x" },
  ...["copy", "copyto", "move", "moveto"].map((verb) => ({
    ...RCLONE,
    verb,
    keeps: "--ignore-existing",
    updates: "-u --update",
  })),
  { ...RCLONE, verb: "sync", deletes: true },
  {
    programs: "rsync",
    valued: RSYNC_OPTIONS,
    keeps: "--ignore-existing",
    idle: "-n --dry-run --list-only -b --backup --backup-dir --only-write-batch",
    updates: "-u --update",
    recurses: "-r -a -d --recursive --archive --dirs",
    deletes: "--del --delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded",
    merges: "slash",
    excludes: "--exclude",
  },
  {
    programs: "aws",
    verb: "s3 sync",
    ...SYNC,
    valued: "--profile --region --endpoint-url --include",
    idle: "--dryrun",
    deletes: "--delete",
  },
  {
    programs: "gsutil",
    verb: "rsync",
    ...SYNC,
    valued: "-o -h -x",
    idle: "-n",
    deletes: "-d",
  },
  {
    programs: "gcloud",
    verb: "storage rsync",
    ...SYNC,
    valued: "--project --account -x",
    idle: "--dry-run",
    deletes: "--delete-unmatched-destination-objects",
  },
  {
    programs: "s3cmd s5cmd",
    verb: "sync",
    ...SYNC,
    valued: "-c --config --include --endpoint-url",
    idle: "-n --dry-run",
    deletes: "--delete --delete-removed",
  },
];
