import { Refusal } from "../../core/lib/errors.ts";
import { isLoopback } from "../../core/lib/loopback.ts";
import { refuseSecretIn } from "./secrets.ts";

/** An address that content or a credential may be sent to. `key` names the setting in a refusal. */
export function secureUrl(text: string, key: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:" && !(url?.protocol === "http:" && isLoopback(url.hostname))) {
    throw new Refusal(`${key} must be an https:// URL; http:// is for loopback only`);
  }
  refuseSecretIn(url, key);
  return url;
}

const PORTS: Record<string, number> = { "http:": 80, "https:": 443, "ws:": 80, "wss:": 443 };

/** As a network grant spells it. */
export function hostAndPort({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (PORTS[protocol] ?? 4222)}`;
}
