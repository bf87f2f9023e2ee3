import { UNATTENDED_FLAG, UNATTENDED_VARIABLE } from "../../core/clients/asking.ts";
import { CAN_STOP_FLAG } from "../../core/clients/entry_flags.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import { isAwaitedCommand } from "../../core/clients/lib/handlers.ts";
import { recordedTrust } from "../../core/clients/recorded_trust.ts";
import { checkTrust } from "../../core/clients/trust.ts";
import { type Check, type Depth, failed, passed, toDo, warned } from "../../core/lib/check.ts";
import { Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import type { Program } from "../../core/program/declaration.ts";
import { screeningHook } from "../../screening/hook/program.ts";
import { BEFORE_BINARY } from "../build/environment.ts";
import { installDir } from "../lib/machine.ts";
import { dispatcher, withEntriesOfTheirOwn } from "../lib/programs.ts";
import { ownCommand } from "../lib/self.ts";
import { type Document, readDocument, valueIn } from "../settings/document.ts";
import { entriesFor, type Entry } from "../settings/entries.ts";
import { findWired, type Wired } from "../settings/find.ts";
import { isReadOnly } from "../settings/read_only.ts";
import { checkSettings } from "./client_settings.ts";
import { checkControls } from "./controls.ts";
import { handoverOf } from "./handover.ts";
import { checkLoginShell } from "./login_shell.ts";
import { checkServerNames } from "./server_names.ts";
import { checkServers } from "./servers.ts";

const exitOnFailure = (command: string): string | undefined => /\|\|.*exit (\d)/.exec(command)?.[1];

/** How a handler falls short of the entry that setup would write. Hand-written ones may differ harmlessly. */
function wiringFault(wired: Wired, entry: Entry, client: Client, path: string): string | undefined {
  const { handler, group } = wired;
  const subject = `its ${entry.event} entry in ${path}`;
  const { matcher, hooks: [wanted] } = entry.group;
  if (!wired.path.startsWith("/")) return `${subject} does not name the program by an absolute path`;
  if (!isAwaitedCommand(handler, client)) return `${subject} is not a command that the client waits for`;
  if (![matcher, undefined, "", "*", ".*"].includes(group.matcher as string)) {
    return `${subject} has another matcher than it needs`;
  }
  const { conditionKey = "" } = client.settings;
  if (conditionKey in handler) {
    return `${subject} has a condition, "${conditionKey}", that can keep calls from it`;
  }
  if (!["number", "undefined"].includes(typeof handler.timeout)) {
    return `${subject} has a time-out that is not a number`;
  }
  if (Number(handler.timeout) < Number(wanted.timeout)) {
    return `${subject} has a time-out shorter than the program needs`;
  }
  const exceptions = (command: unknown): string => String(command).match(/--except=\S*/g)?.join() ?? "";
  if (exceptions(handler.command) !== exceptions(wanted.command)) {
    return `${subject} does not leave out exactly the wrapped servers`;
  }
  if (String(wanted.command).includes(UNATTENDED_FLAG) && !handler.command.includes(UNATTENDED_FLAG)) {
    return `${subject} lacks ${UNATTENDED_FLAG}, so it would ask with nobody there`;
  }
  const isSpoilable = Object.keys(fieldsOf(wanted.env)).some((name) => !(name in fieldsOf(handler.env))) ||
    (String(wanted.command).includes(CAN_STOP_FLAG) && !handler.command.includes(CAN_STOP_FLAG));
  if (isSpoilable) return `${subject} would lose its answer if a shell's start-up file printed anything`;
  const blocksOnFailure = Object.entries(client.settings.failClosed ?? {}).map(([key, value]) =>
    handler[key] === value
  );
  if (!entry.failsClosed) {
    return blocksOnFailure.includes(true) || /exit 2/.test(handler.command)
      ? `${subject} fails closed, which can send the agent round for ever`
      : undefined;
  }
  const failsClosed = !blocksOnFailure.includes(false) &&
    exitOnFailure(handler.command) === exitOnFailure(String(wanted.command));
  return failsClosed ? undefined : `${subject} would let the call run if the program crashed`;
}

/** The entries that setup would write for a program, where the client has it now. */
function wantedEntries(program: Program, all: readonly Wired[], client: Client, host: Host): Entry[] {
  const own = all.filter((wired) => wired.program === program);
  const path = own.at(-1)?.path ?? `${installDir(host)}/${program.name}`;
  const form = own.at(-1)?.handler.command.startsWith(BEFORE_BINARY) ? "binary" : "script";
  return entriesFor({ program, path, form }, client, host);
}

function checkWired(program: Program, all: Wired[], client: Client, host: Host, fix: string): Check[] {
  const own = all.filter((wired) => wired.program === program);
  const path = client.settings.path(host);
  const faults = wantedEntries(program, all, client, host).flatMap((entry) => {
    const found = own.filter(({ event }) => event === entry.event);
    if (found.length !== 1) {
      return `${path} has ${found.length || "no"} ${entry.event} entries for it; expected one`;
    }
    return wiringFault(found[0], entry, client, path) ?? [];
  });
  if (faults.length > 0 && isReadOnly(path)) {
    const byHand =
      `that file is read-only, so put in what \`${ownCommand()} wiring ${client.name}\` prints, where you manage it`;
    return faults.map((fault) => toDo(`${program.name} wiring`, fault, byHand));
  }
  if (faults.length > 0) return faults.map((fault) => failed(`${program.name} wiring`, fault, fix));
  return [passed(`${program.name} wiring`, `in ${path}`)];
}

function checkQuestions(
  { name, title, hangsUnattended }: Client,
  host: Pick<Host, "unattendedClients">,
  setup: string,
): Check[] {
  if (host.unattendedClients?.includes(name)) {
    return [
      passed(
        "questions",
        `calls that need your answer are blocked; \`${setup} --attended ${name}\` undoes that`,
      ),
    ];
  }
  const detail =
    `an unattended ${title} hangs on a question; to block instead, set ${UNATTENDED_VARIABLE}=1 ` +
    `for that run, or run \`${setup} ${UNATTENDED_FLAG} ${name}\``;
  return hangsUnattended ? [passed("questions", detail)] : [];
}

/** Whether a client will really run each of these programs. */
export async function checkClient(
  client: Client,
  programs: readonly Program[],
  host: Host,
  setup: string,
  depth: Depth = "full",
): Promise<{ checks: Check[]; wired: Wired[] }> {
  const fix = `run \`${setup} --client ${client.name}\``;
  let document: Document;
  try {
    document = readDocument(client.settings.path(host));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { checks: [failed("settings", error.message, `correct that file, then ${fix}`)], wired: [] };
  }
  const settings = valueIn(document.text, document.path);
  const found = findWired(settings, client);
  const checks = checkSettings(client, document, settings, found);
  const trustOf = recordedTrust(client, host);
  const started = withEntriesOfTheirOwn(programs, host);
  const entries = (): Entry[] => started.flatMap((program) => wantedEntries(program, found, client, host));
  const handover = trustOf && handoverOf(found, entries(), programs, trustOf, client, host, setup);
  const wired = handover?.current ?? found;
  for (const program of started.filter(({ subscriptions }) => subscriptions?.(host, client).length)) {
    const wiring = checkWired(program, wired, client, host, fix);
    checks.push(...wiring);
    const before = wired.find((one) => one.program === program && one.event === client.events.pre_tool);
    if (!before || depth !== "full" || wiring[0].status !== "ok") continue;
    const guards = program === dispatcher ? programs.filter((one) => !started.includes(one)) : [program];
    for (const guard of guards) checks.push(...await checkControls(guard, before, client, host, fix));
  }
  if (programs.some(({ asks }) => asks)) checks.push(...checkQuestions(client, host, setup));
  if (programs.includes(screeningHook)) checks.push(...checkServers(client, host, setup));
  checks.push(...checkServerNames(client, host));
  const own = wired.filter(({ program }) => programs.includes(program));
  checks.push(...await checkTrust(client, own, host, depth), ...handover?.checks ?? []);
  if (depth === "full" && own.length > 0) checks.push(...await checkLoginShell(client, host));
  if (!client.testedVersion) {
    const detail = `written from ${client.title}'s documentation, and never run against the real client`;
    checks.push(warned("adapter", detail, "make one call that should be blocked, and see that it is"));
  }
  return { checks, wired };
}
