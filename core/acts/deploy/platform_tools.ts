/** The tools of the platforms that run any application. */
import { type DeployRow, PREVIEW, TAKES_DOWN } from "./row.ts";

export const WRANGLER = {
  programs: "wrangler wrangler2",
  valued: `--cwd --config -c --env -e --env-file --project-name --branch --commit-hash --commit-message --name
    --command --file --profile --assets --message -m --var --define`,
  flags: "--dry-run --dryRun --remote --local --yes -y",
  secret: "--var --define",
};

export const PLATFORM_TOOLS: readonly DeployRow[] = [{
  // Pages deploys and `gate_workers` have rows of their own, in wrangler.ts.
  ...WRANGLER,
  service: "Cloudflare Workers",
  chdir: "--cwd",
  config: "-c --config",
  unless: "--dry-run --dryRun",
  forms: [
    { verbs: "deploy|publish", targets: "--assets <operands>" },
    { verbs: "versions deploy, rollback", isRemote: true },
    { verbs: "delete, pages project delete", variableVerb: "never", service: "Cloudflare", ...TAKES_DOWN },
  ],
  matches: ["npx wrangler@4 deploy", "wrangler rollback", "wrangler pages project delete site"],
  passes: ["wrangler deploy --dry-run", "wrangler versions upload"],
}, {
  // Cloudflare's and Cloud Foundry's tools have the same name.
  programs: "cf",
  service: "Cloudflare or Cloud Foundry",
  verbs: "deploy|push",
  unless: "--dry-run --dryRun",
  matches: ["cf deploy"],
  passes: ["cf deploy --dry-run"],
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
  forms: [{ verbs: "deploy", targets: "<operands>" }, { verbs: "launch", unless: "--no-deploy" }, {
    verbs: "destroy, apps destroy|delete|remove|rm",
    variableVerb: "never",
    ...TAKES_DOWN,
  }],
  matches: ["fly deploy", "flyctl launch", "fly apps destroy web"],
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
    { verbs: "down|delete", ...TAKES_DOWN },
  ],
  matches: ["railway up", "railway redeploy -e $STAGE", "railway down"],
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
    { verbs: "functions deploy, beta|alpha functions deploy", targets: "--source" },
    { verbs: "app services set-traffic, app versions migrate, run services update-traffic", isRemote: true },
    { verbs: "app|run services delete", variableVerb: "never", ...TAKES_DOWN },
  ],
  matches: [
    "gcloud app deploy",
    "gcloud run deploy web --source .",
    "gcloud functions deploy api",
    "gcloud app versions migrate v2",
    "gcloud run services delete web",
  ],
  passes: ["gcloud app deploy --no-promote"],
}, {
  programs: "kamal",
  service: "Kamal",
  valued: "-d --destination -h --hosts -r --roles --version",
  config: "-c --config-file",
  unless: { "-d --destination": PREVIEW },
  forms: [{ verbs: "deploy|redeploy|setup" }, { verbs: "rollback, app boot", isRemote: true }, {
    verbs: "remove, app stop|remove",
    variableVerb: "never",
    ...TAKES_DOWN,
  }],
  matches: ["kamal deploy -h web1", "kamal rollback v1", "kamal remove"],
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
  }, { verbs: "destroy|apps:destroy|maintenance:on, apps destroy", variableVerb: "never", ...TAKES_DOWN }],
  matches: ["heroku builds:create", "heroku pipelines:promote", "heroku apps:destroy"],
  passes: ["heroku releases"],
}, {
  programs: "sst",
  service: "SST",
  valued: "--stage --target",
  config: "--config",
  unless: { "--stage": PREVIEW },
  forms: [{ verbs: "deploy" }, { verbs: "remove", ...TAKES_DOWN }],
  matches: ["sst deploy --stage production", "sst remove"],
  passes: ["sst deploy --stage pr-12"],
}];
