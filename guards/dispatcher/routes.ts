/** Which guard gets which calls. The build works that out from the declarations, and stamps it into the dispatcher. */
import type { ActKind } from "../../core/acts/lib/act.ts";
import type { HookEvent } from "../../core/clients/lib/event.ts";
import { isKind } from "../../core/clients/tools.ts";
import type { Host, Place } from "../../core/lib/host.ts";
import type { Program, Subscription } from "../../core/program/declaration.ts";
import { CONTROL_FIELD } from "../../core/program/handler.ts";
import { textFingerprint } from "./fingerprint.ts";

/** One subscription of one installed program. */
export interface Route
  extends Subscription, Pick<Program, "name" | "onFailure" | "denies" | "isOnline" | "needsSurroundings"> {
  /** The clients in which it holds. */
  readonly clients: readonly string[];
  readonly judges?: readonly ActKind[];
  /** The config that its concerns came from. */
  readonly config?: Place;
  /** Of that config's text, and of what it says. */
  readonly fingerprints?: readonly [text?: string, content?: string];
}

/** The routes that an event may take. */
export function routesFor({ kind, call, payload }: HookEvent, client: string, host: Host): Route[] {
  // One of doctor's controls is for the program that it names, and must reach no provider.
  const only = payload[CONTROL_FIELD];
  return ((host.routes ?? []) as Route[]).filter(({ name, clients, event, tools }) =>
    clients.includes(client) && event === kind &&
    (typeof only !== "string" || only === name) && (!tools || !call || tools.some((one) => isKind(call, one)))
  );
}

/** Whether a route's config was sound at the build, and has not been touched since. */
export function isUntouched({ config, fingerprints }: Route, host: Host): boolean {
  const [text, content] = fingerprints ?? [];
  return !!config && !!text && !!content && text === textFingerprint(config, host);
}

/** A route whose config says something else than at the build takes every call of its tools. */
export async function asConfigured(route: Route, host: Host): Promise<Route> {
  const [{ config, concerns }, content] = [route, route.fingerprints?.[1]];
  if (!config || !concerns || isUntouched(route, host)) return route;
  const { contentFingerprint } = await import("./config_content.ts");
  return content && content === contentFingerprint(config, host) ? route : { ...route, concerns: undefined };
}
