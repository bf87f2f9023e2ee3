/** Keeps the ledger in step with what becomes of a question or an approval. */
import { heardAgain } from "../../../core/consent/session.ts";
import { Refusal } from "../../../core/lib/errors.ts";
import { fieldsOf } from "../../../core/lib/json.ts";
import { printable, quoted } from "../../../core/lib/text.ts";
import type { LogEntry } from "../../../core/log/record.ts";
import type { FollowUp } from "../../../core/program/handler.ts";
import { block, PASS, type Verdict } from "../../../core/verdict.ts";
import type { Facts } from "../lib/facts.ts";
import { type Attempt, isAttempt, isPlainPush } from "./attempt.ts";
import { hasLanded, lastRecorded, recordOf } from "./last_publish.ts";
import { endSessionPass, keepSessionPass, passNow, withPass } from "./pass.ts";
import { changeSince } from "./unchanged.ts";

type Records = Pick<Facts, "ledger" | "now" | "inspect" | "contains" | "commitOf" | "ask">;

const published = ({ subject, commit, isPaused }: Attempt): LogEntry => (
  { event: "publish", cause: isPaused ? "paused" : "approval_spent", subject, commit }
);

/** A dialog may stay open while something commits or builds, so the line that a yes runs checks for that first. */
function asked(attempt: Attempt, { question, command }: FollowUp, { ledger, now }: Records): Verdict {
  const { pass, check, passSession, askAgainAs, subject } = attempt;
  if (askAgainAs !== undefined) {
    return block([], {
      what: `a deploy of ${quoted(subject, Infinity)}`,
      why:
        "It needs the owner's yes, and this client would deploy files that change while its dialog is open.",
      next: `run this, which asks the owner and then checks the files first:\n  ${printable(askAgainAs)}`,
      cause: "unapproved",
      subject,
    });
  }
  if (pass && passSession !== undefined) keepSessionPass(pass, passSession, question!, ledger, now());
  if (command === undefined || check === undefined) return PASS;
  const held = `${check} && ${command.trim()}`;
  return { ...PASS, command: pass ? withPass(held, pass, ledger, now()) : held };
}

/** What the agent must know if the call in a dialog did not do what the owner said yes to. */
async function surprise(attempt: Attempt, isPending: boolean, facts: Records): Promise<string | undefined> {
  const { commit, showsYes, check, pass, passSession, files, builds } = attempt;
  const { repository } = await facts.inspect({ dir: attempt.repo });
  // Where the command checked more than HEAD, it has said what it found.
  const isChecked = check !== undefined && !isPlainPush(attempt);
  if (isChecked) return undefined;
  if (commit === undefined) {
    const change = files && attempt.filesIn && await changeSince(attempt, facts);
    return change && `Since the question, ${change}, and that may have gone live. Tell the owner.`;
  }
  const [source = "HEAD", sent = commit] = attempt.revisions?.[0] ?? [];
  if (!pass?.updates && (!repository || await facts.commitOf(repository, source) !== sent)) {
    // Git's hook holds a push to its commit. Any other publish needs the check in the rewritten command.
    const outcome = showsYes || check
      ? "Gatehouse let nothing newer go live. To publish the new commit, run the original command again."
      : "something newer may have gone live. Tell the owner.";
    return `The yes was for commit ${
      commit.slice(0, 7)
    } alone. HEAD has moved since the question, and ${outcome}`;
  }
  if (repository && files?.upload && !builds) {
    const { path, hash } = files.upload;
    if (await facts.ask("fingerprint", { gitDir: repository.gitDir, path }) !== hash) {
      return `The files in ${
        quoted(path)
      } have changed since the question, and the new ones may have gone live. Tell the owner.`;
    }
  }
  if (pass && check === undefined && passSession === undefined && isPending) {
    return "That push has not landed. The check inside git cannot see a yes that was given for this tool. " +
      "If that refused it, run the same command in your own shell tool.";
  }
}

async function ran(attempt: Attempt, facts: Records): Promise<Verdict> {
  const { push, showsYes, approval, repo } = attempt;
  if (approval !== undefined) facts.ledger.spend(repo);
  // A push that failed, or is running in the background, shows in git if it lands.
  const isPending = !!showsYes && !await hasLanded(push!, facts);
  if (!isPending) facts.ledger.record(recordOf(attempt, facts.now()));
  const context = await surprise(attempt, isPending, facts);
  return { ...PASS, records: isPending ? [] : [published(attempt)], context };
}

/** The decision held no lock, so another session may have published, or spent the approval, since. */
function spent(attempt: Attempt, { ledger, now }: Records): Verdict {
  const { site, repo, commit, after, approval, heard, pass, isShared, isPaused, subject } = attempt;
  const last = lastRecorded(site, ledger, now());
  const spent_by = heardAgain(last?.spent_by, heard);
  if (spent_by && last!.head_sha === commit) {
    ledger.record({ ...last!, spent_by });
    return PASS;
  }
  const isThere = approval === undefined ||
    ledger.approvalsFor(repo).some((one) => fieldsOf(one).created_at === approval);
  if (!isPaused && (last?.consumed_at !== after || !isThere || isShared)) {
    return block([], {
      what: `a publish of ${quoted(subject, Infinity)}`,
      why: "Another publish went ahead while this one was being checked, so it has no approval now.",
      next: "run it again, if it is still needed.",
      cause: "unapproved",
      subject,
    });
  }
  ledger.spend(repo);
  ledger.record({ ...recordOf(attempt, now()), spent_by: heard });
  if (pass) ledger.keepPass(passNow(pass, now()));
  return { ...PASS, records: [published(attempt)] };
}

export async function followUp(news: FollowUp, facts: Records): Promise<Verdict> {
  const { stage, details: attempt } = news;
  if (!isAttempt(attempt)) {
    if (stage === "closed") return PASS;
    throw new Refusal("the record of that publish is damaged");
  }
  return await facts.ledger.exclusively(() => {
    if (stage === "asked") return asked(attempt, news, facts);
    if (stage === "ran") return ran(attempt, facts);
    if (stage === "spent") return spent(attempt, facts);
    endSessionPass(attempt, facts.ledger, facts.now());
    return PASS;
  }).catch((error) => {
    // Keeping count is no reason to stop what the owner has let through.
    if (attempt.isPaused) return { ...PASS, records: [published(attempt)] };
    throw error;
  });
}
