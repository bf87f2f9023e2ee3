import { Refusal } from "../../../core/lib/errors.ts";
import type { Host, UserEnv } from "../../../core/lib/host.ts";
import type { Grants } from "../../../core/program/grants.ts";
import type { ScreeningConfig } from "../../model/config.ts";
import type { Deadline } from "./deadline.ts";

/** What a request carries to be let in. */
export interface Authorization {
  readonly headers: Readonly<Record<string, string>>;
  /** Taken out of whatever the provider says. */
  readonly secrets: readonly string[];
}

export interface Credential {
  /** `body` is the final one, which a signature must cover. */
  authorize(url: URL, body: string, deadline: Deadline): Authorization | Promise<Authorization>;
  /** Forgets what was refused with a 401, if a new one can be had. */
  discard?(refused: Authorization): void;
}

/** One way to authenticate. The owner chooses it by naming a variable under its config key. */
export interface Auth {
  readonly key: string;
  readonly description: string;
  /** For the option of setup that is named after the key. */
  readonly help: string;
  /** Refuses a config in which this way cannot work. */
  check?(variable: string, config: ScreeningConfig): void;
  grants(variable: string, host: Host, config: ScreeningConfig): Grants;
  /** Variables that hold no secret, for the build to remember. */
  remembers?(variable: string, host: Host): Record<string, string>;
  open(variable: string, host: Host, config: ScreeningConfig): Credential;
}

export function isSet(name: string, host: UserEnv): boolean {
  const value = host.env(name)?.trim();
  // A client may hand on `$NAME` as it is when there is no such variable.
  return !!value && value !== `$${name}`;
}

/** A variable that must be set, or a refusal that says how to set it. */
export function required(name: string, setting: string, host: UserEnv): string {
  if (isSet(name, host)) return host.env(name)!.trim();
  throw new Refusal(
    `the variable ${name}, which ${setting} in screening.json names, is not set. A client started from a desktop does not read your shell's profile: set ${name} in its environment, or start it from a terminal`,
  );
}

/** A variable that must be set to something that a header can carry. */
export function keyIn(name: string, setting: string, host: UserEnv): string {
  const key = required(name, setting, host);
  // Fetch would quote the value in its own complaint.
  if (/[^ -~]/.test(key)) {
    throw new Refusal(`the variable ${name} holds a line break or a character that no key has`);
  }
  return key;
}

/** A key that is sent as it is, in one header. */
export const keyInHeader = (header: string, prefix: string = ""): Auth => ({
  key: "credential_env",
  description: "The name of the variable that holds the provider's key. Never the key itself.",
  help: "the variable that holds the provider's key",
  grants: (variable) => ({ env: [variable] }),
  open: (variable, host) => ({
    authorize() {
      const secret = keyIn(variable, "credential_env", host);
      return { headers: { [header]: prefix + secret }, secrets: [secret] };
    },
  }),
});

export const bearerKey: Auth = keyInHeader("authorization", "Bearer ");
