import { isAbsent, isOutsideGrant, messageOf, Refusal } from "../lib/errors.ts";
import { linkInfo } from "../lib/files.ts";
import { type Host, locate, type Place, type UserEnv } from "../lib/host.ts";
import { printable, quoted } from "../lib/text.ts";

const MAX_CONFIG_BYTES = 1024 * 1024;

/** What it takes to find a config file, and to say how to mend one that is out of reach. */
export type ConfigSource = UserEnv & Pick<Host, "drafts" | "rebuild">;

/** A config file as found. A file that cannot be read is broken, never absent. */
export type ConfigState<T> =
  | { readonly state: "absent"; readonly path: string }
  | { readonly state: "broken"; readonly path: string; readonly problem: string; readonly fix: string }
  | { readonly state: "loaded"; readonly path: string; readonly value: T };

export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("it is not UTF-8 text; save it as UTF-8");
  }
}

function readText(path: string): string {
  const info = Deno.statSync(path);
  if (!info.isFile) throw new Refusal("it is not a regular file");
  if (info.size > MAX_CONFIG_BYTES) throw new Refusal("it is larger than the limit of 1 MiB");
  return decodeUtf8(Deno.readFileSync(path));
}

export function cannotRead(path: string, problem: string): string {
  return `Cannot read config ${quoted(path, Infinity)}: ${problem}`;
}

/** Reads a config file and hands its text to `interpret`, which throws to say what is wrong. */
export function readConfig<T>(
  place: Place,
  host: ConfigSource,
  interpret: (text: string) => T,
): ConfigState<T> {
  const path = locate(place, host);
  const broken = (problem: string, fix: string = "correct that file"): ConfigState<T> => (
    { state: "broken", path, problem: cannotRead(path, problem), fix }
  );
  if (host.drafts?.get(path) === null) return { state: "absent", path };
  try {
    return { state: "loaded", path, value: interpret(host.drafts?.get(path) ?? readText(path)) };
  } catch (error) {
    if (isOutsideGrant(error)) {
      const variables = place.variable ? `HOME or ${place.variable}` : "HOME";
      return broken(
        `this program was not built to read that path (${variables} has changed)`,
        `restore the variable, or rebuild with: ${host.rebuild}`,
      );
    }
    if (!isAbsent(error)) return broken(printable(messageOf(error)));
    return linkInfo(path) ? broken("it is a link to a file that does not exist") : { state: "absent", path };
  }
}

/** What an installed program's config must hold. */
export interface Requirement<T> {
  /** What it must name at least one of, such as "workspace". */
  readonly item: string;
  isEmpty(value: T): boolean;
  /** The `setup` options that supply one, and that take the program out. */
  readonly add: string;
  readonly remove: string;
}

/** For an installed program, a missing or emptied config counts as broken, unless setup is the one removing it. */
export function required<T>(
  file: ConfigState<T>,
  { item, isEmpty, add, remove }: Requirement<T>,
  host: Pick<Host, "drafts">,
): ConfigState<T> {
  if (host.drafts?.has(file.path)) return file;
  if (file.state === "broken" || (file.state === "loaded" && !isEmpty(file.value))) return file;
  const loss = file.state === "absent" ? "it is missing" : `it names no ${item}`;
  return {
    state: "broken",
    path: file.path,
    problem: cannotRead(file.path, `${loss}, though setup installed a program that needs it`),
    fix:
      `restore that file (if setup ever changed it, a .gatehouse-backup is beside it), or write it anew with \`gatehouse setup ${add}\`, or do without it by \`gatehouse setup ${remove}\``,
  };
}
