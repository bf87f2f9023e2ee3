/** The tools of the hosts that are made for sites. */
import { likeliest, mayMatch, wordsOf } from "../lib/tool_call.ts";
import { mayName, PRODUCTION } from "./environments.ts";
import type { Tool } from "./tool.ts";

const FIREBASE_SITE = /(^|,)\s*(app)?hosting\b/;
const DEPLOY_HOOK =
  /api\.netlify\.com\/build_hooks\/|api\.vercel\.com\/v\d+\/integrations\/deploy\/|api\.render\.com\/deploy\/|api\.cloudflare\.com\/\S{0,99}\/deploy_hooks\/|\$\{?\w{0,99}(BUILD|DEPLOY)_HOOK/;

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
    programs: "neocities",
    service: "Neocities",
    valued: "-e -d",
    ways: [{ verbs: "push, upload", unless: "--dry-run", paths: likeliest }],
  },
  {
    programs: "s3_website",
    service: "a bucket",
    valued: "--site --config-dir",
    output: "--site",
    ways: [{ verbs: "push", unless: "--dry-run" }],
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
