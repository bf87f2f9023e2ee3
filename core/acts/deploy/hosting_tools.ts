/** The tools of the hosts that are made for sites. */
import { type DeployRow, PRODUCTION, TAKES_DOWN } from "./row.ts";

const DEPLOY_HOOK =
  /api\.netlify\.com\/build_hooks\/|api\.vercel\.com\/v\d+\/integrations\/deploy\/|api\.render\.com\/deploy\/|api\.cloudflare\.com\/\S{0,99}\/deploy_hooks\/|\$\{?\w{0,99}(BUILD|DEPLOY)_HOOK/;

const BODY = "-F --field -f --raw-field --input";
const VERCEL_DEPLOY = {
  verbs: "deploy, ",
  except: `alias|aliases|api|bisect|blob|build|cache|cert|certs|curl|dev|dns|domain|domains|env|git|help|init,
    inspect|install|integration|link|list|ln|log|login|logout|logs|ls|open|project|projects|promote|pull,
    redeploy|remove|rm|rollback|rolling-release|rr|switch|target|teams|telemetry|whoami,
    activity|agent|alerts|buy|contract|crons|deploy-hooks|edge-config|events|firewall|flags|httpstat|mcp|metrics,
    integration-resource|ir|microfrontends|mf|redirects|routes|sandbox|skills|tokens|upgrade|usage|webhooks`,
  unless: "--dry --skip-domain",
  targets: "<operands>",
};
const SURGE_IDLE =
  /^(help|status|whoami|login|logout|tokens?|list|ls|revs|files|audit|stats|analytics|traffic|usage|load|audience|certs|dns|zone|config|plan|card|discard)$/;

export const HOSTING_TOOLS: readonly DeployRow[] = [{
  programs: "vercel vc",
  service: "Vercel",
  valued:
    `-Q --global-config -S --scope --token -T --team --api -m --meta -n --name --regions --archive --target
    --project --timeout`,
  flags: "--prod -y --yes -d --debug --no-color --non-interactive --prebuilt -f --force -l --logs --no-wait",
  chdir: "--cwd",
  config: "-A --local-config",
  secret: "-t -e --env -b --build-env",
  forms: [
    { ...VERCEL_DEPLOY, when: "--prod <unknown>" },
    { ...VERCEL_DEPLOY, when: { "--target": PRODUCTION }, mention: /--target.production/ },
    { verbs: "promote|rollback", except: "promote|rollback status", isRemote: true },
    { verbs: "alias|aliases|ln", when: { "<1>": /^(?!(ls|list|rm|remove)$)/ }, isRemote: true },
    // Without a target it keeps that of the old deployment.
    { verbs: "redeploy", unless: { "--target": /^(?!prod(uction)?$)/i }, isRemote: true },
    {
      verbs: "rolling-release|rr",
      when: { "<operands>": /^(start|approve|complete|abort)$/ },
      isRemote: true,
    },
    {
      verbs: "routes|firewall publish, routes|redirects promote|restore",
      variableVerb: "never",
      isRemote: true,
    },
    { verbs: "api", valued: "-X --method", when: { "-X --method": /^(?!(get|head)$)/i }, isRemote: true },
    // A body makes the request a POST.
    { verbs: "api", valued: `-X --method ${BODY}`, when: BODY, unless: "-X --method", isRemote: true },
    // With `--safe` it skips whatever has an alias.
    { verbs: "remove|rm", unless: "--safe -s", ...TAKES_DOWN },
    {
      verbs: "project|projects|alias|aliases|domain|domains remove|rm",
      variableVerb: "never",
      ...TAKES_DOWN,
    },
  ],
  matches: [
    "vercel --prod",
    "vc --target=prod",
    "vc rollback",
    "vc alias a b",
    "vc redeploy a",
    "vc rr start",
    "vc routes publish",
    "vc api /v13/deployments -X POST",
    "vc api /v13/deployments -F name=a",
    "vc remove site",
    "vc project rm site",
  ],
  passes: ["vercel", "vercel ls --prod", "vercel alias ls", "vercel redeploy a --target preview"],
}, {
  programs: "netlify ntl netlify-cli",
  service: "Netlify",
  valued: `-m --message -s --site --alias -b --branch --context --secret-env --filter -f --functions --auth
    --site-name --team --timeout --data`,
  chdir: "--cwd",
  config: "--config",
  secret: "-a --env",
  targets: "-d --dir",
  forms: [
    { verbs: "deploy", when: "--trigger", isRemote: true },
    { verbs: "deploy", when: "--prod -p --prod-if-unlocked <unknown>" },
    { verbs: "api createSiteBuild|createSiteDeploy|restoreSiteDeploy|rollbackSiteDeploy", isRemote: true },
    { verbs: "deploy", when: "--alias -b --branch", branch: "--alias -b --branch" },
    { verbs: "sites:delete, api deleteSite|disableSite", ...TAKES_DOWN },
  ],
  matches: [
    "netlify deploy --trigger",
    "netlify deploy -p -d dist",
    "ntl api restoreSiteDeploy",
    "ntl deploy --alias main",
    "ntl sites:delete",
  ],
  passes: ["netlify deploy", "netlify deploy --prod=false", "netlify api listSites"],
}, {
  programs: "firebase firebase-tools",
  service: "Firebase",
  valued: "-P --project --account --token --only --except -m --message --expires",
  config: "-c --config",
  targets: "-p --public",
  forms: [
    { verbs: "deploy", when: { "--only": /(^|,)\s*(app)?hosting\b/ }, unless: "--dry-run" },
    {
      verbs: "deploy",
      unless: ["--dry-run", "--only", { "--except": /^(?=.*\bhosting(,|$))(?=.*\bapphosting(,|$))/ }],
    },
    { verbs: "hosting:clone", when: { "<last>": /:live$/ }, isRemote: true },
    { verbs: "hosting:channel:deploy live", variableVerb: "never" },
    { verbs: "apphosting:rollouts:create", isRemote: true },
    { verbs: "hosting:disable|hosting:sites:delete|apphosting:backends:delete", ...TAKES_DOWN },
  ],
  matches: [
    "firebase deploy --only functions,hosting",
    "firebase deploy",
    "firebase hosting:clone site:next site:live",
    "firebase hosting:channel:deploy live",
    "firebase apphosting:rollouts:create web",
    "firebase hosting:disable",
  ],
  passes: ["firebase deploy --only functions", "firebase deploy --except hosting,apphosting"],
}, {
  programs: "surge",
  service: "Surge",
  valued: "-d --domain -e --endpoint -m --message --token",
  // The verb may come before or after the project.
  unless: ["--stage -s --preview --version -V", { "<1>": SURGE_IDLE }, { "<2>": SURGE_IDLE }],
  targets: "-p --project <1>",
  mention: /\w\.\w|publish/,
  matches: ["surge dist site.example"],
  passes: ["surge list", "surge site.example revs"],
}, {
  programs: "swa static-web-apps-cli",
  service: "Azure Static Web Apps",
  valued: `-i --api-location -w --swa-config-location --deployment-token -da --data-api-location -al
    --api-language -av --api-version --env -n --app-name -R -S -T -C -c --config -cn`,
  flags: "-dr -pt -nu",
  chdir: "-a --app-location",
  secret: "-d -CS",
  verbs: "deploy",
  when: { "--env <operands> $SWA_CLI_DEPLOY_ENV": PRODUCTION },
  unless: "--dry-run -dr --print-token -pt",
  targets: "-O --output-location <operands>",
  matches: ["swa deploy dist --env production", "SWA_CLI_DEPLOY_ENV=production swa deploy"],
  passes: ["swa deploy dist", "swa deploy --env production -dr"],
}, {
  programs: "amplify aws-amplify",
  service: "AWS Amplify",
  forms: [{ verbs: "publish" }, { verbs: "delete", ...TAKES_DOWN }],
  matches: ["amplify publish", "amplify delete"],
  passes: ["amplify status"],
}, {
  programs: "aws",
  service: "AWS Amplify",
  valued: "--profile --region --output --query --endpoint-url",
  verbs: "amplify start-job|start-deployment",
  unless: { "<1>": /^help$/ },
  isRemote: true,
  matches: ["aws amplify start-job --app-id a1"],
  passes: ["aws amplify start-job help"],
}, {
  programs: "neocities",
  service: "Neocities",
  valued: "-e -d",
  unless: "--dry-run",
  forms: [{ verbs: "push|upload", targets: "<operands>" }, { verbs: "delete", ...TAKES_DOWN }],
  matches: ["neocities push public", "neocities delete index.html"],
  passes: ["neocities push --dry-run public"],
}, {
  programs: "s3_website",
  service: "a bucket",
  valued: "--config-dir",
  verbs: "push",
  unless: "--dry-run",
  targets: "--site",
  matches: ["s3_website push"],
  passes: ["s3_website push --dry-run"],
}, {
  programs: "git-ftp",
  service: "a server",
  valued: "-u --user -s --scope -b --branch -c --commit --syncroot --remote-root",
  secret: "-p --passwd",
  verbs: "push|init",
  unless: "--dry-run -D",
  matches: ["git-ftp push"],
  passes: ["git-ftp push --dry-run"],
}, {
  programs: "curl wget",
  service: "a deploy hook",
  secret: "-H -u --user -d --data -b --cookie",
  when: { "<words>": DEPLOY_HOOK },
  isRemote: true,
  mention: /_hooks\/|integrations\/deploy\//,
  matches: ["curl -X POST https://api.netlify.com/build_hooks/a1", 'wget "$VERCEL_DEPLOY_HOOK"'],
  passes: ["curl https://api.netlify.com/api/v1/sites", 'curl "$URL"'],
}];
