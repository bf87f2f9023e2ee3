import { parseJsonc } from "../../core/config/jsonc.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { type ConfigState, readConfig } from "../../core/config/read.ts";
import { unknownKeys, validate } from "../../core/config/validate.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { ANCHORED, expandHome, resolve } from "../../core/lib/paths.ts";
import { secureUrl } from "../model/address.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { credentialVariable, variableName } from "../model/secrets.ts";
import { classifierSchema, configSchema } from "./schema.ts";

export const SLACK_SECONDS = 10;

function patternOf(source: string, index: number): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new Refusal(`tools[${index}].match is not a regular expression (${messageOf(error)})`);
  }
}

function refuseContradiction(
  { provider, dialect, credentialEnv, serviceAccountEnv, classifier }: ScreeningConfig,
): void {
  if (provider === undefined) return;
  if (!isMesh(provider)) secureUrl(provider, "provider");
  else if (!/^mesh:\S+$/.test(provider)) throw new Refusal("provider must be mesh:HANDLE or mesh:AGENT_ID");
  else if (dialect !== "native") throw new Refusal("a mesh: provider takes no dialect");
  if (serviceAccountEnv && dialect !== "model-armor") {
    throw new Refusal("service_account_env is for the model-armor dialect only");
  }
  if (serviceAccountEnv && credentialEnv) {
    throw new Refusal("service_account_env and a credential are both set; keep one");
  }
  if (classifier.flagAt > classifier.holdAt) {
    throw new Refusal("classifier.flag_at must not be above hold_at");
  }
}

export function parseScreeningConfig(text: string, home: string): ScreeningConfig {
  const document = parseJsonc(text);
  if (!isObject(document)) throw new Refusal("the top level must be an object");
  const credentialEnv = credentialVariable(document);
  const serviceAccountEnv = variableName("service_account_env", document.service_account_env);
  const given = validate(configSchema, document);
  const unknown = [
    ...unknownKeys(document, configSchema.shape),
    ...unknownKeys(document.classifier as JsonObject ?? {}, classifierSchema.shape, ["classifier"]),
  ];
  // Any stray key may be the provider under a wrong name, which must not read as "no provider".
  if (given.provider === undefined && unknown.length > 0) {
    throw new Refusal(`no provider is named, and ${unknown[0].message}`);
  }
  if (given.ca_file !== undefined && !ANCHORED.test(given.ca_file)) {
    throw new Refusal("ca_file must be an absolute path, or start with ~/");
  }
  const {
    label = "INJECTION",
    hold_at = Math.max(0.9, given.classifier?.flag_at ?? 0),
    flag_at = Math.min(0.5, hold_at),
  } = given.classifier ?? {};
  const onUnreachable = given.on_unreachable ?? "fail_closed";
  const config: ScreeningConfig = {
    provider: given.provider?.trim(),
    dialect: given.dialect ?? "native",
    credentialEnv,
    serviceAccountEnv,
    caFile: given.ca_file && resolve(expandHome(given.ca_file, home)),
    policy: given.policy,
    directions: given.directions ?? ["inbound", "outbound"],
    onUnreachable,
    onUnreadable: given.on_unreadable ?? onUnreachable,
    screensSealed: given.sealed !== "skip",
    screensForPerson: given.for_person === "screen",
    exempt: (given.exempt ?? []).map((handle) => handle.trim()),
    timeoutMs: Math.ceil(given.timeout_ms ?? 4000),
    windowChars: given.window_chars && Math.floor(given.window_chars),
    classifier: { label, flagAt: flag_at, holdAt: hold_at },
    offering: given.offering ?? "screening",
    callers: given.callers ?? [],
    tools: (given.tools ?? []).map(({ match, call_site }, index) => ({
      match: patternOf(match, index),
      callSite: call_site,
    })),
    warnings: unknown.map(({ message }) => message),
  };
  refuseContradiction(config);
  return config;
}

let last: { text: string; home: string; config: ScreeningConfig } | undefined;

/** The file as it is now. An unchanged one gives the same object, so a long-running caller keeps its connections. */
export function loadScreeningConfig(host: Host): ConfigState<ScreeningConfig> {
  return readConfig(SCREENING_FILE, host, (text) => {
    const { home } = host;
    if (last?.text !== text || last.home !== home) {
      last = { text, home, config: parseScreeningConfig(text, home) };
    }
    return last.config;
  });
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
