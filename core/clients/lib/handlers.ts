import { fieldsOf, isObject, type JsonObject } from "../../lib/json.ts";
import type { Client } from "./client.ts";

/** A handler in a file of hooks, and its place there. */
export interface PlacedHandler {
  readonly event: string;
  readonly groupIndex: number;
  readonly handlerIndex: number;
  /** The element of the event's list. In a flat list, that is the handler itself. */
  readonly group: JsonObject;
  readonly handler: JsonObject;
  /** Whether its group holds no other. */
  readonly isAlone: boolean;
}

/** `unsure` is a trust that is recorded for the position, but seems to be for another hook. */
export type Trust = "trusted" | "unsure" | "off" | "none";
export type TrustReader = (hook: PlacedHandler) => Trust;

/** One of our handlers. */
export interface WiredHook extends PlacedHandler {
  readonly program: { readonly name: string };
  /** Why no guard is lost while it waits for trust, if none is. */
  readonly meanwhile?: string;
}

/**
 * Keeps `bash -c` from reading a start-up file, whose output would spoil a JSON answer. Bash reads `$BASH_ENV`, and
 * at the first level with a socket for input, which Node gives it, `~/.bashrc`.
 */
export const QUIET_BASH: Readonly<Record<string, string>> = { BASH_ENV: "/dev/null", SHLVL: "1" };

/** Finds `disableAllHooks` in a client's settings, and any of these variables that its `env` turns on. */
export const offSwitchesWith =
  (variables: readonly string[]) => ({ disableAllHooks, env }: JsonObject): string[] => [
    ...disableAllHooks === true ? ["disableAllHooks"] : [],
    ...variables.filter((name) => /^(1|true|yes|on)$/i.test(String(fieldsOf(env)[name]))).map((name) =>
      `env.${name}`
    ),
  ];

function listed(value: unknown): [number, JsonObject][] {
  return Array.isArray(value) ? [...value.entries()].filter(([, item]) => isObject(item)) : [];
}

export function handlersIn({ hooks }: JsonObject, { settings }: Client): PlacedHandler[] {
  return Object.entries(fieldsOf(hooks)).flatMap(([event, groups]) =>
    listed(groups).flatMap(([groupIndex, group]) => {
      const members = settings.isFlat ? [group] : group.hooks;
      return listed(members).map(([handlerIndex, handler]) => (
        { event, groupIndex, handlerIndex, group, handler, isAlone: (members as unknown[]).length === 1 }
      ));
    })
  );
}

/** Whether the client runs the handler's command, and waits for its answer. */
export function isAwaitedCommand({ type, async }: JsonObject, { settings }: Client): boolean {
  return (type ?? (settings.isFlat && "command")) === "command" && async !== true;
}
