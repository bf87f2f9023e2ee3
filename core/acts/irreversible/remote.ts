/** What the tables of commands share whose act is harmless on this machine, or on some targets. */
import type { Invocation } from "../../shell/types.ts";
import { isOnlyNamed } from "../lib/launchers.ts";
import type { Places } from "../rows/row.ts";
import type { Match } from "../rows/table.ts";
import type { Says } from "./row.ts";

export interface Remote extends Says {
  /** There is no act if each value at one of these fits as it is written, so that `localhost/app:$TAG` fits too. */
  readonly spares?: Readonly<Record<Places, RegExp>>;
}

/** The start of a URL or of an image's name, if that is on this machine. */
export const LOOPBACK =
  /^([\w+]+:\/\/)?([^/@]*@)?(([\w.-]+\.)?localhost(\.localstack\.cloud)?|localstack|127(\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal)(:[^@/]*)?(\/|$)|^file:/i;

export function isSpared({ form, verb, call }: Match<Remote>, invocation: Invocation): boolean {
  // With no verb, nothing tells `brew install goreleaser` from a run of it.
  if (verb === "" && isOnlyNamed(invocation)) return true;
  return Object.entries(form.spares ?? {}).some(([places, pattern]) => {
    const values = call.values(places);
    return values.length > 0 && values.every(({ text }) => pattern.test(text));
  });
}
