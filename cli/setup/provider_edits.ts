import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { parseScreeningConfig } from "../../screening/config/mod.ts";
import { AUTHS, dialectsThat } from "../../screening/providers/dialects.ts";
import { valueIn } from "../settings/document.ts";
import { removeValue, setValue } from "../settings/jsonc_edit.ts";

export interface ProviderOptions {
  readonly provider?: string;
  readonly dialect?: string;
  readonly "on-hold"?: string;
  readonly "credential-env"?: string;
  readonly "service-account-env"?: string;
}

const CREDENTIAL_KEYS = ["credential", ...new Set(AUTHS.map(({ key }) => key))];

function dialectOf(provider: string): string | undefined {
  const hostname = URL.parse(provider)?.hostname ?? "";
  return dialectsThat(({ hosts }) => hosts?.test(hostname))[0];
}

export function withProvider(text: string, options: ProviderOptions, host: Host): string {
  const before = valueIn(text);
  const { provider, "credential-env": credential_env, "service-account-env": service_account_env } = options;
  const hostOf = (address: unknown): string | undefined => URL.parse(String(address))?.hostname;
  // One vendor's key and dialect must not follow the config to another.
  const movesHost = provider !== undefined && "provider" in before &&
    hostOf(provider) !== hostOf(before.provider);
  const stale = [
    ...movesHost ? ["dialect"] : [],
    ...movesHost || credential_env || service_account_env ? CREDENTIAL_KEYS : [],
  ];
  const dialect = options.dialect ?? (provider && dialectOf(provider));
  const wanted = { provider, dialect, credential_env, service_account_env, on_hold: options["on-hold"] };
  const set = Object.entries(wanted).filter(([, value]) => value !== undefined);
  for (const [key, value] of set) if (before[key] !== value) text = setValue(text, [key], value);
  for (const key of stale) {
    if (key in before && !set.some(([name]) => name === key)) text = removeValue(text, [key]);
  }
  try {
    if (parseScreeningConfig(text, host.home).provider !== undefined) return text;
  } catch (error) {
    throw new UsageError(`The screening config would not work: ${messageOf(error)}. Nothing was changed.`);
  }
  throw new UsageError("Name a provider too, with --provider URL.");
}

export function namesProvider(options: ProviderOptions): boolean {
  const given = options.provider ?? options.dialect ?? options["credential-env"] ??
    options["service-account-env"] ?? options["on-hold"];
  return given !== undefined;
}

/** The owner's other choices stay, for the next provider. */
export function withoutProvider(text: string): string {
  const before = valueIn(text);
  if (!("provider" in before)) throw new UsageError("There is no provider to remove.");
  const keys = ["provider", "dialect", ...CREDENTIAL_KEYS].filter((key) => key in before);
  return keys.reduce((text, key) => removeValue(text, [key]), text);
}
