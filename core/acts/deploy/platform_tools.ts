/** The tools of the platforms that run any application. */
import { likeliest } from "../lib/tool_call.ts";
import { namesPreview } from "./environments.ts";
import type { Tool } from "./tool.ts";

export const WRANGLER_GRAMMAR = {
  valued:
    "--cwd --config -c --env -e --env-file --project-name --branch --commit-hash --commit-message --name " +
    "--command --file --profile --assets --message -m --var --define",
  flags: "--dry-run --remote --local --yes -y",
};

export const PLATFORM_TOOLS: readonly Tool[] = [
  {
    // Pages deploys and `gate_workers` have rules of their own, in ../wrangler.ts.
    programs: "wrangler wrangler2",
    service: "Cloudflare Workers",
    ...WRANGLER_GRAMMAR,
    chdir: "--cwd",
    output: "--assets",
    config: "-c --config",
    secret: "--var --define",
    ways: [
      { verbs: "deploy, publish", unless: "--dry-run", paths: likeliest },
      { verbs: "versions deploy, rollback", unless: "--dry-run", isRemote: true },
    ],
  },
  {
    programs: "opennextjs-cloudflare",
    service: "Cloudflare Workers",
    valued: "-c --config -e --env",
    config: "-c --config",
    ways: [{ verbs: "deploy", unless: "--dry-run" }],
  },
  {
    programs: "fly flyctl",
    service: "Fly.io",
    valued:
      "-a --app -c --config -t --access-token -i --image -e --env --build-arg --build-secret --strategy " +
      "--dockerfile --path",
    chdir: "--path",
    config: "-c --config",
    secret: "-t -e --env --build-arg",
    ways: [
      { verbs: "deploy", unless: "--build-only", paths: likeliest },
      { verbs: "launch", unless: "--no-deploy --build-only" },
    ],
  },
  {
    programs: "render",
    service: "Render",
    valued: "-o --output --commit --image",
    ways: [{ verbs: "deploys create", isRemote: true }],
  },
  {
    programs: "railway",
    service: "Railway",
    valued: "-s --service -e --environment -p --project -m --message",
    ways: [
      {
        verbs: "up, deployment up",
        when: (call) => !namesPreview(call, "-e --environment"),
        paths: likeliest,
      },
      {
        verbs: "redeploy, deployment redeploy",
        when: (call) => !namesPreview(call, "-e --environment"),
        isRemote: true,
      },
    ],
  },
  {
    programs: "deno",
    service: "Deno Deploy",
    valued: "--org --app --token --config",
    config: "--config",
    mention: "deploy\\b.{0,200}--prod",
    ways: [
      {
        verbs: "deploy create",
        when: (call) => call.names("deploy create"),
        unless: "--dry-run",
        paths: likeliest,
      },
      {
        verbs: "deploy",
        except: "deploy env, deploy logs",
        when: (call) => call.names("deploy") && call.mayBeOn("--prod"),
        paths: likeliest,
      },
    ],
  },
  {
    programs: "deployctl",
    service: "Deno Deploy",
    valued:
      "-p --project --org --entrypoint --include --exclude --import-map --token --config --env --env-file",
    config: "--config",
    secret: "--env",
    ways: [
      { verbs: "deploy", when: (call) => call.mayBeOn("--prod"), unless: "--dry-run", paths: likeliest },
      { verbs: "deployments redeploy", when: (call) => call.mayBeOn("--prod"), isRemote: true },
    ],
  },
  {
    programs: "gcloud",
    service: "Google Cloud",
    valued: "--project --account --configuration --format --verbosity -v --version --source --region",
    output: "--source",
    secret: "--set-env-vars --update-env-vars",
    ways: [
      { verbs: "app deploy, beta app deploy, alpha app deploy", unless: "--no-promote", paths: likeliest },
      { verbs: "run deploy, beta run deploy", unless: "--no-traffic" },
      {
        verbs: "app services set-traffic, app versions migrate, run services update-traffic",
        isRemote: true,
      },
    ],
  },
  {
    programs: "kamal",
    service: "Kamal",
    valued: "-d --destination -c --config-file -h --hosts -r --roles --version",
    config: "-c --config-file",
    ways: [
      { verbs: "deploy, redeploy, setup", when: (call) => !namesPreview(call, "-d --destination") },
      {
        verbs: "rollback, app boot",
        when: (call) => !namesPreview(call, "-d --destination"),
        isRemote: true,
      },
    ],
  },
  {
    programs: "heroku",
    service: "Heroku",
    valued: "-a --app -r --remote -t --to",
    ways: [
      { verbs: "builds:create" },
      {
        verbs:
          "container:release, container release, pipelines:promote, pipelines promote, releases:rollback, " +
          "releases rollback, rollback",
        isRemote: true,
      },
    ],
  },
  {
    programs: "sst",
    service: "SST",
    valued: "--stage --config --target",
    config: "--config",
    ways: [{ verbs: "deploy", when: (call) => !namesPreview(call, "--stage") }],
  },
];
