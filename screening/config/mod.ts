import { parseJsonc } from "../../core/config/jsonc.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { type ConfigState, readConfig, required, type Requirement } from "../../core/config/read.ts";
import { refuseSlips, type UnknownKey, unknownKeys, validate } from "../../core/config/validate.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { type Host, wasSetUp } from "../../core/lib/host.ts";
import { fieldsOf, isObject, type JsonObject } from "../../core/lib/json.ts";
import { ANCHORED, expandHome, resolve } from "../../core/lib/paths.ts";
import { secureUrl } from "../model/address.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { credentialVariable, variableName } from "../model/secrets.ts";
import { authOf, AUTHS, DEFAULT_DIALECT, DIALECTS, dialectsThat, SETTINGS } from "../providers/dialects.ts";
import type { Setting } from "../providers/lib/dialect.ts";
import { configSchema, toolRuleSchema } from "./schema.ts";

const SLACK_SECONDS = 10;
export const SETUP_HINT = "--provider URL";

const REQUIREMENT: Requirement<ScreeningConfig> = {
  item: "provider",
  isEmpty: ({ provider }) => provider === undefined,
  add: SETUP_HINT,
  remove: "--remove-provider",
};

/** Each is a valid regex that no tool's name fits, so that the rule would screen nothing. */
const SLIPS: readonly [found: RegExp, advice: string][] = [
  [/__\*(?![$|)]|$)|[^\W_]\*__/, "write .* for any text, since * alone repeats the character before it"],
  [/^\/.*\/[a-z]*$/, "leave out the slashes around it"],
  [/,(?![^[]*\]|\d*\})/, "put | between names, not a comma"],
  [/(^|\|)\s|\s(\||$)/, "leave out the spaces"],
  [/^\w+\([^|]*[ :]\*\)$/, "name the tool alone, without its arguments"],
];

function patternOf(source: string, index: number, isSkip: boolean): RegExp {
  const slip = isSkip ? undefined : SLIPS.find(([found]) => found.test(source));
  if (slip) {
    throw new Refusal(`tools[${index}].match is a regular expression that misses its tools; ${slip[1]}`);
  }
  try {
    return new RegExp(source);
  } catch (error) {
    throw new Refusal(`tools[${index}].match is not a regular expression (${messageOf(error)})`);
  }
}

/** Each variable that the document names for authentication. */
function credentialsIn(document: JsonObject): NonNullable<ScreeningConfig["credential"]>[] {
  const named: JsonObject = { ...document, credential_env: credentialVariable(document) };
  return [...new Set(AUTHS.map(({ key }) => key))].flatMap((key) => {
    const variable = variableName(key, named[key]);
    return variable ? { key, variable } : [];
  });
}

/** The settings that the document's dialect does not read. */
function otherSettings({ dialect = DEFAULT_DIALECT }: JsonObject): Setting[] {
  return SETTINGS.filter((setting) => !DIALECTS[String(dialect)]?.settings?.includes(setting));
}

/** At the top, in the rules for tools, and inside the objects that dialects read. */
function unknownKeysIn(document: JsonObject): UnknownKey[] {
  const inner = SETTINGS.flatMap(({ key, schema }) =>
    "shape" in schema ? unknownKeys(fieldsOf(document[key]), schema.shape as object, [key]) : []
  );
  const rules = [document.tools].flat().flatMap((rule, index) =>
    unknownKeys(fieldsOf(rule), toolRuleSchema.shape, ["tools", index])
  );
  // A stray "mode" is no slip for "model" in a dialect that has no model.
  const known = Object.entries(configSchema.shape).filter(([key]) =>
    key in document || !otherSettings(document).some((setting) => setting.key === key)
  );
  return [...unknownKeys(document, Object.fromEntries(known)), ...rules, ...inner];
}

