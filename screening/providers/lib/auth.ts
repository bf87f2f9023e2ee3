import { Refusal } from "../../../core/lib/errors.ts";
import type { Host } from "../../../core/lib/host.ts";
import type { Deadline } from "./provider.ts";

/** Where a provider's bearer token comes from. */
export interface Credential {
  token(deadline: Deadline): Promise<string | undefined>;
  /** Forgets a token that was refused, if a new one can be had. */
  discard?(token: string): void;
}

/** A variable that must be set, or a refusal that says how to set it. */
export function required(name: string, setting: string, host: Host): string {
  const value = host.env(name)?.trim();
  // A client may hand on `$NAME` as it is when there is no such variable.
  if (value && value !== `$${name}`) return value;
  throw new Refusal(
    `the variable ${name}, which ${setting} in screening.json names, is not set. A client started from a desktop does not read your shell's profile: set ${name} in its environment, or start it from a terminal`,
  );
}

export function fromVariable(name: string | undefined, host: Host): Credential {
  return {
    // deno-lint-ignore require-await
    async token() {
      const token = name && required(name, "credential_env", host);
      // Fetch would quote the value in its own complaint.
      if (token && /[^ -~]/.test(token)) {
        throw new Refusal(`the variable ${name} holds a line break or a character that no key has`);
      }
      return token;
    },
  };
}

/** A copy of a JSON value without the secret, which a provider may have echoed. */
export function redacted<T>(value: T, secret: string | undefined): T {
  if (secret === undefined || value === undefined) return value;
  if (typeof value === "string") return value.replaceAll(secret, "[credential]") as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redacted(item, secret)) as T;
  return Object.fromEntries(Object.entries(value).map((entry) => redacted(entry, secret))) as T;
}
