/** How a server is reached: through the owner's proxy, unless it is on this machine. */
import { isOutsideGrant, Refusal } from "../../../core/lib/errors.ts";
import { isLoopback } from "../../../core/lib/loopback.ts";
import type { Grants } from "../../../core/program/grants.ts";
import { hostAndPort } from "../../model/address.ts";

const NO_PROXY = "NO_PROXY";

/** What {@link httpClient} needs to reach this address. */
export const grantsToReach = (url: URL): Grants => ({
  net: [hostAndPort(url)],
  env: isLoopback(url.hostname) ? [NO_PROXY] : [],
});

/** The certificates in `ca_file`, in PEM. */
export function readCaFile(path: string): string {
  let text: string;
  try {
    text = Deno.readTextFileSync(path);
  } catch (error) {
    if (isOutsideGrant(error)) throw error;
    throw new Refusal("the file that ca_file names cannot be read");
  }
  const certificates = text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  if (!certificates) throw new Refusal("the file that ca_file names has no certificate in PEM form");
  return certificates.join("\n").replaceAll("\r", "");
}

/** A client for one server, which the caller closes. It trusts `caFile` as well as the usual authorities. */
export function httpClient(url: URL, caFile?: string): Deno.HttpClient {
  const options = { caCerts: caFile ? [readCaFile(caFile)] : [] };
  if (!isLoopback(url.hostname)) return Deno.createHttpClient(options);
  if (Deno.permissions.querySync({ name: "env", variable: NO_PROXY }).state !== "granted") {
    // A caller of the library need not grant it. A direct connection has no TLS, but through a proxy HTTPS stays private.
    const [hostname, port] = [url.hostname, Number(url.port || 80)];
    const direct = url.protocol === "http:" && { proxy: { transport: "tcp", hostname, port } as const };
    return Deno.createHttpClient({ ...options, ...direct });
  }
  // Deno proxies even loopback and has no option against it, but a client reads this variable only as it is made.
  const before = Deno.env.get(NO_PROXY);
  Deno.env.set(NO_PROXY, "localhost,127.0.0.0/8,0.0.0.0,::1");
  try {
    return Deno.createHttpClient(options);
  } finally {
    if (before === undefined) Deno.env.delete(NO_PROXY);
    else Deno.env.set(NO_PROXY, before);
  }
}
