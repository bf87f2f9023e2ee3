import { uploader } from "./lib/uploader.ts";

export const wrangler = uploader({
  programs: ["wrangler", "wrangler2"],
  title: "a Pages deploy",
  service: "Cloudflare Pages",
  destinations: { "--project-name": "project", "--branch": "branch", "--env": "environment" },
  verbs: ["pages deploy", "pages publish", "pages deployment create"],
  valued:
    "--cwd --config -c --env -e --env-file --project-name --branch --commit-hash --commit-message --name --command --file",
  unapprovable: ["--cwd", "--config", "-c", "--dry-run"],
  variables: /^(CLOUDFLARE|CF|WRANGLER)_/,
  otherTarget(runs, isOn) {
    const isWorker = (runs("deploy", "publish") && !isOn("--dry-run")) ||
      runs("versions deploy", "triggers deploy") || (runs("d1 execute") && isOn("--remote"));
    if (!isWorker) return undefined;
    const ownerOnly =
      "The config sets gate_workers, and no approval covers a Worker deploy or a remote D1 command.";
    return ({ gatesWorkers }) =>
      gatesWorkers ? { ownerOnly } : { harmless: "Worker and D1 commands are not gated." };
  },
});
