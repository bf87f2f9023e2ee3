/** Pages deploys and `gate_workers`, which hold in every checkout. A site's Worker is in hosts/. */
import { WRANGLER_GRAMMAR } from "./platform_tools.ts";
import type { ToolCall } from "../lib/tool_call.ts";
import { uploader } from "../../../guards/publish/deployers/lib/uploader.ts";

const WORKER_CHANGES = [
  "deploy",
  "publish",
  "versions deploy",
  "triggers deploy",
  "rollback",
  "delete",
  "secret put",
  "secret delete",
  "secret bulk",
  "secret:bulk",
];
const D1_CHANGES = ["d1 execute", "d1 migrations apply"];

function changesWorker(call: ToolCall): boolean {
  const runs = (verbs: string[]): boolean => verbs.some((verb) => call.names(verb));
  return (runs(WORKER_CHANGES) && !call.isOn("--dry-run")) || (runs(D1_CHANGES) && call.isOn("--remote")) ||
    runs(["d1 delete", "d1 time-travel restore"]);
}

export const wrangler = uploader({
  programs: ["wrangler", "wrangler2"],
  title: "a Pages deploy",
  service: "Cloudflare Pages",
  destinations: { "--project-name": "project", "--branch": "branch", "--env": "environment" },
  verbs: ["pages deploy", "pages publish", "pages deployment create"],
  ...WRANGLER_GRAMMAR,
  unapprovable: ["--cwd", "--config", "-c", "--dry-run"],
  secret: "--var --define",
  variables: /^(CLOUDFLARE|CF|WRANGLER)_/,
  async ownerOnly(call, facts) {
    if (!changesWorker(call)) return undefined;
    const file = await facts.config();
    if (file.state === "loaded" && !file.value.gatesWorkers) return undefined;
    return "The config sets gate_workers, and no approval covers a change to a Worker or a remote D1 command.";
  },
});
