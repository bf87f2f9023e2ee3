/** The config names variables and never holds a secret. No message here repeats a value, which may be one. */
import { Refusal } from "../../core/lib/errors.ts";
import type { JsonObject } from "../../core/lib/json.ts";

const SECRET_NAME =
  /^(x[-_])?((api|access|auth|bearer|client|private)[-_]?)?(key|token|secret|password)$|^authorization$/i;
const ADVICE = "put the secret in an environment variable, and give that variable's name as credential_env";

export function variableName(key: string, value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const isName = typeof value === "string" && /^[a-z_]\w*$/i.test(value);
  const looksLikeKey = isName && value.length >= 24 && /[a-z]/.test(value) && /\d/.test(value);
  if (isName && !looksLikeKey) return value;
  throw new Refusal(
    `${key} must name an environment variable, as in MESH_SCREENING_KEY, and never hold a secret`,
  );
}

/** The variable that holds the credential, by either spelling. */
export function credentialVariable(document: JsonObject): string | undefined {
  const inline = Object.keys(document).find((key) => SECRET_NAME.test(key));
  if (inline) throw new Refusal(`${inline} looks like a secret; ${ADVICE}`);
  const { credential } = document;
  if (credential !== undefined && !(typeof credential === "string" && credential.startsWith("env:"))) {
    throw new Refusal(`credential must be "env:NAME"; ${ADVICE}`);
  }
  const names = [
    variableName("credential_env", document.credential_env),
    variableName("credential", credential?.slice(4)),
  ];
  if (names[0] && names[1] && names[0] !== names[1]) {
    throw new Refusal("credential_env and credential name different variables; keep one");
  }
  return names[0] ?? names[1];
}

export function refuseSecretIn(url: URL, key: string): void {
  const names = url.search ? [...url.searchParams.keys()] : [];
  if (url.username || url.password || names.some((name) => SECRET_NAME.test(name))) {
    throw new Refusal(`${key} has a secret in its URL; ${ADVICE}`);
  }
}
