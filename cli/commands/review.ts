import { summaryOf } from "../../core/consent/request.ts";
import { requestNamed, waitingRequests } from "../../core/consent/terminal.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { HomeAccess, Host } from "../../core/lib/host.ts";
import { terminalJson } from "../../core/lib/json.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { unknownCommand } from "../../core/program/command_line.ts";
import { Door } from "../../screening/door/door.ts";
import { NOTHING_WAITS, summariesOf } from "../../screening/door/review.ts";
import { defineCommand } from "../lib/command.ts";
import { canAsk, heading, print, withTilde } from "../lib/terminal.ts";
import { localTime } from "../lib/time.ts";
import { answerItem, reviewItem } from "../review/mail.ts";
import { requireOwner, show } from "../review/owner.ts";
import { answerUnseen, reviewRequest, rulesOf } from "../review/requests.ts";
import { installedMachine } from "../setup/installed.ts";

const VERBS = ["list", "approve", "deny"];

/** An agent may list too, so nothing here comes from a held item's sender. */
function list(door: Door, host: HomeAccess, asJson: boolean): void {
  const requests = waitingRequests(host).map((request) => {
    const { id, asked_at, call } = request;
    return { id, rule: rulesOf(request).join(", "), summary: summaryOf(request), asked_at, call };
  });
  const items = summariesOf(door, ["held"]).map(({ id, at, call_site }) => {
    const summary = call_site === "send" ? "a send that screening held" : "content that screening held";
    return { id, rule: "screening", summary, asked_at: at, call: undefined };
  });
  const all = [...requests, ...items];
  if (asJson || all.length === 0) return print(asJson ? terminalJson(all) : NOTHING_WAITS);
  for (const { id, rule, summary, asked_at, call } of all) {
    heading(`${id}  ${localTime(asked_at).slice(0, 16)}  ${rule}`);
    show([summary, ...call?.split("\n") ?? []].map((line) => `  ${withTilde(line, host.home)}`).join("\n"));
  }
}

async function reviewAll(door: Door, host: Host): Promise<void> {
  const all = [
    ...waitingRequests(host).map((request) => (place: string) => reviewRequest(request, host, place)),
    ...summariesOf(door, ["held"]).map((item) => (place: string) => reviewItem(door, item, place)),
  ];
  if (all.length === 0) print(NOTHING_WAITS);
  for (const [index, ask] of all.entries()) {
    if (index > 0) print("");
    const key = await ask(`${index + 1} of ${all.length}: `).catch((error) => {
      // One that was replaced while the owner read it must not end the review.
      if (!(error instanceof Refusal)) throw error;
      show(error.message);
    });
    if (key === "q") return;
  }
}

async function answer(id: string, isYes: boolean, asks: boolean, door: Door, host: Host): Promise<void> {
  const item = summariesOf(door, ["held"]).find((one) => one.id === id);
  if (!asks) {
    return await (item ? answerItem(door, id, isYes) : answerUnseen(requestNamed(id, host), isYes, host));
  }
  const key = await (item ? reviewItem(door, item) : reviewRequest(requestNamed(id, host), host));
  if (key !== "y") throw new Refusal("Nothing was approved.");
}

export const review = defineCommand({
  name: "review",
  summary: "Say yes or no to the calls and the mail that wait for you.",
  help: `Usage: gatehouse review                      show each in turn, and take one key
       gatehouse review list [--json]
       gatehouse review approve ID [--yes]
       gatehouse review deny ID

A call waits for a week if you could not be asked about it. A yes lets that same
call through once, within a day, and runs nothing itself. After a no, the agent
is told so. For held mail, a yes releases it and a no blocks its sender.

  --yes  do not show it and ask first; with no terminal, approve never does

Example:
  gatehouse review approve 3fa91c07be52`,
  options: { json: { type: "boolean" }, yes: { type: "boolean", short: "y" } },
  maxArguments: 2,
  async run({ values, positionals: [verb, ...rest] }) {
    if (verb !== undefined && !VERBS.includes(verb)) throw unknownCommand(verb, VERBS);
    const isAnswer = verb === "approve" || verb === "deny";
    if (!isAnswer) refuseExtra(rest);
    if (isAnswer && rest.length === 0) throw new UsageError(`${verb} needs an ID from \`review list\`.`);
    if (values.yes && !isAnswer) throw new UsageError("--yes goes with approve and one ID.");
    if (values.json && isAnswer) throw new UsageError("--json goes with list.");
    const host = installedMachine();
    const door = new Door(host);
    if (!isAnswer && (verb === "list" || values.json || !canAsk())) {
      list(door, host, !!values.json);
      return 0;
    }
    requireOwner(host);
    await door.tryToRecover();
    const asks = verb === "approve" && canAsk() && !values.yes;
    await (isAnswer
      ? answer(rest[0].toLowerCase(), verb === "approve", asks, door, host)
      : reviewAll(door, host));
    return 0;
  },
});
