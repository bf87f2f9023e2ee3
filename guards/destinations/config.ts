/** The owner's list of known destinations. The file turns the guard on, even with an empty list, unless it says not to. */
import { described } from "../../core/config/described.ts";
import { parseJsonc } from "../../core/config/jsonc.ts";
import { paused, PAUSED_MEANING } from "../../core/config/pause_schema.ts";
import { type ConfigState, readConfig, required } from "../../core/config/read.ts";
import { refuseSlips, unknownKeys, validate } from "../../core/config/validate.ts";
import * as z from "../../core/deps/zod.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import { type Host, wasSetUp } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { counted, quoted } from "../../core/lib/text.ts";
import { faultOfEntry } from "./lib/entries.ts";
import { DESTINATIONS_FILE } from "./lib/file.ts";

export const NAME = "destination-guard";
export const SETUP_HINT = "--destinations";

export interface Config {
  readonly isEnabled: boolean;
  readonly known: readonly string[];
  readonly warnings: readonly string[];
}

/** One entry of `known`. A pattern is refused, since it would match nothing and look as if it did. */
export const entrySchema = z.string().check(
  z.regex(/^[^*,;\n]*[\p{L}\d][^*,;\n]*$/u, "one address, @domain, host or name, with no *"),
);

const fileSchema = z.object({
  version: z.optional(z.literal(1)),
  enabled: z.optional(z.boolean()),
  known: z.optional(z.array(entrySchema)),
  paused: z.optional(z.unknown()),
});

export const destinationsSchema = described(z.extend(fileSchema, { paused }), {
  version: "The format's version. Default: 1.",
  enabled: "False turns the guard off, and keeps the list. Default: true.",
  known:
    "Where the agent may send unasked: an address, an @domain, a host, HOST/ACCOUNT, an account number or a name.",
  paused: PAUSED_MEANING,
});

/** Throws a `Refusal` that names the first mistake. */
export function parseConfig(text: string): Config {
  const value = parseJsonc(text);
  const warnings = refuseSlips(unknownKeys(fieldsOf(value), fileSchema.shape));
  const { enabled = true, known: listed = [] } = validate(fileSchema, value);
  const known = listed.map((entry) => entry.trim());
  const idle = known.filter(faultOfEntry).map((entry) =>
    `${quoted(entry)} does not count: ${faultOfEntry(entry)}`
  );
  return { isEnabled: enabled, known, warnings: [...warnings, ...idle] };
}

const REQUIREMENT = { item: "list", isEmpty: () => false, add: SETUP_HINT, remove: "--remove-destinations" };

export function loadDestinations(host: Host): ConfigState<Config> {
  const file = readConfig(DESTINATIONS_FILE, host, parseConfig);
  if (file.state === "loaded" && !file.value.isEnabled) return { state: "absent", path: file.path };
  return wasSetUp(NAME, host) ? required(file, REQUIREMENT, host) : file;
}

export function configChecks(host: Host): Check[] {
  const file = loadDestinations(host);
  if (file.state === "broken") return [failed("config", file.problem, file.fix)];
  if (file.state === "absent") {
    return [
      warned(
        "config",
        `${file.path} is missing or not enabled, so nothing is asked`,
        `gatehouse setup ${SETUP_HINT}`,
      ),
    ];
  }
  return [
    passed("config", `${file.path}: ${counted(file.value.known.length, "known destination")}`),
    ...file.value.warnings.map((warning) =>
      warned("config", warning, `correct or remove it in ${file.path}`)
    ),
  ];
}
