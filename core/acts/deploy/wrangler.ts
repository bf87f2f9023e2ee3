/** Uploads to Cloudflare Pages and changes to a Worker, which count in every checkout. */
import { hasOption, optionValue } from "../../shell/options.ts";
import type { Invocation } from "../../shell/types.ts";
import { hasUnknownProgram, toolNameOf } from "../../shell/word.ts";
import type { Found } from "../lib/act.ts";
import type { Family } from "../lib/reading.ts";
import { likeliest, ToolCall } from "../lib/tool_call.ts";
import { WRANGLER_GRAMMAR } from "./platform_tools.ts";

const PROGRAMS = ["wrangler", "wrangler2"];
/** The first is the plain spelling. The folder follows the verb. */
const UPLOADS = ["pages deploy", "pages publish", "pages deployment create"];
const DESTINATIONS = { "--project-name": "project", "--branch": "branch", "--env": "environment" };
const ODD_OPTIONS = ["--cwd", "--config", "-c", "--dry-run"];
/** These change where it deploys. */
const VARIABLES = /^(CLOUDFLARE|CF|WRANGLER)_/;
const SECRET = "--var --define";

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

function uploadBy(call: ToolCall, verb: string, { words, env }: Invocation): Found {
  const verbWords = verb.split(" ").map((part) => call.operands.find(({ text }) => text === part));
  const args = words.slice(1).filter((word) => !verbWords.includes(word) && word.text !== "--");
  const option = ODD_OPTIONS.find((name) => hasOption(call, name));
  // Otherwise the plain command would deploy something else, or to somewhere else.
  const isPlain = !option && args.every(({ known }) => known) &&
    !env.keys().some((name) => VARIABLES.test(name));
  return {
    kind: "pages",
    output: likeliest(call.after(verb)!).at(0),
    destination: Object.entries(DESTINATIONS)
      .map(([option, noun]) => ({ noun, name: optionValue(call, option)?.text }))
      .filter(({ name }) => name !== undefined),
    oddity: verb === UPLOADS[0]
      ? option ?? words.find(({ text }) => text === "--")?.text
      : `the alias "${verb}"`,
    plainArguments: isPlain ? args.map(({ text }) => text) : undefined,
    secret: SECRET,
  };
}

export const wrangler: Family = {
  kind: "pages",
  programs: PROGRAMS,
  mention: /\bwrangler2?\b[^\n]{0,200}\bpages\s+(deploy|publish|deployment\s+create)\b/,
  reader: (reading) => (invocation) => {
    const isNamed = PROGRAMS.includes(toolNameOf(invocation.words[0]));
    if (!isNamed && !hasUnknownProgram(invocation)) return;
    const call = new ToolCall(invocation, WRANGLER_GRAMMAR);
    if (call.asksForHelp) return;
    const verb = UPLOADS.find((one) => call.names(one));
    if (verb) reading.add(invocation, uploadBy(call, verb, invocation));
    else if (isNamed && changesWorker(call)) reading.add(invocation, { kind: "worker", secret: SECRET });
  },
};
