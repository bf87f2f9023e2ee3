/** The config file as build, doctor and editors know it. No program loads this. */
import { described } from "../../core/config/described.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import type { ConfigFile } from "../../core/program/declaration.ts";
import { AUTHS, DEFAULT_DIALECT, SETTINGS } from "../providers/dialects.ts";
import { configChecks } from "./inspect.ts";
import { SETUP_HINT } from "./mod.ts";
import { configSchema } from "./schema.ts";
import * as z from "../../core/deps/zod.ts";
import { paused, PAUSED_MEANING } from "../../core/config/pause_schema.ts";

const matching = (pattern: RegExp): z.ZodMiniType => z.optional(z.string().check(z.regex(pattern)));
const strict = {
  provider: matching(/^([Hh][Tt][Tt][Pp][Ss]?:\/\/|mesh:)./),
  ...Object.fromEntries(AUTHS.map(({ key }) => [key, matching(/^[A-Za-z_]\w*$/)])),
  credential: matching(/^env:[A-Za-z_]\w*$/),
  paused,
};

const schema = described(z.extend(configSchema, strict), {
  ...Object.fromEntries([...AUTHS, ...SETTINGS].map(({ key, description }) => [key, description])),
  screening: "The format's version. Default: v1.",
  provider: "An HTTPS URL (HTTP on loopback only), or mesh:HANDLE. Without one, nothing is screened.",
  dialect: `How the provider is spoken to. Default: ${DEFAULT_DIALECT}.`,
  credential: "The same as credential_env, spelled env:NAME.",
  ca_file: "A PEM file with a private CA that signs the certificate of the provider or the broker.",
  policy: "Handed to the provider as it is, such as a project's id.",
  directions: "Which way content is screened. Default: both.",
  on_unreachable: "What becomes of content when the provider gives no verdict. Default: fail_closed.",
  on_unreadable: "The same for images and other parts that it cannot take. Default: as on_unreachable.",
  on_hold: "With flag, what the provider would hold goes through with a caution. Default: hold.",
  sealed: "Whether sealed mail is shown to the provider. Default: screen.",
  for_person: "Whether mail that only the owner sees is screened. Default: skip.",
  exempt: "Verified handles whose mail is never shown to the provider.",
  timeout_ms: "The deadline for a whole message. Default: 4000.",
  window_chars: "The size of each piece of long text. Default: the dialect's.",
  offering: "For a mesh provider: the screener's offering id. Default: screening.",
  callers: "For screening-agent: the ids of the agents that it serves.",
  tools: "Which tool is screened at which call site. The first match wins, and then the defaults apply.",
  paused: PAUSED_MEANING,
});

export const configFile: ConfigFile = {
  ...SCREENING_FILE,
  schemaName: "screening",
  schema,
  example: { provider: "https://screener.example/v1/screen", credential_env: "MESH_SCREENING_KEY" },
  setupHint: SETUP_HINT,
  inspect: configChecks,
};