function refuseContradiction(config: ScreeningConfig, authKeys: readonly string[]): void {
  const { provider, dialect, settings } = config;
  if (provider === undefined) return;
  if (!isMesh(provider)) secureUrl(provider, "provider");
  else if (!/^mesh:\S+$/.test(provider)) throw new Refusal("provider must be mesh:HANDLE or mesh:AGENT_ID");
  else if (dialect !== DEFAULT_DIALECT) throw new Refusal("a mesh: provider takes no dialect");
  for (const key of authKeys) {
    const owners = dialectsThat(({ auth }) => auth.some((way) => way.key === key));
    if (!owners.includes(dialect)) throw new Refusal(`${key} is for the ${owners.join(" or ")} dialect only`);
  }
  if (authKeys.length > 1) throw new Refusal(`${authKeys[1]} and a credential are both set; keep one`);
  for (const setting of SETTINGS) {
    if (setting.key in settings || DIALECTS[dialect].settings?.includes(setting)) setting.check?.(config);
  }
  authOf(config)?.check?.(config.credential!.variable, config);
  DIALECTS[dialect].check?.(config);
}

/** A key that only another dialect reads may mean that `dialect` was left out. */
function idleSettings(document: JsonObject): string[] {
  if (document.provider === undefined) return [];
  return otherSettings(document).filter(({ key }) => key in document).map((setting) => {
    const owners = dialectsThat(({ settings }) => settings?.includes(setting));
    return `${setting.key} does nothing, since it is for the ${owners.join(" or ")} dialect only`;
  });
}

export function parseScreeningConfig(text: string, home: string): ScreeningConfig {
  const document = parseJsonc(text);
  if (!isObject(document)) throw new Refusal("the top level must be an object");
  const credentials = credentialsIn(document);
  const warnings = refuseSlips(unknownKeysIn(document));
  const given = validate(configSchema, document);
  // Any stray key may be the provider under a wrong name, which must not read as "no provider".
  if (given.provider === undefined && warnings.length > 0) {
    throw new Refusal(`no provider is named, and ${warnings[0]}`);
  }
  if (given.ca_file !== undefined && !ANCHORED.test(given.ca_file)) {
    throw new Refusal("ca_file must be an absolute path, or start with ~/");
  }
  const onUnreachable = given.on_unreachable ?? "fail_closed";
  const config: ScreeningConfig = {
    provider: given.provider?.trim(),
    dialect: given.dialect ?? DEFAULT_DIALECT,
    credential: credentials[0],
    settings: given,
    caFile: given.ca_file && resolve(expandHome(given.ca_file, home)),
    policy: given.policy,
    directions: given.directions ?? ["inbound", "outbound"],
    onUnreachable,
    onUnreadable: given.on_unreadable ?? onUnreachable,
    onHold: given.on_hold ?? "hold",
    screensSealed: given.sealed !== "skip",
    screensForPerson: given.for_person === "screen",
    exempt: (given.exempt ?? []).map((handle) => handle.trim()),
    timeoutMs: Math.ceil(given.timeout_ms ?? 4000),
    windowChars: given.window_chars && Math.floor(given.window_chars),
    offering: given.offering ?? "screening",
    callers: given.callers ?? [],
    tools: (given.tools ?? []).map(({ match, call_site }, index) => ({
      match: patternOf(match, index, call_site === "skip"),
      callSite: call_site,
    })),
    warnings: [...warnings, ...idleSettings(given)],
  };
  refuseContradiction(config, credentials.map(({ key }) => key));
  return config;
}

let last: { text: string; home: string; config: ScreeningConfig } | undefined;

/** The file as it is now. An unchanged one gives the same object, so a long-running caller keeps its connections. */
export function loadScreeningConfig(host: Host): ConfigState<ScreeningConfig> {
  const file = readConfig(SCREENING_FILE, host, (text) => {
    const { home } = host;
    if (last?.text !== text || last.home !== home) {
      last = { text, home, config: parseScreeningConfig(text, home) };
    }
    return last.config;
  });
  return wasSetUp("screening", host) ? required(file, REQUIREMENT, host) : file;
}

/** Whether the owner wants screening. A broken config counts: it never means "no provider". */
export function isWanted(file: ConfigState<ScreeningConfig>): boolean {
  return file.state === "broken" || (file.state === "loaded" && file.value.provider !== undefined);
}

/** How long a program waits for a whole screening, with its disk and lock, before it gives up. */
export function deadlineSeconds(file: ConfigState<ScreeningConfig>): number {
  // A screener's accept starts the wait again.
  const ms = file.state === "loaded" ? file.value.timeoutMs * (isMesh(file.value.provider) ? 2 : 1) : 0;
  return Math.ceil(ms / 1000) + SLACK_SECONDS;
}
