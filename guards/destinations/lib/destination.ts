/** One spelling for each destination, so that a whole match is an equal key. */
import { accountIn, isOneAddress } from "../../../core/acts/lib/addresses.ts";
import { hostOf } from "../../../core/acts/lib/hosts.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { literal, type Word } from "../../../core/shell/word.ts";
import { FORGES, SHARED_HOSTS } from "./services.ts";

export interface Destination {
  /** A `name` may be a person's, a channel's or an id. An `open` one is not known until the call runs. */
  readonly kind: "address" | "host" | "number" | "name" | "open";
  readonly key: string;
  /** How the call spells it, if the key would be hard to recognise. */
  readonly shown?: string;
  /** What else the owner may have called it, such as the account that a repository is in. */
  readonly aliases?: readonly string[];
}

export const WORD = /[\p{L}\p{N}_]+(?:[-.][\p{L}\p{N}_]+)*/gu;
const NUMBER = /^(\+?[\d(][\d ().-]{5,}\d|[a-z]{2}\d\d( ?[a-z\d]){10,30})$/i;
const SCHEME = /^[a-z][\w+.-]*:\/\//i;

export const open = (shown: string): Destination => ({ kind: "open", key: shown });

export const plainHost = (address: Word): string => hostOf(address).text.replace(/^www\.(?=.*\.)/, "");

/** What follows the host and port in a URL or in `HOST:PATH`. */
const tailOf = (address: string): string =>
  address.replace(SCHEME, "").replace(/^([^/?#]*@)?(\[.*?\]|[^/?#:]*)(:\d+(?=[/?#]|$)|:)?/, "");

/** A whole address, without what makes no difference to the server. */
export function addressKey(address: string): string {
  const tail = tailOf(address).replace(/#.*/s, "").replaceAll("&amp;", "&").replace(/\/$/, "");
  return plainHost(literal(address)) + tail;
}

/** The host or, on one that many share, the account or repository. */
export function placeOf(address: Word): Destination {
  if (!hostOf(address).known) return open(hostOf(address).text);
  let host = plainHost(address).replace(/^ssh\.(?=github\.com$)/, "");
  const user = /^(?:ssh:\/\/)?([\w.-]+)@/.exec(address.text)?.[1].toLowerCase();
  if (!SHARED_HOSTS.has(host) && !host.endsWith(".github.com")) {
    return { kind: "host", key: host, aliases: user ? [`${user}@${host}`] : [] };
  }
  // A server takes `..` out of a path before it looks at the account.
  let path = resolve("/", tailOf(address.text).replace(/[?#].*/s, "").replace(/%2e/gi, ".").toLowerCase());
  if (/^(api|uploads)\.github\.com$/.test(host) && path.startsWith("/repos/")) {
    [host, path] = ["github.com", path.slice("/repos".length)];
  }
  const account = (SHARED_HOSTS.get(host)?.exec(path)?.[0] ?? "").replace(/\.git$/, "")
    .replace(/^\/api\/v4\/projects/, "").replaceAll("%2f", "/");
  if (!address.known && /[$`]/.test(account)) return open(host + account);
  const [, owner, name] = account.split("/");
  // A new gist has no address yet, and an owner asks for one by that word.
  if (/^(gist\.github\.com|api\.github\.com\/gists)$/.test(host + account)) {
    return { kind: "host", key: "gist.github.com", aliases: ["gist", "gists"] };
  }
  const aliases = FORGES.has(host) && name ? [`${host}/${owner}`, account.slice(1)] : [];
  return { kind: "host", key: host + account, aliases };
}

/** What a value names, by its shape. */
export function partyOf(value: string): Destination {
  const shown = value.trim();
  if (SCHEME.test(shown) && !shown.includes(" ")) return placeOf(literal(shown));
  if (isOneAddress(shown)) return { kind: "address", key: accountIn(shown) };
  if (NUMBER.test(shown)) {
    const key = shown.replace(/\W/g, "").toLowerCase();
    // People type a telephone number without its country's code.
    const national = shown[0] === "+"
      ? [1, 2, 3].map((at) => key.slice(at)).filter(({ length }) => length > 8)
      : [];
    return { kind: "number", key, shown, aliases: national.flatMap((one) => [one, `0${one}`]) };
  }
  // `name@bank` and `@name:server` are one handle each, and not two words.
  const handle = shown.toLowerCase().replace(/^[#@]/, "");
  return {
    kind: "name",
    key: /[@:/]/.test(handle) ? handle : handle.match(WORD)?.join(" ") ?? handle,
    shown,
  };
}

/** A name in a list of people must not vouch for a host that is spelled the same. */
export const idOf = ({ kind, key }: Destination): string => `${kind} ${key}`;
