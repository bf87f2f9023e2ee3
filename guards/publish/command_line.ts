import { CLIENT_NAMES } from "../../core/clients/mod.ts";
import { YES_MINUTES } from "../../core/consent/request.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printable, printableLines, quoted } from "../../core/lib/text.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { anyFailed, formatCheck } from "../../core/lib/check.ts";
import { answerPerson, doctorAnswer } from "../../core/program/command_line.ts";
import { type ApprovalRequest, approve, checkoutOf, missingFrom } from "./approval/approve.ts";
import { RAPID_MINUTES, timeAgo } from "./approval/last_publish.ts";
import { APPROVE_OPTIONS, FOR_COMMAND_FLAG } from "./approval/options.ts";
import { requireUnchanged } from "./approval/unchanged.ts";
import {
  datesFault,
  minutesSincePublish,
  type Preview,
  previewOf,
  waitingPublish,
} from "./decision/preview.ts";
import { selfChecks } from "./doctor/self_checks.ts";
import { selfTest } from "./doctor/self_test.ts";
import type { Facts } from "./lib/facts.ts";
import { onlyDeletes } from "./lib/ledger.ts";
import { SITES_FILE, STATE_DIR } from "./config/places.ts";

const name = "publish-guard";
const help = `Blocks a push, a deploy or a merge that would change a live site without a fresh approval.

Usage:
  ${name} [--client ${CLIENT_NAMES.join("|")}] < payload.json
  ${name} --approve REPO [--summary TEXT] [--rapid-redeploy --quote TEXT] [--commit HASH] [--artifact DIR]
  ${name} --approve REPO --action NAME [--summary TEXT] [--rapid-redeploy --quote TEXT]
  ${name} --doctor [--json] | --test

  --approve REPO    record that the owner said yes to publishing REPO's HEAD, once
  --summary TEXT    what they approved; without it, a terminal shows the change and asks
  --rapid-redeploy  allow it soon after the last publish; --quote gives their own words
  --commit HASH     refuse unless HEAD is at that commit
  --artifact DIR    bind the approval to the files in DIR as they are now
  --action NAME     approve a merge, workflow or MCP call in place of HEAD; its block gives the name
  --covers ID       approve only the publish whose block gave this ID
  --unchanged ID    fail if that publish has changed since its dialog opened; a yes runs this first
  --doctor          check the config, the sites and the ledger, and run controls
  --test            check the rules on a made-up world

It exits 0 to allow or for success, and 2 with the reason otherwise.

Config: ${SITES_FILE.standard}, or $${SITES_FILE.variable}
Ledger: ${STATE_DIR.standard}, or $${STATE_DIR.variable}

Example:
  ${name} --approve ~/site --summary "Post about the spring release"`;

const options = {
  approve: { type: "string" },
  ...APPROVE_OPTIONS,
  unchanged: { type: "string" },
  doctor: { type: "boolean" },
  json: { type: "boolean" },
  test: { type: "boolean" },
  client: { type: "string" },
} as const;

/** The terminal that a person runs the command at. */
export interface Terminal {
  show(text: string): void;
  /** The line that they type. */
  ask(question: string): string;
}

async function saysYes(
  { text, diff }: Preview["shown"],
  terminal: Terminal,
  facts: Pick<Facts, "ask">,
): Promise<boolean> {
  while (true) {
    terminal.show(diff ? `${text}\nType d to see the diff.` : text);
    const answer = terminal.ask("Approve it? [y/N] ").trim();
    if (!diff || !/^d(iff)?$/i.test(answer)) return /^y(es)?$/i.test(answer);
    terminal.show(printableLines(await facts.ask("diff", diff)) || "No file differs.\n");
  }
}

function tooSoon(minutes: number, isInPerson: boolean): Refusal {
  const next = isInPerson
    ? "add --rapid-redeploy."
    : 'add --rapid-redeploy --quote "the owner\'s own words". At a terminal, the owner can leave out --summary instead.';
  return new Refusal(
    `Nothing was approved. The last publish was ${timeAgo(minutes)}, ` +
      `and another within ${RAPID_MINUTES} minutes is a rapid redeploy.\nNext: ${next}`,
  );
}

