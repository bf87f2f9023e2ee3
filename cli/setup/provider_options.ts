/** Setup's options about the provider. All but the first few come from the dialects' own records. */
import type { Host } from "../../core/lib/host.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import { quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import {
  AUTHS,
  DEFAULT_DIALECT,
  DIALECTS,
  dialectsThat,
  SETTINGS,
} from "../../screening/providers/dialects.ts";
import type { SetupOption } from "../../screening/providers/lib/dialect.ts";

export interface ProviderOption extends SetupOption {
  /** Without its dashes. */
  readonly name: string;
  /** The key of `screening.json` that it fills. */
  readonly key: string;
  /** The dialects that read that key. */
  readonly dialects: readonly string[];
}

const HELP_COLUMN = 27;
const NEXT_LINE = `\n${" ".repeat(HELP_COLUMN)}`;
const ALL = Object.keys(DIALECTS);

const optionFor = (key: string, option: SetupOption, dialects: readonly string[] = ALL): ProviderOption => ({
  ...option,
  name: (option.field ?? key).replaceAll("_", "-"),
  key,
  dialects,
});

export const PROVIDER_OPTIONS: readonly ProviderOption[] = [
  optionFor("provider", {
    takes: "URL",
    help: "screen what comes in and goes out with this provider, or with mesh:HANDLE",
  }),
  optionFor("dialect", {
    takes: "NAME",
    help: `${ALL.join(", ")}\n(default: by the URL and the options, else ${DEFAULT_DIALECT})`,
  }),
  optionFor("on_hold", {
    takes: "WHAT",
    help: "flag: only watch, and let through what the provider would hold; hold: hold it (default)",
  }),
  optionFor("policy", { takes: "ID", help: "handed to the provider, such as a Lakera project's id" }),
  optionFor("ca_file", { takes: "FILE", help: "trust this private CA, for the provider or the broker" }),
  optionFor("timeout_ms", { takes: "N", help: "how long a whole message may take, up to 60000" }),
  ...AUTHS.filter(({ key }, index) => AUTHS.findIndex((auth) => auth.key === key) === index).map((
    { key, help },
  ) =>
    optionFor(key, { takes: "NAME", help }, dialectsThat(({ auth }) => auth.some((way) => way.key === key)))
  ),
  ...SETTINGS.flatMap((setting) =>
    (setting.options ?? []).map((option) =>
      optionFor(setting.key, option, dialectsThat(({ settings }) => settings?.includes(setting)))
    )
  ),
];

/** As `parseArgs` takes them. */
export const PROVIDER_FLAGS = Object.fromEntries(
  PROVIDER_OPTIONS.map(({ name }) => [name, { type: "string" }]),
) as { provider: { type: "string" } };

export const PROVIDER_HELP: string = PROVIDER_OPTIONS.map(({ name, takes, help, dialects }) => {
  const usage = `  --${name} ${takes}`;
  const lead = usage.length < HELP_COLUMN ? usage.padEnd(HELP_COLUMN) : usage + NEXT_LINE;
  const owners = dialects.length < ALL.length ? `${dialects.join(", ")}: ` : "";
  return lead + owners + help.replaceAll("\n", NEXT_LINE);
}).join("\n");

/** What was typed for an option, as the config holds it. */
export function valueOf(
  { name, takes }: ProviderOption,
  typed: string,
  host: Pick<Host, "home">,
): string | number {
  if (takes === "FILE") return resolve(expandHome(typed, host.home));
  if (takes !== "N") return typed.trim();
  if (!/^(\d+\.?\d*|\.\d+)$/.test(typed.trim())) {
    throw new UsageError(`--${name} takes a number, not ${quoted(typed)}.`);
  }
  return Number(typed);
}
