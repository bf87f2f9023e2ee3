/** Reads a call once, and puts it to the guards that it concerns. */
import { type Act, ofKind } from "../../core/acts/lib/act.ts";
import { UNATTENDED_FLAG } from "../../core/clients/asking.ts";
import { AFTER_FLAG, LISTEN_FLAG } from "../../core/clients/entry_flags.ts";
import type { EventKind, HookEvent } from "../../core/clients/lib/event.ts";
import { commandOf, isKind } from "../../core/clients/tools.ts";
import { FOLLOW_UP_FLAG } from "../../core/consent/follow_up.ts";
import { LimitError } from "../../core/lib/errors.ts";
import { heldNotice } from "../../core/lib/held_notice.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { isConcerned, needsActs } from "../../core/runner/concerns.ts";
import type { Host } from "../../core/lib/host.ts";
import { type Caller, CONTROL_FIELD, failure, type Handler, withheld } from "../../core/program/handler.ts";
import { DISPATCHED_FLAG, handoffLine } from "../../core/runner/handoff.ts";
import { neverFailing } from "../../core/runner/never_failing.ts";
import { PASS, strictest, type Verdict } from "../../core/verdict.ts";
import { projectRoots } from "../actions/lib/project_files.ts";
import { runGuard } from "./child.ts";
import { marksNamedBy } from "./outside/marks.ts";
import { asConfigured, type Route, routesFor } from "./routes.ts";

/** Time to read a call, then for the slowest offline guard, then for screening. */
export const DEADLINE_SECONDS = 235;
const FOLLOW_UP_SECONDS = 60;

/** The entry's client. One that runs another's hooks takes that one's routes. */
const wiredClient = ({ flags, client }: Caller): string =>
  flags.find((flag) => flag.startsWith("--client="))?.slice("--client=".length) ?? client.name;

/** What becomes of a call that a guard could not judge: the same as if it were wired alone. */
function unjudged({ name, onFailure, denies, event }: Route, error: unknown): Verdict {
  const blocks = onFailure === "block" || (denies && error instanceof LimitError);
  return blocks ? { ...(event === "pre_tool" ? failure : withheld)(name, error), program: name } : PASS;
}

/** A refusal has no room for a hook's notice, which will not be given again. */
function withWarning(verdict: Verdict): Verdict {
  const { action, reason, warning } = verdict;
  return action === "block" && warning ? { ...verdict, reason: `${reason}\n${warning}` } : verdict;
}

/** A wrapped server has no way of its own to tell the owner that its answer was held. */
function toldOfHold({ payload: { error, tool_response } }: HookEvent): Verdict[] {
  const notice = heldNotice(error ?? fieldsOf([tool_response].flat()[0]).text);
  return notice ? [{ ...PASS, notice }] : [];
}

/** The code that matches rules is loaded only where there are some. */
async function isListed(owners: readonly string[], acts: readonly Act[], host: Host): Promise<boolean> {
  const roots = projectRoots(acts, host);
  return owners.length + roots.length > 0 &&
    (await import("../actions/concerns.ts")).mayBeListed(acts, owners, roots, host);
}

/** The runner logs a send only if the call goes ahead. */
function sendsIn({ kind, payload }: HookEvent, acts: readonly Act[]): Verdict[] {
  const sends = kind === "pre_tool" && !payload[CONTROL_FIELD] &&
    acts.some((act) => act.kind === "send" && act.medium !== "mailbox");
  return sends ? [{ ...PASS, records: [{ event: "send", cause: "sent" }] }] : [];
}

/** Whether a program judges what network commands print. */
const judgesFetches = (event: HookEvent, caller: Caller): boolean =>
  routesFor({ ...event, kind: "post_tool" }, wiredClient(caller), caller.host)
    .some(({ concerns }) => concerns?.kinds?.includes("fetch"));

/** Keeps a command from failing where a program will judge what it prints, which saves starting that one now. */
function keptFromFailing({ kind, call }: HookEvent, { client }: Caller, acts: readonly Act[]): Verdict[] {
  const isJudged = kind === "pre_tool" && client.answers.rewrite && isKind(call!, "shell") &&
    ofKind(acts, "fetch").some(({ isQuiet }) => !isQuiet);
  return isJudged ? [{ ...PASS, command: neverFailing(commandOf(call!)) }] : [];
}

const wiredFor = ({ flags }: Caller): EventKind =>
  flags.includes(AFTER_FLAG) || flags.includes(LISTEN_FLAG) ? "post_tool" : "pre_tool";

