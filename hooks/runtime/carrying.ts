/** One installed program that gives two hooks' decisions, so that a client starts only that one. */
import type { Host } from "../../core/lib/host.ts";
import type { Handler } from "../../core/program/handler.ts";
import type { Verdict } from "../../core/verdict.ts";
import type { HookKey } from "../config/keys.ts";
import { type HooksFile, programName } from "../config/read.ts";
import type { Detector } from "./detector.ts";
import { detectorHandler } from "./handler.ts";

type Notes = NonNullable<Host["notes"]>;

/** The notes of a carried hook that setup installs, for its carrier's stamp. */
export function carriedNotes(key: HookKey, notes: Notes): Notes {
  const renamed = Object.entries(notes).map(([name, values]) => [`${key}.${name}`, values]);
  return { carries: [key], ...Object.fromEntries(renamed) };
}

/** The machine as the carried hook's own program would see it. */
function hostOfCarried(key: HookKey, host: Host): Host {
  const own = Object.entries(host.notes ?? {}).filter(([name]) => name.startsWith(`${key}.`));
  return {
    ...host,
    notes: Object.fromEntries(own.map(([name, values]) => [name.slice(key.length + 1), values])),
    installedPrograms: host.notes?.carries?.includes(key) ? [programName(key)] : [],
  };
}

const STRICTNESS = { allow: 0, ask: 1, block: 2 };

/** What a client would make of both answers. */
function stricter(own: Verdict, carried: Verdict, name: string): Verdict {
  if (STRICTNESS[carried.action] <= STRICTNESS[own.action]) return own;
  const steps = [...own.steps, ...carried.steps.map((step) => `For ${name}: ${step}`)];
  return { ...carried, steps, warning: own.notice };
}

function joined(own: Handler, carried: Handler, name: string): Handler {
  return {
    ...own,
    async decide(event, caller) {
      // These hooks fail open, and the failure of one must not cost the other its say.
      const verdictOf = (handler: Handler, isDryRun = caller.isDryRun): Promise<Verdict> =>
        handler.decide(event, { ...caller, isDryRun }).catch((error) => {
          handler.report?.(error, event);
          return handler.onError(error, event, caller);
        });
      const other = await verdictOf(carried);
      // A question has no room for a notice, so none may be counted as told.
      return stricter(await verdictOf(own, caller.isDryRun || other.action === "ask"), other, name);
    },
    onError: (...failure) => stricter(own.onError(...failure), carried.onError(...failure), name),
  };
}

/** The handler of a hook's program. A hook that it carries keeps its own switch, options and pause. */
export async function programHandler(
  detector: Detector,
  file: HooksFile,
  host: Host,
): Promise<Handler | undefined> {
  const { carries } = detector;
  const own = await detectorHandler(detector, file, host);
  if (!carries || !host.isInstalled) return own;
  const carried = await detectorHandler(carries, file, hostOfCarried(carries.key, host));
  return own && carried ? joined(own, carried, programName(carries.key)) : own ?? carried;
}
