import { readCall } from "../../core/acts/read.ts";
import type { Client } from "../../core/clients/lib/client.ts";
import type { HookEvent, ToolCall } from "../../core/clients/lib/event.ts";
import { flattened } from "../../core/clients/lib/parts.ts";
import { toolPrefix } from "../../core/clients/lib/tool_names.ts";
import { resultParts } from "../../core/clients/results.ts";
import { commandOf, isKind } from "../../core/clients/tools.ts";
import { withDeadline } from "../../core/lib/deadline.ts";
import { type Host, sibling } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import type { Caller } from "../../core/program/handler.ts";
import { protectionVerdict } from "../../core/protection/mod.ts";
import { screeningPlaces } from "../../core/protection/places.ts";
import { neverFailing } from "../../core/runner/never_failing.ts";
import { allow, block, PASS, type Verdict } from "../../core/verdict.ts";
import { deadlineSeconds, isWanted, loadScreeningConfig } from "../config/mod.ts";
import { type CallSite, goesThrough } from "../model/message.ts";
import { standIn } from "../model/unseen.ts";
import { Socket } from "../pipeline/socket.ts";
import {
  coverageOf,
  type Sends,
  sendsAnything,
  sendsIn,
  type Tool,
  toolMessage,
} from "../tools/call_sites.ts";
import { cautionNotice, holdNotice, refusalNotice } from "../tools/notices.ts";
import { type Outgoing, outgoingOf } from "../tools/outgoing.ts";
import { isToolOf } from "./joined_names.ts";

/** A shell's other arguments stay here, and would keep a released send from being known again. */
const inputOf = (call: ToolCall): string => isKind(call, "shell") ? commandOf(call) : flattened(call.input);

function toolOf(call: ToolCall, sends: Sends): Tool {
  const mcp = call.readings.filter(({ server }) => server !== undefined);
  return {
    spellings: [call.tool, ...mcp.map(({ server, name }) => `mcp__${server}__${name}`)],
    isMcp: mcp.length > 0,
    sends,
    isFetching: isKind(call, "fetch"),
  };
}

/** Screening these again would hold what the owner has just released. */
function isScreenedAlready(call: ToolCall, wrapped: readonly string[], client: Client, host: Host): boolean {
  const { server, server_name, command } = fieldsOf(call.input);
  const onlyServer = call.readings.length === 1 ? call.readings[0].server : undefined;
  // Each client reads one of these arguments, and may ignore the other.
  const named = /resource/i.test(call.tool) && isKind(call, "fetch") ? [server, server_name] : [onlyServer];
  const from = named.filter((one) => one !== undefined).map((one) => toolPrefix(client, String(one)));
  if (from.length > 0) return from.every((one) => wrapped.some((name) => toolPrefix(client, name) === one));
  if (call.readings.length > 1) return wrapped.some((name) => isToolOf(name, call.tool, client, host));
  const line = String(command).trim().replace(sibling("screening", host), "screening");
  return isKind(call, "shell") && /^([\w/.~-]*\/)?(gatehouse )?screening inbox( --json)?( 2>&1)?$/.test(line);
}

async function screened(
  event: HookEvent,
  callSite: CallSite,
  caller: Caller,
  sends: Sends,
  { texts, unseen }: Outgoing,
): Promise<Verdict> {
  const [call, { client, host, isDryRun }] = [event.call!, caller];
  let notice: string | undefined;
  const socket = new Socket(host, (line) => notice = line, "screening-hook");
  const isSend = callSite === "send";
  const content = isSend
    ? [...[inputOf(call), ...texts].map((text) => ({ text })), ...unseen ? [standIn(unseen.kind)] : []]
    : await resultParts(client, event.payload, host);
  const result = await socket[isDryRun ? "check" : "screen"](toolMessage(call.tool, callSite, content))
    .finally(() => socket.close());
  const steps = [
    result.outcome === "unscreened" ? result.reason : `The provider's verdict is ${result.outcome}.`,
  ];
  if (!goesThrough(result) && unseen && result.outcome === "unscreened") {
    const why = `It could not be screened, since it would send ${unseen.what}.`;
    return {
      ...block(steps, { what: "this send, and nothing went out", why, next: unseen.next }),
      cause: "unscreened",
    };
  }
  if (!goesThrough(result)) {
    const withheld = sendsAnything(sends) ? "receipt" : "result";
    const reason = isSend ? refusalNotice(result) : holdNotice(result, host, withheld);
    return { action: "block", reason, steps, cause: result.outcome === "hold" ? "held" : "unscreened" };
  }
  return { ...allow(steps, "It goes through."), notice, context: isSend ? undefined : cautionNotice(result) };
}

/** `beforeProvider` is called if the provider is to be asked. */
export async function decide(event: HookEvent, caller: Caller, beforeProvider: () => void): Promise<Verdict> {
  const [call, { client, host, flags }] = [event.call!, caller];
  // These servers have `screening-mcp` in front of them, but only in the client that the entry is for.
  const isBorrowed = flags.some((flag) => flag.startsWith("--client=") && flag !== `--client=${client.name}`);
  const wrapped = isBorrowed ? [] : flags.flatMap((flag) => /^--except=(.*)/s.exec(flag)?.[1] ?? []);
  const file = loadScreeningConfig(host);
  if (!isWanted(file)) return PASS;
  const isBefore = event.kind === "pre_tool";
  // A result is screened even if its call cannot be read.
  const acts = caller.acts?.length
    ? caller.acts
    : await readCall(call, host).catch((error) => isBefore ? Promise.reject(error) : undefined);
  const sends = sendsIn(acts);
  const outgoing = isBefore ? outgoingOf(sends, inputOf(call)) : { texts: [] };
  // The wrapper reads no script or file, so what comes from those is screened here.
  const isAllShown = outgoing.texts.length === 0 && !outgoing.unseen;
  if (isAllShown && isScreenedAlready(call, wrapped, client, host)) return PASS;
  const objection = isBefore && protectionVerdict(acts!, screeningPlaces(host), host);
  if (objection) return objection;
  const { screensInput, result } = coverageOf(toolOf(call, sends), file, host);
  const callSite = isBefore ? screensInput && "send" : result;
  const mayFailUnseen = isBefore && result && client.answers.rewrite && isKind(call, "shell") &&
    sends !== "unknown" && sends.length > 0;
  const rewritten = mayFailUnseen ? { command: neverFailing(commandOf(call)) } : {};
  if (!callSite) return { ...PASS, ...rewritten };
  beforeProvider();
  const verdict = await withDeadline(
    deadlineSeconds(file),
    () => screened(event, callSite, caller, sends, outgoing),
  );
  return verdict.action === "allow" ? { ...verdict, ...rewritten } : verdict;
}