export function dispatcherHandler(): Handler {
  async function verdictOf(route: Route, { payload, call }: HookEvent, caller: Caller): Promise<Verdict> {
    const [{ name, args = [], judges, timeoutSeconds }, { host, acts = [] }] = [route, caller];
    const client = wiredClient(caller);
    const attendance = host.unattendedClients?.includes(client) ? [UNATTENDED_FLAG] : [];
    try {
      const own = args.some((arg) => arg.startsWith("--except="))
        ? await (await import("./own_servers.ts")).argumentsIn(args, caller.client, call?.cwd, host)
        : args;
      const flags = [`--client=${client}`, DISPATCHED_FLAG, ...own, ...attendance];
      const needed = acts.filter(({ kind }) => judges?.includes(kind) ?? true);
      // Doctor's controls name folders that are made up.
      const seen = route.needsSurroundings && !payload[CONTROL_FIELD]
        ? (await import("../account_routing/surroundings.ts")).lookAround(call!, needed, host)
        : undefined;
      const line = handoffLine({ payload: JSON.stringify(payload), acts: needed, seen });
      return { ...await runGuard(host.executables[name], flags, line, timeoutSeconds), program: name };
    } catch (error) {
      // Something that the guard started may still hold its pipes.
      handler.exitsAtOnce = true;
      return unjudged(route, error);
    }
  }

  const handler: Handler = {
    deadlineSeconds: DEADLINE_SECONDS,
    wiredFor,
    hearsAnswers: true,
    // After a tool few calls are read, so the reader is loaded late.
    actsOf: async (call, { host }) => (await import("./read.ts")).actsOf(call, host),
    async decide(event, given) {
      const routes = await Promise.all(
        routesFor(event, wiredClient(given), given.host).map((route) => asConfigured(route, given.host)),
      );
      const isScreened = judgesFetches(event, given);
      const marks = isScreened ? marksNamedBy(event.call!, given.host) : [];
      const isRead = event.kind === "pre_tool" || marks.length > 0 ||
        routes.some(({ concerns }) => needsActs(concerns, event.call!));
      const own = given.acts ?? (isRead ? await handler.actsOf!(event.call!, given) : []);
      const shown = marks.length > 0 || (isScreened && ofKind(own, "fetch").some(({ command }) => command))
        ? await (await import("./outside/mod.ts")).followOutsideText(event, { ...given, acts: own }, marks)
        : [];
      const acts = event.kind === "pre_tool" ? own : [...own, ...shown];
      const caller = { ...given, acts };
      const concerned: Route[] = [];
      for (const route of routes) {
        const { concerns } = route;
        const isFor = isConcerned(concerns, event.call!, acts, caller.host) ||
          (concerns?.rules && await isListed(concerns.rules, acts, caller.host));
        if (isFor) concerned.push(route);
      }
      const verdictsOf = (isOnline: boolean): Promise<Verdict[]> =>
        Promise.all(
          concerned.filter((route) => !!route.isOnline === isOnline).map((route) =>
            verdictOf(route, event, caller)
          ),
        );
      // Offline guards go first, so that a blocked call is never shown to a provider.
      const offline = strictest([...toldOfHold(event), ...sendsIn(event, acts), ...await verdictsOf(false)]);
      const rewrites = isScreened ? keptFromFailing(event, caller, [...own, ...shown]) : [];
      const thenOnline = async (earlier: Verdict): Promise<Verdict> =>
        withWarning(strictest([earlier, ...rewrites, ...await verdictsOf(true)]));
      if (offline.action === "allow") return await thenOnline(offline);
      if (offline.action === "block") return withWarning(offline);
      return { ...offline, lastCheck: () => thenOnline({ ...PASS, warning: offline.warning }) };
    },
    followUp: (followUp, { executables }) =>
      runGuard(executables[followUp.guard], [FOLLOW_UP_FLAG], JSON.stringify(followUp), FOLLOW_UP_SECONDS),
    onError(error, event, caller) {
      if (caller.flags.includes(LISTEN_FLAG)) return PASS;
      const routes = routesFor(
        event ?? { kind: wiredFor(caller), payload: {} },
        wiredClient(caller),
        caller.host,
      );
      const verdicts = routes.map((route) => unjudged({ ...route, name: "the dispatcher" }, error));
      return { ...strictest(verdicts), program: undefined };
    },
  };
  return handler;
}
