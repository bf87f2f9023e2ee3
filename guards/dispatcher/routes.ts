/** Which guard gets which calls. The build works that out from the declarations, and stamps it into the dispatcher. */
import type { ActKind } from "../../core/acts/lib/act.ts";
import type { HookEvent } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { readConfig } from "../../core/config/read.ts";
import type { Host, Place } from "../../core/lib/host.ts";
import { isObject } from "../../core/lib/json.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import { CONTROL_FIELD } from "../../core/program/handler.ts";

/** One subscription of one installed program. */
export interface Route extends Subscription, Pick<Program, "name" | "onFailure" | "denies" | "isOnline"> {
  /** The clients in which it holds. */
  readonly clients: readonly string[];
  readonly judges?: readonly ActKind[];
  /** The config that its concerns came from. */
  readonly config?: Place;
  readonly fingerprint?: string;
}

/** Tells one content of a config from another, whatever is paused. Undefined if the file is lost or broken. */
export function fingerprintOf(config: Place, host: Host): string | undefined {
  const file = readConfig(config, host, parseJsonc);
  if (file.state !== "loaded" || !isObject(file.value)) return undefined;
  const text = JSON.stringify({ ...file.value, paused: undefined });
  // FNV-1a, which is enough to notice an edit. Loading a real hash would cost every call.
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return `${text.length}-${hash >>> 0}`;
}

/** The routes that an event may take. One whose config has changed since the build takes every call of its tools. */
export function routesFor({ kind, call, payload }: HookEvent, client: string, host: Host): Route[] {
  // One of doctor's controls is for the program that it names, and must reach no provider.
  const only = payload[CONTROL_FIELD];
  return ((host.routes ?? []) as Route[]).filter(({ name, clients, event, tools }) =>
    clients.includes(client) && event === kind &&
    (typeof only !== "string" || only === name) && (!tools || !call || tools.some((one) => isKind(call, one)))
  ).map((route) => {
    const { config, fingerprint, concerns } = route;
    const isCurrent = !config || !concerns || (!!fingerprint && fingerprint === fingerprintOf(config, host));
    return isCurrent ? route : { ...route, concerns: undefined };
  });
}
