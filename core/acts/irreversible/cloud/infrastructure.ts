/** The tools that make infrastructure match its description. */
import { APPLY, type CloudRow, DESTROY } from "./row.ts";

const FORGET = { does: "change the record of what infrastructure exists" };
const PLAN = "show the owner the output of a plan";
const UNATTENDED = "--auto-approve --non-interactive --terragrunt-non-interactive --all <1> <stdin>";
const withAll = (verb: string): string => `${verb}, run-all|run|stack ${verb}, stack run ${verb}`;

export const INFRASTRUCTURE: readonly CloudRow[] = [{
  programs: "terraform tofu opentofu terragrunt",
  hasSingleDashes: true,
  isLoose: true,
  valued: `--chdir --var --var-file --target --exclude --replace --state --state-out --backup --parallelism
    --lock-timeout --working-dir --terragrunt-working-dir`,
  flags: "--auto-approve --no-color --destroy --all --force --json --compact-warnings",
  unless: "--h",
  shows: {
    Only: "--target",
    Folder: "--chdir --working-dir",
    Workspace: "$TF_WORKSPACE",
    Variables: "--var-file",
  },
  safer: PLAN,
  forms: [
    { verbs: withAll("destroy"), ...DESTROY },
    { verbs: withAll("apply"), when: "--destroy", ...DESTROY },
    { verbs: withAll("apply"), when: UNATTENDED, unless: "--refresh-only", ...APPLY },
    { verbs: "apply", when: { "$TF_CLI_ARGS $TF_CLI_ARGS_apply <unknown>": /auto-approve/ }, ...APPLY },
    { verbs: "run-all apply", ...APPLY },
    { verbs: "state rm|push", ...FORGET, shows: { Resource: "<operands>" }, safer: undefined },
    { verbs: "workspace delete", when: "--force", ...FORGET, shows: { Workspace: "<1>" }, safer: undefined },
  ],
  matches: [
    "terragrunt run --all -- destroy",
    "tofu apply -destroy",
    "yes | terraform apply",
    "TF_CLI_ARGS_apply=-auto-approve terraform apply",
    "terragrunt run-all apply",
    "terraform state rm aws_instance.web",
    "terraform workspace delete -force old",
  ],
  passes: ["terraform apply -var size=2", "terraform state rm -dry-run a.b", "brew install terraform"],
}, {
  programs: "pulumi",
  valued: "-s --stack -C --cwd",
  unless: "--preview-only",
  shows: { Stack: "-s --stack =current", Folder: "-C --cwd" },
  forms: [
    { verbs: "destroy|down|dn", ...DESTROY, safer: "show the owner the output of --preview-only" },
    { verbs: "up|update", when: "-y --yes -f --skip-preview <stdin> $PULUMI_SKIP_CONFIRMATIONS", ...APPLY },
    { verbs: "stack rm|remove, state delete|remove|rm", ...FORGET, shows: { Name: "<1> -s --stack" } },
  ],
  matches: ["pulumi down", "pulumi up -y", "pulumi stack rm prod --force"],
  passes: ["pulumi up", "pulumi config rm size"],
}, {
  programs: "cdk aws-cdk cdktf cdktf-cli",
  valued: "--profile -a --app -c --context --require-approval",
  shows: { Stack: "<operands>", Profile: "--profile $AWS_PROFILE" },
  forms: [
    { verbs: "destroy", ...DESTROY },
    { verbs: "deploy", when: { "--require-approval": /^never$/ }, unless: "--no-execute", ...APPLY },
    { verbs: "deploy|apply", when: "--auto-approve -y --yes", ...APPLY },
  ],
  matches: ["cdk destroy Shop", "cdk deploy --require-approval never", "cdktf deploy --auto-approve"],
  passes: ["cdk synth", "cdk deploy"],
}, {
  programs: "sst serverless sls sam amplify azd",
  valued: "-s --stage --stack-name --profile --aws-profile --region -r",
  shows: { Stack: "--stack-name", Stage: "-s --stage", Profile: "--profile --aws-profile $AWS_PROFILE" },
  forms: [
    { verbs: "remove|delete|down, env remove", ...DESTROY },
    { verbs: "deploy", when: { "<words>": /^--no-confirm-changeset$/ }, ...APPLY },
  ],
  matches: ["npx sst remove --stage production", "sam deploy --no-confirm-changeset"],
  passes: ["sst secret remove KEY", "sam build"],
}];
