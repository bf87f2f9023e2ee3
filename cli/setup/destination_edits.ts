/** What `--destinations`, `--known-destination` and `--remove-destinations` do to the destination guard's config. */
import { isOneAddress } from "../../core/acts/lib/addresses.ts";
import { stringsIn } from "../../core/lib/json.ts";
import { counted, quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { literal } from "../../core/shell/word.ts";
import { entrySchema } from "../../guards/destinations/config.ts";
import { placeOf } from "../../guards/destinations/lib/destination.ts";
import { faultOfEntry } from "../../guards/destinations/lib/entries.ts";
import { isPublicMail } from "../../guards/destinations/lib/services.ts";
import { notice } from "../lib/terminal.ts";
import { valueIn } from "../settings/document.ts";
import { removeValue, setValue } from "../settings/jsonc_edit.ts";

export interface DestinationOptions {
  readonly destinations?: boolean;
  readonly "known-destination"?: readonly string[];
}

/** Each shape of value that no destination has, with the reason. */
const NEVER_MATCHES: readonly (readonly [RegExp, string])[] = [
  [/\*|^@?\./, "a pattern matches nothing, so give @DOMAIN for its addresses, or each host in full"],
  [/[,;\n]/, "it is a list, so repeat the option for each"],
  [/["“”‘’<>]|^'|'$/, "it has quotes or brackets in it"],
  [/^mailto:/i, "give the address without mailto:"],
  [/^[\d.:a-f]+\/\d{1,3}$/i, "a range matches nothing, so give each host"],
  [/@.*\s|\s.*@/, "an address has no space in it"],
  [/@[@.]|\.\.|@$|@.*\.$|:\/*$|^[^@]+@[^@]*@/, "it is not a whole address, domain or host"],
];

function faultOf(value: string): string | undefined {
  if (isPublicMail(value.toLowerCase())) return faultOfEntry(`@${value}`);
  return NEVER_MATCHES.find(([shape]) => shape.test(value))?.[1] ??
    (entrySchema.safeParse(value).success ? faultOfEntry(value) : "it names nothing");
}

/** A URL is kept as the host or account that it vouches for, which also leaves out any secret in it. */
function entryFor(typed: string, tell: typeof notice): string {
  const value = isOneAddress(typed) ? /<(.*)>\s*$/.exec(typed)?.[1].trim() ?? typed.trim() : typed.trim();
  const isUrl = /^([a-z][\w+.-]*:\/\/[^\s/]|[\w-]+(\.[\w-]+)*\.[a-z]+[:/])\S*$/i.test(value);
  const entry = isUrl ? placeOf(literal(value)).key : value;
  const fault = faultOf(entry);
  if (fault) throw new UsageError(`--known-destination cannot take ${quoted(entry)}: ${fault}.`);
  if (isUrl && entry !== value) tell(`That address is listed as all of ${entry}.`);
  return entry;
}

const knownIn = (text: string): string[] => stringsIn(valueIn(text).known);

/** Either option turns the guard on. */
export function withDestinations(text: string, options: DestinationOptions, tell: typeof notice): string {
  if (valueIn(text).known === undefined) text = setValue(text, ["known"], []);
  if (valueIn(text).enabled === false) text = removeValue(text, ["enabled"]);
  for (const entry of (options["known-destination"] ?? []).map((value) => entryFor(value, tell))) {
    const isListed = knownIn(text).some((one) => one.trim().toLowerCase() === entry.toLowerCase());
    if (!isListed) text = setValue(text, ["known", Infinity], entry);
  }
  return text;
}

export const turnedOff = (text: string): string => setValue(text, ["enabled"], false);

export function withoutDestinations(text: string): string {
  if (text.trim() === "" || valueIn(text).enabled === false) {
    throw new UsageError("The destination guard is not on.");
  }
  const { length } = knownIn(text);
  if (length > 0) {
    notice(`Your list of ${counted(length, "destination")} is kept. To use it again: setup --destinations`);
  }
  return turnedOff(text);
}
