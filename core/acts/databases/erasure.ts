/** What a statement erases, where, and whether anybody would miss it. */
import { printable } from "../../lib/text.ts";
import type { Found } from "../lib/act.ts";
import { wordsIn } from "../lib/words.ts";

export interface Erasure {
  readonly does: string;
  /** The statement. */
  readonly text?: string;
  /** Set if it names whole databases, whichever one it is run in. */
  readonly databases?: readonly string[];
  /** Whether those are only schemas of the database that it is run in. In MySQL, a schema is a database. */
  readonly isInside?: boolean;
}

/** As far as the call says. A part that is not known keeps the name of its variable. */
export interface Target {
  readonly host?: string;
  readonly database?: string;
  readonly environment?: string;
  readonly isThrowaway?: boolean;
  readonly file?: string;
}

const MAX_SHOWN = 20;
/** Far more than a question shows, since a secret that is cut in half cannot be masked. */
const MAX_LENGTH = 5000;
const TEST = /^(test(s|ing|db|data)?|(unit|py)test|te?mp(db)?|scratch|throwaway)$/;
const LIVE = /^(prod|production|live)$/;

const hasWord = (name: string | undefined, word: RegExp): boolean =>
  wordsIn(name ?? "").some((one) => word.test(one));

export const isForTests = (name?: string): boolean =>
  (hasWord(name, TEST) || /(\b|_)e2e(\b|_)/i.test(name ?? "")) && !hasWord(name, LIVE);

/** The host and database in a URL or in `host=… dbname=…`, and nothing else of it, since it may hold a password. */
export function targetIn(address: string): Target {
  const field = (names: string): string | undefined =>
    new RegExp(`(?:^|[\\s;?&])(?:${names})=([^\\s;&]+)`, "i").exec(address)?.[1];
  const [host, database] = [
    field("host|server|data source"),
    field("dbname|database(?:name)?|initial catalog"),
  ];
  if (!/:\/\/|@/.test(address)) return address.includes("=") ? { host, database } : { database: address };
  const rest = address.slice(address.lastIndexOf("@") + 1).replace(/^[\w:+]+:\/\//, "");
  const [, authority, path] = /^([^/?;\s]*)\/?([^?;\s]*)/.exec(rest)!;
  return { host: host ?? (authority || undefined), database: database ?? (path || undefined) };
}

function isExpendable(
  { databases, isInside }: Erasure,
  { host, database, environment, isThrowaway }: Target,
): boolean {
  if (isThrowaway || databases?.every(isForTests)) return true;
  if ([host, database, environment].some((name) => hasWord(name, LIVE))) return false;
  // A schema goes with its database, but one database can be dropped from another.
  return ((!databases || isInside) && isForTests(database?.replace(/.*\//s, ""))) ||
    isForTests(host?.replace(/.*@/s, "")) ||
    (!database && isForTests(environment));
}

function targetLine({ host, database, environment }: Target): string {
  const parts = [database, host && `on ${host}`, environment && `in the environment ${environment}`];
  const text = printable(parts.filter(Boolean).join(" "), 200);
  if (text === "") return "Database: unknown, since the call does not name it.";
  return `Database: ${text}${/[$`]/.test(text) ? ", which is unknown until it runs" : ""}`;
}

export function erasing(erasures: readonly Erasure[], target: Target): Found[] {
  const lost = erasures.filter((one) => !isExpendable(one, target));
  if (lost.length === 0) return [];
  const texts = [...new Set(lost.flatMap(({ text }) => text ? printable(text, MAX_LENGTH) : []))];
  const more = texts.length > MAX_SHOWN ? [`…and ${texts.length - MAX_SHOWN} more statements`] : [];
  return [{
    kind: "erase",
    file: target.file,
    does: [...new Set(lost.map(({ does }) => does))].slice(0, 3).join(", and "),
    // A long list is cut at its end, and the target must not be.
    shown: [...texts.slice(0, 1), targetLine(target), ...texts.slice(1, MAX_SHOWN), ...more],
  }];
}
