/** The tools of the platforms that run any application. */
import { type DeployRow, PREVIEW } from "./row.ts";

export const WRANGLER = {
  programs: "wrangler wrangler2",
  valued: `--cwd --config -c --env -e --env-file --project-name --branch --commit-hash --commit-message --name
    --command --file --profile --assets --message -m --var --define`,
  flags: "--dry-run --remote --local --yes -y",
  secret: "--var --define",
};

export const PLATFORM_TOOLS: readonly DeployRow[] = [{
  // Pages deploys and `gate_workers` have rows of their own, in wrangler.ts.
  ...WRANGLER,
  service: "Cloudflare Workers",
  chdir: "--cwd",
  config: "-c --config",
  unless: "--dry-run",
  forms: [
    { verbs: "deploy|publish", targets: "--assets <operands>" },
    { verbs: "versions deploy, rollback", isRemote: true },
  ],
  matches: ["npx wrangler@4 deploy", "wrangler rollback"],
  passes: ["wrangler deploy --dry-run", "wrangler versions upload"],
}, {
  programs: "opennextjs-cloudflare",
  service: "Cloudflare Workers",
  valued: "-e --env",
  config: "-c --config",
  verbs: "deploy",
  unless: "--dry-run",
  matches: ["opennextjs-cloudflare deploy"],
  passes: ["opennextjs-cloudflare preview"],
}, {
  programs: "fly flyctl",
  service: "Fly.io",
  valued: "-a --app --access-token -i --image --build-secret --strategy --dockerfile",
  chdir: "--path",
  config: "-c --config",
  secret: "-t -e --env --build-arg",
  unless: "--build-only",
  forms: [{ verbs: "deploy", targets: "<operands>" }, { verbs: "launch", unless: "--no-deploy" }],
  matches: ["fly deploy", "flyctl launch"],
  passes: ["fly deploy --build-only", "fly launch --no-deploy"],
}, {
  programs: "render",
  service: "Render",
  valued: "-o --output --commit --image",
  verbs: "deploys create",
  isRemote: true,
  matches: ["render deploys create srv-1"],
  passes: ["render deploys list"],
}, {
  programs: "railway",
  service: "Railway",
  valued: "-s --service -e --environment -p --project -m --message",
  unless: { "-e --environment": PREVIEW },
  forms: [
    { verbs: "up, deployment up", targets: "<operands>" },
    { verbs: "redeploy, deployment redeploy", isRemote: true },
  ],
  matches: ["railway up", "railway redeploy -e $STAGE"],
  passes: ["railway up -e staging"],
}, {
  programs: "deno",
  service: "Deno Deploy",
  valued: "--org --app --token",
  config: "--config",
  variableVerb: "never",
  targets: "<operands>",
  forms: [
    { verbs: "deploy create", unless: "--dry-run" },
    { verbs: "deploy", except: "deploy env|logs", when: "--prod <unknown>" },
  ],
  matches: ["deno deploy create", "deno deploy --prod"],
  passes: ["deno deploy", "deno $TASK --prod"],
}, {
  programs: "deployctl",
  service: "Deno Deploy",
  valued: "-p --project --org --entrypoint --include --exclude --import-map --token --env-file",
  config: "--config",
  secret: "--env",
  when: "--prod <unknown>",
  forms: [
    { verbs: "deploy", unless: "--dry-run", targets: "<operands>" },
    { verbs: "deployments redeploy", isRemote: true },
  ],
  matches: ["deployctl deploy --prod", "deployctl deployments redeploy --prod"],
  passes: ["deployctl deploy"],
}, {
  programs: "gcloud",
  service: "Google Cloud",
  valued: "--project --account --configuration --format --verbosity -v --version --region",
  secret: "--set-env-vars --update-env-vars",
  forms: [
    { verbs: "app deploy, beta|alpha app deploy", unless: "--no-promote", targets: "<operands>" },
    { verbs: "run deploy, beta run deploy", unless: "--no-traffic", targets: "--source" },
    { verbs: "app services set-traffic, app versions migrate, run services update-traffic", isRemote: true },
  ],
  matches: ["gcloud app deploy", "gcloud run deploy web --source .", "gcloud app versions migrate v2"],
  passes: ["gcloud app deploy --no-promote"],
}, {
  programs: "kamal",
  service: "Kamal",
  valued: "-d --destination -h --hosts -r --roles --version",
  config: "-c --config-file",
  unless: { "-d --destination": PREVIEW },
  forms: [{ verbs: "deploy|redeploy|setup" }, { verbs: "rollback, app boot", isRemote: true }],
  matches: ["kamal deploy -h web1", "kamal rollback v1"],
  passes: ["kamal deploy -d staging"],
}, {
  programs: "heroku",
  service: "Heroku",
  valued: "-a --app -r --remote -t --to",
  forms: [{ verbs: "builds:create" }, {
    verbs:
      `container:release|pipelines:promote|releases:rollback|rollback, container release, pipelines promote,
      releases rollback`,
    isRemote: true,
  }],
  matches: ["heroku builds:create", "heroku pipelines:promote"],
  passes: ["heroku releases"],
}, {
  programs: "sst",
  service: "SST",
  valued: "--stage --target",
  config: "--config",
  verbs: "deploy",
  unless: { "--stage": PREVIEW },
  matches: ["sst deploy --stage production"],
  passes: ["sst deploy --stage pr-12"],
}];
