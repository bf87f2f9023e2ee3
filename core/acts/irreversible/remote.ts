/** What the tables of commands share whose act is harmless on this machine, or on some targets. */
import { LOCAL_HOST } from "../../lib/loopback.ts";
import type { Invocation } from "../../shell/types.ts";
import { isOnlyNamed } from "../lib/launchers.ts";
import type { Places } from "../rows/row.ts";
import type { Match } from "../rows/table.ts";
import type { Says } from "./row.ts";

export interface Remote extends Says {
  /** There is no act if each value at one of these fits as it is written, so that `localhost/app:$TAG` fits too. */
  readonly spares?: Readonly<Record<Places, RegExp>>;
}

/** The names by which an emulator, or this machine, is reached from a container. */
const EMULATOR = "([\\w.-]+\\.)?localhost\\.localstack\\.cloud|localstack|host\\.docker\\.internal";

/** The start of a URL or of an image's name, if that is on this machine. */
export const LOOPBACK = new RegExp(
  `^([\\w+]+://)?([^/@?#]*@)?(${LOCAL_HOST}|${EMULATOR})(:[^@/]*)?(/|$)|^file:`,
  "i",
);

export function isSpared({ form, verb, call }: Match<Remote>, invocation: Invocation): boolean {
  // With no verb, nothing tells `brew install goreleaser` from a run of it.
  if (verb === "" && isOnlyNamed(invocation)) return true;
  return Object.entries(form.spares ?? {}).some(([places, pattern]) => {
    const values = call.values(places);
    return values.length > 0 && values.every(({ text }) => pattern.test(text));
  });
}