/** Records a yes, once the owner has seen the change. A request that is complete as it stands is asked nothing. */
async function approveAsked(given: ApprovalRequest, facts: Facts, terminal?: Terminal): Promise<Answer> {
  const { repo, config } = await checkoutOf(given, facts);
  const [isComplete, named] = [
    missingFrom(given) === undefined,
    given.commit ?? given.action ?? given.covers,
  ];
  const asks = terminal !== undefined && !isComplete;
  // There only the owner may run this, perhaps from a client's own prompt, and they have named what they approve.
  const isInPerson = asks || (!isComplete && named !== undefined && config.confirm === "principal");
  const waiting = asks || given.covers ? await waitingPublish(repo, given, facts) : undefined;
  // A publish that was blocked for want of a yes has passed the date rules.
  const fault = waiting || (given.covers && !asks) ? undefined : await datesFault(repo, given, facts);
  if (fault && isInPerson) throw new Refusal(`Nothing was approved. ${fault}`);
  let request = { ...given, isInPerson, sends: waiting?.commit };
  if (asks) {
    const { shown, isRapid, limits } = await previewOf(repo, given, waiting, facts);
    if (!await saysYes(shown, terminal, facts)) throw new Refusal("Nothing was approved.");
    request = { ...request, ...limits, rapid: given.rapid || isRapid };
  } else if (!given.rapid && (isComplete || isInPerson)) {
    const minutes = await minutesSincePublish(repo, given, waiting, facts);
    if (minutes !== undefined) throw tooSoon(minutes, isInPerson);
  }
  const { repo: root, head_sha } = await approve(request, facts);
  const what = `${printable(root)} ${
    head_sha ? `at ${head_sha.slice(0, 7)}` : `by ${quoted(given.action!)}`
  }`;
  const isDeletion = onlyDeletes(waiting?.pass?.updates) && !waiting!.builds;
  const done = `Approved one ${
    isDeletion ? `deletion from the remote of ${printable(root)}` : `publish of ${what}`
  }, within ${YES_MINUTES} minutes.`;
  return { code: 0, stdout: fault ? `${done}\nBut as it stands, ${fault}` : done };
}

export function commandLine(args: string[], facts: Facts, terminal?: Terminal): Promise<Answer> {
  const isForCommand = args[0] === FOR_COMMAND_FLAG;
  const usage = { name: isForCommand ? "gatehouse approve" : name, help, options };
  return answerPerson(usage, args.slice(isForCommand ? 1 : 0), async ({ values, positionals }) => {
    refuseExtra(positionals);
    if (values.unchanged !== undefined) {
      await requireUnchanged(values.unchanged, facts);
      return { code: 0 };
    }
    const modes = [values.approve !== undefined, values.doctor, values.test].filter(Boolean);
    if (modes.length !== 1) {
      throw new UsageError("Expected one of --approve, --doctor and --test.");
    }
    if (values.doctor) return doctorAnswer(name, await selfChecks(facts), values.json);
    if (values.test) {
      const checks = await selfTest();
      const tally = `${checks.filter(({ status }) => status === "ok").length}/${checks.length} passed`;
      const lines = [...checks.map((check) => formatCheck(check)), tally];
      return { code: anyFailed(checks) ? 2 : 0, stdout: lines.join("\n") };
    }
    const path = (typed: string): string => resolve(expandHome(typed, facts.host.home));
    const { summary, quote, commit, action, covers, "rapid-redeploy": rapid } = values;
    const artifact = values.artifact === undefined ? undefined : path(values.artifact);
    const dir = path(values.approve!);
    return await approveAsked(
      { dir, summary, quote, rapid, commit, artifact, action, covers },
      facts,
      terminal,
    );
  });
}
