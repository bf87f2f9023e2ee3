/** The clouds' own commands, by their verbs, and the tools that delete from cloud storage. */
import { LOOPBACK } from "../remote.ts";
import { type CloudRow, DELETE, DELETE_FILES } from "./row.ts";

const AWS_ENDPOINT = "--endpoint-url --endpoint $AWS_ENDPOINT_URL $AWS_ENDPOINT_URL_S3";
const AWS_ACCOUNT = { Profile: "--profile $AWS_PROFILE =current", Region: "--region" };
const GOOGLE_ACCOUNT = { Project: "--project --project_id $CLOUDSDK_CORE_PROJECT =current" };
const REMOTE = /^[^/]*:/;
const LOCAL_PATH = /^(?![^/]*[:$`])/;
/** No row lists every option that takes a value, so the destination is counted from the end. */
const SYNC = {
  ...DELETE_FILES,
  flags: "-m -q -R -d -f -a --delete --delete-removed --delete-unmatched-destination-objects",
  shows: { Destination: "<last>" },
  spares: { "<last>": LOCAL_PATH },
};

export const PROVIDERS: readonly CloudRow[] = [{
  programs: "aws aws-cli",
  valued:
    `--profile --region --endpoint-url --endpoint --output --query --color --ca-bundle --cli-read-timeout
    --cli-connect-timeout --cli-binary-format --exclude --include --acl --cache-control --storage-class --sse --content-type`,
  unless: ["--dryrun --generate-cli-skeleton", { "<last>": /^help$/ }],
  spares: { [AWS_ENDPOINT]: LOOPBACK },
  shows: { Resource: "<operands>", ...AWS_ACCOUNT },
  forms: [
    { verbs: "s3 rm|rb", ...DELETE_FILES },
    {
      verbs: "s3 sync",
      when: "--delete",
      ...SYNC,
      shows: { ...SYNC.shows, ...AWS_ACCOUNT },
      spares: { ...SYNC.spares, [AWS_ENDPOINT]: LOOPBACK },
    },
    {
      verbs: "* delete-*|batch-delete-*|admin-delete-*|terminate-*|purge-*|schedule-key-deletion, " +
        "* close-account|deregister-image|release-address|delete",
      except: "* delete-message*|*-tags|*-tag|*-tagging|delete-change-set|delete-alarms|terminate-session, " +
        "s3|configure|help *, dynamodb delete-item",
      ...DELETE,
    },
  ],
  matches: [
    "aws s3 rb s3://a",
    "aws s3 sync . s3://a --delete",
    "aws s3 sync --expires 2030-01-01 . s3://a --delete",
    "aws --no-cli-pager eks delete-cluster --name a",
  ],
  passes: ["aws sqs delete-message --queue-url q", "aws ec2 delete-tags", "aws s3 cp delete-me.txt s3://a"],
}, {
  programs: "gcloud",
  valued: "--project --account --configuration --zone --region --location --format --filter --command",
  except:
    "help|config|topic|components|auth|emulators, tasks delete, * * tags|executions|operations|describe|list, * * * tags",
  shows: { Resource: "<operands>", ...GOOGLE_ACCOUNT },
  isLoose: true,
  forms: [
    { verbs: "storage rm, alpha|beta storage rm", ...DELETE_FILES },
    { verbs: "storage rsync", when: "--delete-unmatched-destination-objects", ...SYNC },
    { verbs: "** delete|destroy|purge|bulk-delete", ...DELETE },
  ],
  matches: [
    "gcloud storage rm -r gs://a",
    "gcloud storage rsync . gs://a --delete-unmatched-destination-objects",
    "gcloud projects delete shop",
  ],
  passes: ["gcloud config configurations delete old", "gcloud help projects delete"],
}, {
  programs: "az",
  valued: "-n --name -g --resource-group --subscription --ids --query -o --output --account-name -s --source",
  except: "config|find|extension|tag|account|cache|alias, storage message, deployment * delete",
  unless: "--dryrun",
  spares: { "--connection-string": /UseDevelopmentStorage=true|devstoreaccount1/ },
  shows: {
    Resource: "-n --name --ids -s --source",
    Group: "-g --resource-group",
    Subscription: "--subscription =current",
  },
  forms: [{
    verbs: "** delete|delete-batch|purge, storage remove",
    valued: "--connection-string",
    ...DELETE,
  }],
  matches: ["az vm delete -g shop -n web"],
  passes: ["az tag delete --name old", "az storage message delete --id 1"],
}, {
  programs: "doctl hcloud linode-cli scw vultr-cli civo oci exo openstack ibmcloud",
  verbs: "** delete|del|rm|remove|destroy|terminate|rebuild|bulk-delete",
  except: "help|auth|context|config|plugin|apikey|tag|tags, compute tag, kubernetes|k8s cluster kubeconfig",
  valued: "--context -t --access-token",
  ...DELETE,
  shows: { Resource: "<operands>", Context: "--context $HCLOUD_CONTEXT" },
  matches: ["doctl compute droplet delete web -f", "hcloud server delete web"],
  passes: ["hcloud context delete old", "doctl auth remove --context old"],
}, {
  programs: "gsutil s3cmd s5cmd azcopy",
  valued: "-o -h -x -c --config --profile --endpoint-url --host --exclude --include",
  flags: "-m -q -R -d -f -a",
  unless: "-n",
  spares: { "--endpoint-url --host": LOOPBACK },
  forms: [
    { verbs: "rm|rb|del|remove", ...DELETE_FILES, shows: { Resource: "<operands>" } },
    { verbs: "rsync|sync", when: "-d --delete --delete-removed --delete-destination", ...SYNC },
  ],
  matches: [
    "gsutil -m rm -r gs://a",
    "gsutil rsync -d -r dist gs://a",
    "s5cmd -r 3 sync --acl private --delete . s3://a",
  ],
  passes: ["gsutil rsync -r dist gs://a", "gsutil rsync -n -d dist gs://a"],
}, {
  programs: "mc mcli",
  verbs: "rm|rb",
  ...DELETE_FILES,
  shows: { Resource: "<operands>" },
  spares: { "<operands>": /^(local\w*\/|[./])/ },
  matches: ["mc rb --force prod/uploads"],
  passes: ["mc alias rm prod"],
}, {
  programs: "rclone",
  valued:
    "--config --exclude --include -f --filter --transfers --checkers --min-age --max-age --log-file --bwlimit",
  unless: "-n",
  forms: [
    {
      verbs: "purge|delete|deletefile|cleanup",
      when: { "<operands>": REMOTE },
      ...DELETE_FILES,
      shows: { Resource: "<operands>" },
    },
    {
      verbs: "sync",
      unless: "--backup-dir --suffix",
      ...SYNC,
      safer: "use rclone copy, which deletes nothing",
    },
  ],
  matches: ["rclone delete --max-depth 1 remote:a", "rclone sync --exclude-from skip.txt dist remote:a"],
  passes: ["rclone sync remote:a ./copy", "rclone config delete remote"],
}];
