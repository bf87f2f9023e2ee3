/** The tools that copy files to a server or a bucket. */
import { RSYNC_OPTIONS } from "../../shell/writes.ts";
import type { DeployRow } from "./row.ts";

const UPLOAD = { copies: true, when: "<uploads>", targets: "<uploads>" };
const TO_SERVER = { ...UPLOAD, service: "a server", mention: /\s\S{1,200}:/ };
const TO_BUCKET = { ...UPLOAD, service: "a bucket" };

export const COPY_TOOLS: readonly DeployRow[] = [{
  programs: "rsync",
  ...TO_SERVER,
  valued: RSYNC_OPTIONS,
  flags: "-h -a -v -z -r -P --delete --progress",
  unless: "-n --dry-run --list-only",
  matches: ["rsync -avh public/ web:/srv", "rsync -a public/ $DEST"],
  passes: ["rsync -an public/ web:/srv", "rsync -a web:/srv/ backup/"],
}, {
  programs: "scp",
  ...TO_SERVER,
  valued: "-P -i -o -F -J -l -c -S -D -X",
  flags: "-r -p -q -v -C -O",
  matches: ["scp -r public web:/srv"],
  passes: ["scp web:/srv/log ."],
}, {
  programs: "sftp lftp",
  ...TO_SERVER,
  secret: "-u --user",
  when: {
    "<words>": /^-b$|(^|[\s;])(m?put|reput|mirror\b[^;\n]{0,200}\s(-[a-zA-Z]*R[a-zA-Z]*|--reverse))\s/,
  },
  targets: "=.",
  mention: /put|mirror/,
  matches: ["lftp -e 'mirror -R public /' web", "sftp web <<< 'put index.html'"],
  passes: ["lftp -e 'mirror / backup' web"],
}, {
  programs: "curl",
  ...TO_SERVER,
  secret: "-u --user",
  when: ["-T --upload-file", { "<words>": /^s?ftps?:/ }],
  targets: "-T --upload-file",
  mention: /-T.{0,200}ftps?:\/\//,
  matches: ["curl -T index.html ftp://web/"],
  passes: ["curl -O ftp://web/index.html"],
}, {
  programs: "aws",
  ...TO_BUCKET,
  valued: `--profile --region --output --query --endpoint-url --exclude --include --acl --cache-control
    --content-type --content-encoding --metadata --metadata-directive --storage-class --expires`,
  flags: "--delete --recursive",
  forms: [
    { verbs: "s3 sync|cp|mv", unless: "--dryrun" },
    { verbs: "s3api put-object", when: [], targets: "--body" },
  ],
  matches: ["aws s3 sync public s3://site", "aws s3api put-object --body index.html"],
  passes: ["aws s3 sync public s3://site --dryrun", "aws s3 cp s3://site/log ."],
}, {
  programs: "gsutil",
  ...TO_BUCKET,
  valued: "-h -o -u -x -y -a -j -z -L",
  flags: "-m -q -r -R -d",
  // To `cp`, -n means no clobber.
  forms: [{ verbs: "rsync", unless: "-n" }, { verbs: "cp|mv" }],
  matches: ["gsutil -m rsync -r public gs://site", "gsutil cp -n index.html gs://site"],
  passes: ["gsutil rsync -n public gs://site"],
}, {
  programs: "gcloud",
  ...TO_BUCKET,
  valued: "--project --account --configuration -x --exclude --cache-control --content-type",
  flags: "-r -R --recursive",
  verbs: "storage rsync|cp|mv, alpha storage rsync|cp",
  unless: "--dry-run",
  matches: ["gcloud storage rsync -r public gs://site"],
  passes: ["gcloud storage cp gs://site/log ."],
}, {
  programs: "s3cmd",
  ...TO_BUCKET,
  valued: "-c --config --exclude --include --add-header -m --mime-type --host --host-bucket",
  verbs: "sync|put",
  unless: "-n --dry-run",
  matches: ["s3cmd sync public/ s3://site"],
  passes: ["s3cmd -n sync public/ s3://site"],
}, {
  programs: "rclone",
  ...UPLOAD,
  service: "a bucket or a server",
  valued: "--config --exclude --include -f --filter --transfers --header-upload --backup-dir",
  verbs: "sync|copy|copyto|move|moveto|bisync",
  unless: "-n --dry-run",
  matches: ["rclone sync public web:site"],
  passes: ["rclone copy web:site backup"],
}, {
  programs: "azcopy",
  ...TO_BUCKET,
  verbs: "copy|cp|sync",
  unless: "--dry-run",
  matches: ["azcopy sync public https://site.example/web"],
  passes: ["azcopy copy https://site.example/web backup"],
}, {
  programs: "az",
  service: "a bucket",
  copies: true,
  valued: "-d --destination -c --container --container-name --account-name",
  verbs: "storage blob upload-batch|upload|sync",
  unless: "--dryrun",
  targets: "-s --source -f --file",
  matches: ["az storage blob upload-batch -s public -d web"],
  passes: ["az storage blob list"],
}];
