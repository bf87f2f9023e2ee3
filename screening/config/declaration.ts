/** The config file as build, doctor and editors know it. No program loads this. */
import { described } from "../../core/config/described.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import type { ConfigFile } from "../../core/program/declaration.ts";
import { configChecks, SETUP_HINT } from "./inspect.ts";
import { configSchema } from "./schema.ts";
import * as z from "zod/mini";

const matching = (pattern: RegExp): z.ZodMiniType => z.optional(z.string().check(z.regex(pattern)));
const variable = matching(/^[A-Za-z_]\w*$/);
const strict = {
  provider: matching(/^([Hh][Tt][Tt][Pp][Ss]?:\/\/|mesh:)./),
  credential_env: variable,
  credential: matching(/^env:[A-Za-z_]\w*$/),
  service_account_env: variable,
};

const schema = described(z.extend(configSchema, strict), {
  screening: "The format's version. Default: v1.",
  provider: "An HTTPS URL (HTTP on loopback only), or mesh:HANDLE. Without one, nothing is screened.",
  dialect: "How the provider is spoken to. Default: native.",
  credential_env: "The name of the variable that holds the provider's key. Never the key itself.",
  credential: "The same, spelled env:NAME.",
  service_account_env: "For model-armor: the name of a variable that holds the path of a Google key file.",
  ca_file: "A PEM file with a private CA that signs the provider's certificate.",
  policy: "Handed to the provider as it is. For lakera, the project id.",
  directions: "Which way content is screened. Default: both.",
  on_unreachable: "What becomes of content when the provider gives no verdict. Default: fail_closed.",
  on_unreadable: "The same for images and other parts that it cannot take. Default: as on_unreachable.",
  sealed: "Whether sealed mail is shown to the provider. Default: screen.",
  for_person: "Whether mail that only the owner sees is screened. Default: skip.",
  exempt: "Verified handles whose mail is never shown to the provider.",
  timeout_ms: "The deadline for a whole message. Default: 4000.",
  window_chars: "The size of each piece of long text. Default: the dialect's.",
  classifier: "For tei: the label of an injection, and its thresholds. Default: INJECTION, 0.5 and 0.9.",
  offering: "For a mesh provider: the screener's offering id. Default: screening.",
  callers: "For screening-agent: the ids of the agents that it serves.",
  tools: "Which tool is screened at which call site. The first match wins, and then the defaults apply.",
});

export const configFile: ConfigFile = {
  ...SCREENING_FILE,
  schemaName: "screening",
  schema,
  example: { provider: "https://screener.example/v1/screen", credential_env: "MESH_SCREENING_KEY" },
  setupHint: SETUP_HINT,
  inspect: configChecks,
};
