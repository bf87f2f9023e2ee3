/** The tools that copy files to a server or a bucket. */
import { literal, type Word } from "../../shell/word.ts";
import { isOpen, type Operand, wordsOf } from "../lib/tool_call.ts";
import type { Tool, Way } from "./tool.ts";

/** `host:path` or a URL: a colon before any slash. */
const REMOTE = /^(?!file:)[^/]*:/;
const TEMPORARY = /^\$(\{(TMPDIR|TMP|RUNNER_TEMP)\b|\(mktemp\b)/;

const mayBeRemote = (word: Word): boolean =>
  !TEMPORARY.test(word.text) && (REMOTE.test(word.text) || isOpen(word));

/** The sources, if the destination may be remote. That is the last operand, unless an unknown option took it. */
function uploaded(rest: readonly Operand[]): Word[] {
  const last = Math.max(1, rest.findLastIndex(({ mayBeValue }) => !mayBeValue));
  const to = rest.findLastIndex(({ word }, index) => index >= last && mayBeRemote(word));
  // What one server copies to another may be the site that the command runs in.
  return wordsOf(rest.slice(0, Math.max(0, to))).map((word) => REMOTE.test(word.text) ? literal(".") : word);
}

const upload = (verbs?: string, unless?: string): Way => (
  { verbs, unless, when: (_, rest) => uploaded(rest).length > 0, paths: uploaded }
);

const PUTS = /(^|[\s;])(m?put|reput|mirror\b[^;\n]{0,200}\s(-[a-zA-Z]*R[a-zA-Z]*|--reverse))\s/;
const TO_SERVER = "\\s\\S{1,200}:";

export const COPY_TOOLS: readonly Tool[] = [
  {
    programs: "rsync",
    service: "a server",
    copies: true,
    valued: "-e --rsh -f --filter -B -T -M --exclude --include --exclude-from --include-from --files-from " +
      "--chown --chmod --usermap --groupmap --rsync-path --port --timeout --bwlimit --log-file --password-file " +
      "--link-dest --backup-dir --out-format",
    flags: "-h -a -v -z -r -P --delete --progress",
    mention: TO_SERVER,
    ways: [upload("", "-n --dry-run --list-only")],
  },
  {
    programs: "scp",
    service: "a server",
    copies: true,
    valued: "-P -i -o -F -J -l -c -S -D -X",
    flags: "-r -p -q -v -C -O",
    mention: TO_SERVER,
    ways: [upload()],
  },
  {
    programs: "sftp lftp",
    service: "a server",
    copies: true,
    secret: "-u --user",
    mention: "put|mirror",
    ways: [{
      when: ({ invocation: { words, stdin } }) =>
        [...words, stdin].some((word) => word && (PUTS.test(word.text) || word.text === "-b")),
      paths: () => [literal(".")],
    }],
  },
  {
    programs: "curl",
    service: "a server",
    copies: true,
    valued: "-T --upload-file -u --user",
    secret: "-u --user",
    mention: "-T.{0,200}ftps?://",
    ways: [{
      when: (call) =>
        call.values("-T --upload-file").length > 0 &&
        call.operands.some(({ text }) => /^s?ftps?:/.test(text)),
      paths: (_, call) => call.values("-T --upload-file"),
    }],
  },
  {
    programs: "aws",
    service: "a bucket",
    copies: true,
    valued: "--profile --region --output --query --endpoint-url --exclude --include --acl --cache-control " +
      "--content-type --content-encoding --metadata --metadata-directive --storage-class --expires --body",
    flags: "--delete --recursive",
    ways: [
      upload("s3 sync, s3 cp, s3 mv", "--dryrun"),
      { verbs: "s3api put-object", paths: (_, call) => call.values("--body") },
    ],
  },
  {
    programs: "gsutil",
    service: "a bucket",
    copies: true,
    valued: "-h -o -u -x -y -a -j -z -L",
    flags: "-m -q -r -R -d",
    // To `cp`, -n means no clobber.
    ways: [upload("rsync", "-n"), upload("cp, mv")],
  },
  {
    programs: "gcloud",
    service: "a bucket",
    copies: true,
    valued: "--project --account --configuration -x --exclude --cache-control --content-type",
    flags: "-r -R --recursive",
    ways: [
      upload("storage rsync, storage cp, storage mv, alpha storage rsync, alpha storage cp", "--dry-run"),
    ],
  },
  {
    programs: "s3cmd",
    service: "a bucket",
    copies: true,
    valued: "-c --config --exclude --include --add-header -m --mime-type --host --host-bucket",
    ways: [upload("sync, put", "-n --dry-run")],
  },
  {
    programs: "rclone",
    service: "a bucket or a server",
    copies: true,
    valued: "--config --exclude --include -f --filter --transfers --header-upload --backup-dir",
    ways: [upload("sync, copy, copyto, move, moveto, bisync", "-n --dry-run")],
  },
  { programs: "azcopy", service: "a bucket", copies: true, ways: [upload("copy, cp, sync", "--dry-run")] },
  {
    programs: "az",
    service: "a bucket",
    copies: true,
    valued: "-s --source -f --file -d --destination -c --container --container-name --account-name",
    ways: [{
      verbs: "storage blob upload-batch, storage blob upload, storage blob sync",
      unless: "--dryrun",
      paths: (_, call) => call.values("-s --source -f --file"),
    }],
  },
];
