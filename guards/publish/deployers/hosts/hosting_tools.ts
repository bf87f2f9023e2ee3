/** The hosts' own tools. */
import { likeliest, mayMatch, type ToolCall, wordsOf } from "../lib/tool_call.ts";
import type { Tool } from "./tool.ts";

const PRODUCTION = /^prod(uction)?$/i;
/** Where owners name their own environments, only such a name shows that one is not live. */
const PREVIEW = /^(stag(e|ing)|preview|dev(elop(ment)?)?|test(ing)?|qa|uat|sandbox|pr)([-_]?\d+)?$/i;
const FIREBASE_SITE = /(^|,)\s*(app)?hosting\b/;
const DEPLOY_HOOK =
  /api\.netlify\.com\/build_hooks\/|api\.vercel\.com\/v\d+\/integrations\/deploy\/|api\.render\.com\/deploy\/|api\.cloudflare\.com\/\S{0,99}\/deploy_hooks\/|\$\{?\w{0,99}(BUILD|DEPLOY)_HOOK/;

const mayName = (call: ToolCall, options: string, pattern: RegExp): boolean =>
  call.values(options).some((word) => mayMatch(word, pattern));

function namesPreview(call: ToolCall, options: string): boolean {
  const name = call.values(options).at(-1);
  return name !== undefined && name.known && PREVIEW.test(name.text);
}

export const WRANGLER_GRAMMAR = {
  valued:
    "--cwd --config -c --env -e --env-file --project-name --branch --commit-hash --commit-message --name " +
    "--command --file --profile --assets --message -m --var --define",
  flags: "--dry-run --remote --local --yes -y",
};

export const HOSTING_TOOLS: readonly Tool[] = [
  {
    programs: "vercel vc",
    service: "Vercel",
    valued: "--cwd -A --local-config -Q --global-config -S --scope -t --token -T --team --api -e --env -b " +
      "--build-env -m --meta -n --name --regions --archive --target --project --timeout",
    flags:
      "--prod -y --yes -d --debug --no-color --non-interactive --prebuilt -f --force -l --logs --no-wait",
    chdir: "--cwd",
    config: "-A --local-config",
    secret: "-t -e --env -b --build-env",
    mention: "--prod|--target.production",
    ways: [
      {
        verbs: "deploy, ",
        except:
          "alias, aliases, api, bisect, blob, build, cache, cert, certs, curl, dev, dns, domain, domains, " +
          "env, git, help, init, inspect, install, integration, link, list, ln, log, login, logout, logs, ls, " +
          "open, project, projects, promote, pull, redeploy, remove, rm, rollback, rolling-release, rr, switch, " +
          "target, teams, telemetry, whoami",
        when: (call) => call.mayBeOn("--prod") || mayName(call, "--target", PRODUCTION),
        unless: "--dry --skip-domain",
        paths: likeliest,
      },
      { verbs: "promote, rollback", except: "promote status, rollback status", isRemote: true },
      {
        verbs: "alias, aliases, ln",
        when: (_, rest) => rest.length > 0 && !/^(ls|list|rm|remove)$/.test(likeliest(rest)[0].text),
        isRemote: true,
      },
      {
        // Without a target it keeps that of the old deployment.
        verbs: "redeploy",
        when: (call) => call.values("--target").length === 0 || mayName(call, "--target", PRODUCTION),
        isRemote: true,
      },
      {
        verbs: "rolling-release, rr",
        when: (_, rest) => wordsOf(rest).some((word) => mayMatch(word, /^(start|approve|complete|abort)$/)),
        isRemote: true,
      },
    ],
  },
  {
    programs: "netlify ntl netlify-cli",
    service: "Netlify",
    valued: "-d --dir -m --message -s --site --alias -b --branch --context --env --secret-env --filter -f " +
      "--functions -a --auth --site-name --team --timeout --cwd --config --data",
    chdir: "--cwd",
    output: "-d --dir",
    config: "--config",
    secret: "-a --env",
    ways: [
      { verbs: "deploy", when: (call) => call.isOn("--trigger"), isRemote: true },
      { verbs: "deploy", when: (call) => call.mayBeOn("--prod -p") || call.isOn("--prod-if-unlocked") },
      {
        verbs: "api createSiteBuild, api createSiteDeploy, api restoreSiteDeploy, api rollbackSiteDeploy",
        isRemote: true,
      },
    ],
  },
  {
    programs: "firebase firebase-tools",
    service: "Firebase",
    valued: "-P --project --account --token -c --config --only --except -m --message -p --public --expires",
    output: "-p --public",
    config: "-c --config",
    ways: [
      {
        verbs: "deploy",
        when: (call) =>
          call.values("--only").length > 0
            ? mayName(call, "--only", FIREBASE_SITE)
            : !call.values("--except").at(-1)?.text.split(",").includes("hosting"),
        unless: "--dry-run",
      },
      {
        verbs: "hosting:clone",
        when: (_, rest) => wordsOf(rest).slice(1).some((word) => mayMatch(word, /:live$/)),
        isRemote: true,
      },
      { verbs: "hosting:channel:deploy live" },
      { verbs: "hosting:disable, apphosting:rollouts:create", isRemote: true },
    ],
  },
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
    programs: "surge",
    service: "Surge",
    valued: "-p --project -d --domain -e --endpoint -m --message --token",
    output: "-p --project",
    mention: "\\w\\.\\w|publish",
    ways: [{
      // Its verb may come before or after the project.
      when: (_, rest) =>
        !likeliest(rest).slice(0, 2).some(({ text }) =>
          /^(help|whoami|login|logout|tokens?|list|ls|revs|files|audit|stats|analytics|traffic|usage|load|audience|certs|dns|zone|config|plan|card|discard)$/
            .test(text)
        ),
      unless: "--stage -s --preview --version -V",
      paths: (rest) => likeliest(rest).slice(0, 1),
    }],
  },
  {
    programs: "gh-pages",
    service: "GitHub Pages",
    pushes: true,
    valued:
      "-d --dist -s --src -b --branch -e --dest -m --message -g --tag -r --repo -p --depth -o --remote -u " +
      "--user -v --remove --git --cname --before-add",
    output: "-d --dist",
    mention: "-d|--dist",
    ways: [{
      when: (call) => call.values("-d --dist").length > 0 || call.mayBeOn("-d"),
      unless: "-n --no-push",
    }],
  },
  {
    programs: "ghp-import ghp_import",
    service: "GitHub Pages",
    pushes: true,
    valued: "-c --cname -m --message -r --remote -b --branch -x --prefix",
    mention: "-p|--push",
    ways: [{ when: (call) => call.mayBeOn("-p --push"), paths: likeliest }],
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
    programs: "swa static-web-apps-cli",
    service: "Azure Static Web Apps",
    valued: "-a --app-location -i --api-location -O --output-location -w --swa-config-location -d " +
      "--deployment-token -da --data-api-location -al --api-language -av --api-version -n --app-name -R -S -T " +
      "-C -CS -c --config -cn",
    flags: "-dr -pt -nu",
    chdir: "-a --app-location",
    output: "-O --output-location",
    secret: "-d -CS",
    ways: [{
      verbs: "deploy",
      // The value of --env is optional, so it is among the operands.
      when: (call, rest) =>
        [...call.values("--env"), ...wordsOf(rest), call.invocation.env.get("SWA_CLI_DEPLOY_ENV")]
          .some((word) => word && mayMatch(word, PRODUCTION)),
      unless: "--dry-run -dr --print-token -pt",
      paths: (rest) => likeliest(rest).filter(({ text }) => !PRODUCTION.test(text)),
    }],
  },
  { programs: "amplify aws-amplify", service: "AWS Amplify", ways: [{ verbs: "publish" }] },
  {
    programs: "aws",
    service: "AWS Amplify",
    valued: "--profile --region --output --query --endpoint-url",
    ways: [{
      verbs: "amplify start-job, amplify start-deployment",
      when: (_, rest) => rest[0]?.word.text !== "help",
      isRemote: true,
    }],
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
    programs: "curl wget",
    service: "a deploy hook",
    secret: "-H -u --user -d --data -b --cookie",
    mention: "_hooks/|integrations/deploy/",
    ways: [{
      when: ({ invocation }) => invocation.words.some(({ text }) => DEPLOY_HOOK.test(text)),
      isRemote: true,
    }],
  },
];
