import type { Host } from "../../core/lib/host.ts";
import { terminalJson } from "../../core/lib/json.ts";
import { printable } from "../../core/lib/text.ts";
import { type Parsed, refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { unknownCommand } from "../../core/program/command_line.ts";
import { runProgram } from "../lib/command_line.ts";
import { readKnownServer } from "../tools/known_servers.ts";
import { changesText, itemText, visible } from "./display.ts";
import { Door } from "./door.ts";
import { STATES } from "./items.ts";
import { applyChoice, NOTHING_WAITS, review, summariesOf } from "./review.ts";

const name = "screening-door";
const help = `Shows the owner what screening has held, to release or block. It deletes nothing.

Usage:
  ${name} [review]               review each waiting item in turn
  ${name} list [--all] [--json]  what is waiting; with --all, what has been decided too
  ${name} show ID [--json]       one item, whole
  ${name} release ID             let the agent have that content, or make that send once
  ${name} block ID               keep it, and hold its sender's later mail
  ${name} unblock SENDER         screen that sender's mail as usual again
  ${name} changes SERVER         the old and new text of a wrapped server's changed descriptions

Examples:
  ${name} list
  gatehouse contacts review`;
const options = { json: { type: "boolean" }, all: { type: "boolean" } } as const;
const COMMANDS = ["review", "list", "show", "release", "block", "unblock", "changes"];
const OPERANDS: Record<string, string> = { unblock: "a sender", changes: "the id that doctor gives" };

async function run({ values, positionals }: Parsed<typeof options>, host: Host): Promise<string | void> {
  const [command = "review", ...rest] = positionals;
  const door = new Door(host);
  if (!COMMANDS.includes(command)) throw unknownCommand(command, COMMANDS);
  const operand = command === "review" || command === "list" ? "" : rest.shift();
  refuseExtra(rest);
  if (operand === undefined) {
    throw new UsageError(`${command} needs ${OPERANDS[command] ?? "an item's id"}.`);
  }
  if (command === "changes") return changesText(readKnownServer(operand, host).changes);
  await door.tryToRecover();
  if (command === "review") return await review(door);
  if (command === "release" || command === "block") return await applyChoice(door, command, operand);
  if (command === "unblock") {
    return await door.unblock(operand).then(() => `Unblocked ${printable(operand)}.`);
  }
  if (command === "show") {
    const { state, item } = door.find(operand);
    return values.json ? terminalJson({ ...item, state }) : itemText(item, state);
  }
  const summaries = summariesOf(door, values.all ? STATES : ["held"]);
  const lines = summaries.map(({ id, state, at, sender, reason }) =>
    `${id}  ${state}  ${printable(at)}  ${visible(sender, 80)}  ${visible(reason, 200)}`
  );
  return values.json ? terminalJson(summaries) : lines.join("\n") || NOTHING_WAITS;
}

await runProgram({ name, help, options }, async (parsed, host) => {
  // Nothing is left open, and an ordinary exit saves the code cache.
  return { code: 0, stdout: await run(parsed, host) ?? undefined, isAbrupt: false };
});
