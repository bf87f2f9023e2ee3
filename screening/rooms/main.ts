import { anyFailed, type Check, failed, passed } from "../../core/lib/check.ts";
import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { terminalJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printError, readStdin } from "../../core/lib/stdio.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { type Parsed, UsageError } from "../../core/program/arguments.ts";
import { doctorAnswer, unknownCommand } from "../../core/program/command_line.ts";
import { runProgram } from "../lib/command_line.ts";
import { unpin } from "../mesh/pins.ts";
import { brokerCheck } from "../mesh/service.ts";
import { digestOf } from "../model/digests.ts";
import type { Note } from "../model/message.ts";
import { RoomsClient } from "./client.ts";
import { joinedRooms, roomNamed } from "./joined.ts";
import { tokenOf } from "./protocol.ts";
import type { NoteContent } from "./room_notes.ts";
import { serveNotes } from "./service.ts";

const name = "room-notes";
const SETUP_ADVICE = "Run `gatehouse setup`, so that screening may show the room's notes.";

interface Context {
  readonly client: RoomsClient;
  readonly host: Host;
  readonly reason?: string;
}

interface Command {
  /** Those in brackets may be left out. */
  readonly operands: string;
  readonly does: string;
  /** Gives what to print, as text and as JSON. */
  run(operands: string[], context: Context): Promise<[text: string, json?: unknown]>;
}

/** `sha256sum` prints a bare one. */
const digestArgument = (text: string): string =>
  /^[\da-f]{64}$/i.test(text.trim()) ? `sha256:${text.trim()}` : text;

function lineOf({ digest, verdict, by, at, reason }: Note): string {
  const says = reason ? `  who says: ${JSON.stringify(reason)}` : "";
  return printable(`${digest}  ${verdict}  by ${by}  at ${at}${says}`);
}

const COMMANDS: Record<string, Command> = {
  id: {
    operands: "",
    does: "this agent's id, for a room's creator or a screener's owner",
    run: (_, { client }) => client.id().then((id) => [id, { id }]),
  },
  create: {
    operands: "NAME",
    does: "make a room, and print its token",
    async run([room], { client }) {
      const token = await client.create(room);
      printError(SETUP_ADVICE);
      return [token, { token }];
    },
  },
  token: {
    operands: "ROOM",
    does: "print a room's token, which is a secret",
    run: ([room], { host }) => roomNamed(room, host).then(tokenOf).then((token) => [token, { token }]),
  },
  join: {
    operands: "[TOKEN]",
    does: "keep a room's token, given here or on standard input",
    async run([token], { client }) {
      const room_id = await client.join(token ?? await readStdin());
      return [`Joined ${room_id}. ${SETUP_ADVICE}`, { room_id }];
    },
  },
  rooms: {
    operands: "",
    does: "list the rooms that you have made or joined",
    run(_, { host }) {
      const rooms = joinedRooms(host).map(({ room_id, name, creator }) => ({ room_id, name, creator }));
      const lines = rooms.map(({ room_id, name }) => printable(`${room_id}  ${name ?? ""}`));
      return Promise.resolve([lines.join("\n") || "No rooms.", rooms]);
    },
  },
  admit: {
    operands: "ROOM AGENT",
    does: "let an agent in",
    run: ([room, agent], { client }) => client.admit(room, agent).then(() => ["Admitted."]),
  },
  expel: {
    operands: "ROOM AGENT",
    does: "shut an agent out",
    run: ([room, agent], { client }) => client.expel(room, agent).then(() => ["Expelled."]),
  },
  record: {
    operands: "ROOM DIGEST",
    does: "record a file on the room's drive",
    run: ([room, digest], { client }) =>
      client.record(room, digestArgument(digest)).then(() => ["Recorded."]),
  },
  write: {
    operands: "ROOM DIGEST VERDICT",
    does: "note pass, flag or hold on a file; --reason TEXT says why",
    async run([room, digest, verdict], { client, reason }) {
      const note = await client.write(room, digestArgument(digest), { verdict, reason } as NoteContent);
      return [lineOf(note), note];
    },
  },
  read: {
    operands: "ROOM [DIGEST]",
    does: "the notes on a file, or on the whole drive",
    async run([room, digest], { client }) {
      const notes = await client.read(room, digest && digestArgument(digest));
      return [notes.map(lineOf).join("\n") || "No notes.", notes];
    },
  },
  unpin: {
    operands: "NAME",
    does: "trust the next key of a handle, registrar or notes service",
    run: ([pinned], { host }) => unpin(pinned, host).then(() => ["Unpinned."]),
  },
  serve: {
    operands: "",
    does: "be the notes service of a mesh of your own, until SIGTERM",
    run: (_, { host }) => serveNotes(host).then(() => [""]),
  },
};

const usage = Object.entries(COMMANDS)
  .map(([command, { operands, does }]) => `  ${`${command} ${operands}`.padEnd(26)} ${does}`);
const help = `Writes and reads signed notes on the files of a room, so that one look serves every member.

Usage: ${name} COMMAND [--json], or ${name} --doctor

${usage.join("\n")}

ROOM is a room's name or id. The broker is $MESH_URL, and $MESH_CREDS_FILE names its credential file.

Example:
  ${name} read team`;
const flag = { type: "boolean" } as const;
const options = { reason: { type: "string" }, json: flag, doctor: flag } as const;

async function selfChecks({ client, host }: Context): Promise<Check[]> {
  const checks = [await brokerCheck(host)];
  for (const { room_id, name = room_id } of anyFailed(checks) ? [] : joinedRooms(host)) {
    const title = `room ${quoted(String(name), 60)}`;
    const fix = "check that the service runs, and that the room's creator has admitted this agent";
    const failure = await client.read(room_id, digestOf("")).then(() => undefined, messageOf);
    checks.push(failure === undefined ? passed(title, "its notes can be read") : failed(title, failure, fix));
  }
  return checks;
}

async function run({ values, positionals }: Parsed<typeof options>, host: Host): Promise<Answer> {
  const [command, ...operands] = positionals;
  const context = { client: new RoomsClient(host), host, reason: values.reason };
  if (values.doctor) return doctorAnswer(name, await selfChecks(context), values.json);
  if (command === undefined) return { code: 0, stdout: help };
  if (!Object.hasOwn(COMMANDS, command)) throw unknownCommand(command, Object.keys(COMMANDS));
  const expected = COMMANDS[command].operands.split(" ").filter(Boolean);
  const needed = expected.filter((word) => !word.startsWith("["));
  if (operands.length > expected.length || operands.length < needed.length) {
    throw new UsageError(`Expected: ${command} ${expected.join(" ")}`);
  }
  const [text, json = { done: true }] = await COMMANDS[command].run(operands, context);
  return { code: 0, stdout: values.json ? terminalJson(json) : text };
}

await runProgram({ name, help, options }, run);
