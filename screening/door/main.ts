import type { Host } from "../../core/lib/host.ts";
import { terminalJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printable } from "../../core/lib/text.ts";
import { refuseExtra, UsageError } from "../../core/program/arguments.ts";
import { answerPerson, runCommandLine, unknownCommand } from "../../core/program/command_line.ts";
import { AuditChain } from "../audit/chain.ts";
import { itemText } from "./display.ts";
import { Door, STATES } from "./door.ts";
import { decide, review, summariesOf } from "./review.ts";

const name = "screening-door";
const help = `Shows the owner what screening has held, to release or block. Nothing is ever deleted.

Usage:
  ${name} [review]               review each waiting item in turn
  ${name} list [--all] [--json]  what is waiting; with --all, what has been decided too
  ${name} show ID [--json]       one item, whole
  ${name} release ID             let the agent have it, once
  ${name} block ID               keep it, and hold its sender's later mail
  ${name} unblock SENDER         screen that sender's mail as usual again

Examples:
  ${name} list
  gatehouse contacts review`;
const options = { json: { type: "boolean" }, all: { type: "boolean" } } as const;
const COMMANDS = ["review", "list", "show", "release", "block", "unblock"];

function run(args: string[], host: Host): Promise<Answer> {
  return answerPerson(
    { name, help, options },
    args,
    async ({ values, positionals: [command = "review", ...rest] }) => {
      const door = new Door(host, new AuditChain(host));
      const done = (stdout?: string): Answer => ({ code: 0, stdout });
      if (!COMMANDS.includes(command)) throw unknownCommand(command, COMMANDS);
      const [operand] = command === "review" || command === "list" ? [""] : rest.splice(0, 1);
      refuseExtra(rest);
      if (operand === undefined) {
        throw new UsageError(
          `${command} needs ${command === "unblock" ? "a sender" : "an item's id"}.`,
        );
      }
      if (command === "review") return await review(door).then(() => done());
      if (command === "release" || command === "block") return done(await decide(door, command, operand));
      if (command === "unblock") {
        return await door.unblock(operand).then(() => done(`Unblocked ${printable(operand)}.`));
      }
      if (command === "show") {
        const { state, item } = door.find(operand);
        return done(values.json ? terminalJson({ ...item, state }) : itemText(item, state));
      }
      const summaries = summariesOf(door, values.all ? STATES : ["held"]);
      const lines = summaries.map(({ id, state, at, sender, reason }) =>
        `${id}  ${state}  ${printable(at)}  ${printable(sender, 80)}  ${printable(reason, 200)}`
      );
      return done(
        values.json ? terminalJson(summaries) : lines.join("\n") || "Nothing is waiting at the door.",
      );
    },
  );
}

await runCommandLine(name, run);
