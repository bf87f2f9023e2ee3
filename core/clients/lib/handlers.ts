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
