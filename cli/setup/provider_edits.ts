import { messageOf } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject, textOf } from "../../core/lib/json.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { parseScreeningConfig } from "../../screening/config/mod.ts";
import { AUTHS, DEFAULT_DIALECT, DIALECTS, dialectsThat } from "../../screening/providers/dialects.ts";
import { valueIn } from "../settings/document.ts";
import { removeValue, setValue } from "../settings/jsonc_edit.ts";
import { PROVIDER_OPTIONS, type ProviderOption, valueOf } from "./provider_options.ts";

/** Beside these, it may have any of {@link PROVIDER_OPTIONS} under its name. */
export interface ProviderOptions {
  readonly provider?: string;
  readonly dialect?: string;
}

type Given = readonly [option: ProviderOption, typed: string];

const CREDENTIAL_KEYS = ["credential", ...new Set(AUTHS.map(({ key }) => key))];
/** The keys that one dialect alone reads, such as a model's name. They mean nothing without it. */
const OWN_KEYS = PROVIDER_OPTIONS.filter(({ dialects }) => dialects.length === 1);

function givenIn(options: ProviderOptions): Given[] {
  return PROVIDER_OPTIONS.flatMap((option): Given[] => {
    const typed = fieldsOf(options)[option.name];
    return typeof typed === "string" ? [[option, typed]] : [];
  });
}

/** The dialect that a new provider's host, or an option that only one dialect has, points to. */
function impliedDialect(provider: string, given: readonly Given[]): string | undefined {
  const hostname = URL.parse(provider)?.hostname ?? "";
  return dialectsThat(({ hosts }) => hosts?.test(hostname))[0] ??
    given.find(([option]) => OWN_KEYS.includes(option))?.[0].dialects[0];
}

const without = (text: string, keys: readonly string[]): string =>
  keys.reduce((text, key) => key in valueIn(text) ? removeValue(text, [key]) : text, text);

function refuseOtherDialects(given: readonly Given[], dialect: string): void {
  const [stray] = given.find(([{ dialects }]) => !dialects.includes(dialect)) ?? [];
  if (stray === undefined || !Object.hasOwn(DIALECTS, dialect)) return;
  throw new UsageError(
    `--${stray.name} is for the ${stray.dialects.join(" or ")} dialect, not ${dialect}. Nothing was changed.`,
  );
}

function withValue(
  text: string,
  before: JsonObject,
  [option, typed]: Given,
  host: Pick<Host, "home">,
): string {
  const { key, field } = option;
  const [value, old] = [valueOf(option, typed, host), field ? fieldsOf(before[key])[field] : before[key]];
  return old === value ? text : setValue(text, field ? [key, field] : [key], value);
}

export function withProvider(text: string, options: ProviderOptions, host: Pick<Host, "home">): string {
  const before = valueIn(text);
  const { provider } = options;
  if (provider === undefined && !("provider" in before)) {
    throw new UsageError("Name a provider too, with --provider URL.");
  }
  const hostOf = (address: unknown): string | undefined => URL.parse(String(address))?.hostname;
  // One vendor's key and dialect must not follow the config to another.
  const movesHost = provider !== undefined && "provider" in before &&
    hostOf(provider) !== hostOf(before.provider);
  const chosen = options.dialect ?? (provider && impliedDialect(provider, givenIn(options)));
  const given = givenIn({ ...options, dialect: chosen });
  const dialect = chosen ?? (movesHost ? undefined : textOf(before.dialect)) ?? DEFAULT_DIALECT;
  refuseOtherDialects(given, dialect);

  const keys = given.map(([{ key }]) => key);
  const stale = [
    ...movesHost ? ["dialect"] : [],
    ...movesHost || keys.some((key) => CREDENTIAL_KEYS.includes(key)) ? CREDENTIAL_KEYS : [],
    ...OWN_KEYS.filter(({ dialects }) => dialects[0] !== dialect).map(({ key }) => key),
  ];
  for (const one of given) text = withValue(text, before, one, host);
  text = without(text, stale.filter((key) => !keys.includes(key)));
  const starting = dialect === before.dialect ? {} : DIALECTS[dialect]?.startsWith ?? {};
  for (const [key, value] of Object.entries(starting)) {
    if (!(key in valueIn(text))) text = setValue(text, [key], value);
  }
  try {
    parseScreeningConfig(text, host.home);
  } catch (error) {
    throw new UsageError(`The screening config would not work: ${messageOf(error)}. Nothing was changed.`);
  }
  return text;
}

export const namesProvider = (options: ProviderOptions): boolean => givenIn(options).length > 0;

/** The owner's other choices stay, for the next provider. */
export function withoutProvider(text: string): string {
  if (!("provider" in valueIn(text))) throw new UsageError("There is no provider to remove.");
  return without(text, ["provider", "dialect", ...CREDENTIAL_KEYS, ...OWN_KEYS.map(({ key }) => key)]);
}
