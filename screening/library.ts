import { SCREENING_FILE } from "../core/config/places.ts";
import { libraryHost, locate } from "../core/lib/host.ts";
import { printError } from "../core/lib/stdio.ts";
import type { HeldItem } from "./model/item.ts";
import "./mesh/plug_in.ts";
import "./rooms/plug_in.ts";
import type { Screening, ScreeningRequest } from "./model/message.ts";
import { screenRequest } from "./pipeline/request.ts";
import { Socket } from "./pipeline/socket.ts";

/** Where {@link openScreening} finds its settings. */
export interface ScreeningOptions {
  /** The variables that locate the config and hold the credential. Default: this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Settings to use in place of `screening.json`, with the same keys. The door and the audit stay where they are. */
  readonly config?: Readonly<Record<string, unknown>>;
  /** Told of each message that `fail_open` lets through. Default: a line on standard error. */
  readonly warn?: (line: string) => void;
}

/** The screening socket. It reads the config anew for each message, and is safe to use from many tasks at once. */
export interface ScreeningSocket {
  /** Screens a message and records the verdict. A held one is at the door when this resolves. It never rejects. */
  screen(request: ScreeningRequest): Promise<Screening>;
  /** The verdict that a message would get. Nothing is stored or recorded. */
  check(request: ScreeningRequest): Promise<Screening>;
  /** The items that the owner has released, each given to one caller only. */
  inbox(): AsyncIterable<HeldItem>;
  /** Closes the connections to the provider. */
  close(): Promise<void>;
}

/**
 * Opens the socket that the owner has configured.
 *
 * @example
 * ```ts
 * import { openScreening } from "@gatehouse/gatehouse";
 *
 * const socket = openScreening();
 * const { action } = await socket.screen({ call_site: "delivery", content: [{ text: "Lunch at noon?" }] });
 * console.log(action === "deliver" ? "Hand it to the agent" : "It waits at the door");
 * await socket.close();
 * ```
 */
export function openScreening({ env, config, warn = printError }: ScreeningOptions = {}): ScreeningSocket {
  const host = libraryHost(env);
  const drafts = config && new Map([[locate(SCREENING_FILE, host), JSON.stringify(config)]]);
  const socket = new Socket({ ...host, drafts }, warn);
  return {
    screen: (request) => screenRequest(socket, request),
    check: (request) => screenRequest(socket, request, "check"),
    inbox: () => socket.door.collectAll(),
    close: () => socket.close(),
  };
}
