/** Google access tokens, renewed from a service account's key and shared between processes until they expire. */
import { parseJsonc } from "../../../core/config/jsonc.ts";
import { type ConfigSource, decodeUtf8 } from "../../../core/config/read.ts";
import { sha256 } from "../../../core/lib/digest.ts";
import { isOutsideGrant, Refusal, unlessRefused } from "../../../core/lib/errors.ts";
import type { UserEnv } from "../../../core/lib/host.ts";
import { fieldsOf, textOf } from "../../../core/lib/json.ts";
import { expandHome, resolve } from "../../../core/lib/paths.ts";
import { readRecord, writeRecord } from "../../../core/lib/records.ts";
import { tryRead } from "../../../core/lib/real_paths.ts";
import { mergeGrants } from "../../../core/program/grants.ts";
import { secureUrl } from "../../model/address.ts";
import { base64url, utf8 } from "../../model/encoding.ts";
import { stateFolder } from "../../model/places.ts";
import { type Auth, type Credential, required } from "../lib/auth.ts";
import { grantsToReach } from "../lib/client.ts";
import type { Deadline } from "../lib/deadline.ts";
import { labelOf } from "../lib/dialect.ts";
import { exchangeOnce } from "../lib/http.ts";

const KEY = "service_account_env";
const GOOGLE_TOKEN_URL = "https://oauth2.googleapis.com/token";
const SCOPE = "https://www.googleapis.com/auth/cloud-platform";
/** A token this close to its end is not worth starting a message with. */
const MARGIN_MS = 60_000;

interface Key {
  readonly email: string;
  readonly privateKey: string;
  readonly tokenUrl: URL;
}

interface Token {
  readonly version: 1;
  readonly token: string;
  readonly expires_at: number;
}

function keyFilePath(variable: string, host: UserEnv): string {
  const path = required(variable, KEY, host);
  if (path.startsWith("{")) {
    throw new Refusal(`the variable ${variable} must hold the path of a key file, not its content`);
  }
  return resolve(expandHome(path, host.home));
}

function readKey(variable: string, host: ConfigSource): Key {
  const path = keyFilePath(variable, host);
  try {
    const file = fieldsOf(parseJsonc(decodeUtf8(Deno.readFileSync(path))));
    const [email, privateKey, url] = [file.client_email, file.private_key, file.token_uri].map(textOf);
    if (!email || !privateKey) throw new Refusal("it has no client_email and private_key");
    return { email, privateKey, tokenUrl: secureUrl(url ?? GOOGLE_TOKEN_URL, "token_uri") };
  } catch (error) {
    if (error instanceof Refusal) {
      throw new Refusal(`the key file that ${variable} names cannot be used: ${error.message}`);
    }
    // The system's message would repeat the variable's value, which may be a pasted token.
    const atBuild = isOutsideGrant(error)
      ? `, and have held it at the build; correct it, then run: ${host.rebuild}`
      : "";
    throw new Refusal(`${variable} must hold the path of a readable key file${atBuild}`);
  }
}

async function assertionOf({ email, privateKey, tokenUrl }: Key): Promise<string> {
  const iat = Math.floor(Date.now() / 1000);
  const claims = { iss: email, scope: SCOPE, aud: tokenUrl.href, iat, exp: iat + 3600 };
  const header = { alg: "RS256", typ: "JWT" };
  const signed = [header, claims].map((part) => base64url(JSON.stringify(part))).join(".");
  const { sign } = await import("node:crypto");
  try {
    return `${signed}.${base64url(sign("sha256", utf8(signed), privateKey))}`;
  } catch {
    throw new Refusal("the service account's private_key is not an RSA key in PEM form");
  }
}

async function renew(key: Key, deadline: Deadline): Promise<Token> {
  const form = new URLSearchParams({
    grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
    assertion: await assertionOf(key),
  });
  const { status, body } = await exchangeOnce(key.tokenUrl, { method: "POST", body: form }, deadline);
  const { access_token: token, expires_in: seconds, error } = fieldsOf(body);
  if (status !== 200 || typeof token !== "string" || !/^[!-~]+$/.test(token)) {
    const code = error === undefined ? "" : `, ${labelOf(error)}`;
    throw new Refusal(
      `${key.tokenUrl.host} gave no token for the service account (HTTP ${status}${code}); check the key and this machine's clock`,
    );
  }
  return { version: 1, token, expires_at: Date.now() + (Number(seconds) || 0) * 1000 };
}

function open(variable: string, host: ConfigSource): Credential {
  let refused: string | undefined;
  let pending: Promise<string> | undefined;

  async function current(deadline: Deadline): Promise<string> {
    const key = readKey(variable, host);
    const path = `${stateFolder("tokens", host)}/${sha256(JSON.stringify(key)).slice(0, 16)}.json`;
    const cached = tryRead(() => readRecord(path)) as Token | undefined;
    if (cached?.token && cached.token !== refused && cached.expires_at - MARGIN_MS > Date.now()) {
      return cached.token;
    }
    const fresh = await renew(key, deadline);
    try {
      writeRecord(path, fresh);
    } catch {
      // The token still works; the next process will only have to ask again.
    }
    return fresh.token;
  }

  return {
    async authorize(_url, _body, deadline) {
      const token = await (pending ??= current(deadline).finally(() => pending = undefined));
      return { headers: { authorization: `Bearer ${token}` }, secrets: [token] };
    },
    discard: ({ secrets }) => void ([refused] = secrets),
  };
}

export const serviceAccount: Auth = {
  key: KEY,
  description: "For model-armor: the name of a variable that holds the path of a Google key file.",
  help: "the variable that names a Google key file",
  // A key that is missing is left for the program to report when it needs it.
  grants(variable, host) {
    const key = unlessRefused(() => readKey(variable, host));
    const tokens = stateFolder("tokens", host);
    return mergeGrants(grantsToReach(key?.tokenUrl ?? new URL(GOOGLE_TOKEN_URL)), {
      read: [tokens, ...key ? [keyFilePath(variable, host)] : []],
      write: [tokens],
      env: [variable],
    });
  },
  // Only once it is known to be a path: the variable may hold a pasted token.
  remembers: (variable, host) =>
    unlessRefused(() => readKey(variable, host)) ? { [variable]: keyFilePath(variable, host) } : {},
  open,
};
