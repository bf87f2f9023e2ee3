/** A connection to the broker, and the identity that speaks over it. */
import {
  type Authenticator,
  type ConnectionOptions,
  credsAuthenticator,
  type NatsConnection,
  nkeyAuthenticator,
  type TlsOptions,
  wsconnect,
} from "../../core/deps/nats_core.ts";
import { isOutsideGrant, messageOf, Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { printable } from "../../core/lib/text.ts";
import { hostAndPort } from "../model/address.ts";
import { utf8 } from "../model/encoding.ts";
import { httpClient, readCaFile } from "../providers/lib/client.ts";
import { NeedsRebuild } from "../providers/lib/provider.ts";
import { type Envelope, EnvelopeFilter, repliesOf } from "./envelope.ts";
import { ownIdentity } from "./identity.ts";
import { brokerCaFile, brokerUrl, credentialsPath, isEncrypted, isWebSocket } from "./settings.ts";
import type { Identity } from "./signatures.ts";

const UNTRUSTED =
  /unable to (verify|get).*certificate|self.signed|unknown ?issuer|bad ?signature|signature failure/i;

export interface Link {
  readonly connection: NatsConnection;
  readonly identity: Identity;
  readonly filter: EnvelopeFilter;
}

function authenticatorOf(path: string): Authenticator {
  let text: string;
  try {
    text = new TextDecoder().decode(Deno.readFileSync(path));
  } catch (error) {
    if (isOutsideGrant(error)) throw error;
    throw new Refusal("MESH_CREDS_FILE must hold the path of a readable credential file");
  }
  const seed = /\bSU[A-Z2-7]{56}\b/.exec(text)?.[0];
  if (seed === undefined) throw new Refusal("the file that MESH_CREDS_FILE names has no user seed");
  return text.includes("USER JWT")
    ? credsAuthenticator(utf8(`${text.replaceAll("\r", "")}\n`))
    : nkeyAuthenticator(utf8(seed));
}

/** Refuses a bad file now, and reads it again for each connection, so that a service outlives a renewal. */
function renewing(path: string): Authenticator {
  authenticatorOf(path);
  return (nonce) => authenticatorOf(path)(nonce);
}

async function connectOverTcp(
  url: URL,
  options: ConnectionOptions,
  caFile?: string,
): Promise<NatsConnection> {
  // The package is CommonJS, and a bundle leaves its `require` of Node's modules to a global.
  (globalThis as Record<string, unknown>).require ??= (await import("node:process")).getBuiltinModule;
  const { connect } = await import("./tcp.ts");
  const plain = { ...options, servers: hostAndPort(url) };
  if (!isEncrypted(url)) return await connect(plain);
  // Without `host`, the certificate of a broker that is named by its IP address is checked against "localhost".
  const trusting = (ca?: string): Promise<NatsConnection> =>
    connect({ ...plain, tls: { ca, host: url.hostname.replace(/^\[|\]$/g, "") } as TlsOptions });
  if (caFile === undefined) return await trusting();
  // A CA that is given takes the place of the usual ones, and `ca_file` may be meant for the provider alone.
  return await trusting(readCaFile(caFile)).catch((error) => {
    if (UNTRUSTED.test(messageOf(error))) return trusting();
    throw error;
  });
}

async function connectOverWebSocket(
  url: URL,
  options: ConnectionOptions,
  caFile?: string,
): Promise<NatsConnection> {
  const client = httpClient(url, caFile);
  // The NATS client reports any failure of the socket's as "connection refused".
  let failure: Error | undefined;
  try {
    const connection = await wsconnect({
      ...options,
      servers: url.href.replace(/\/$/, ""),
      wsFactory(address) {
        const socket = new WebSocket(address, { client });
        socket.addEventListener("error", (event) => failure = new Error((event as ErrorEvent).message));
        return Promise.resolve({ socket, encrypted: isEncrypted(url) });
      },
    });
    connection.closed().then(() => client.close());
    return connection;
  } catch (error) {
    client.close();
    throw failure ?? error;
  }
}

/** A service reconnects for ever. A caller does not, so that an outage is an error at once. */
export async function openLink(host: Host, role: "service" | "caller", timeout: number): Promise<Link> {
  const url = brokerUrl(host);
  const notBuiltTo = (act: string): Refusal =>
    new NeedsRebuild(`it was not built to ${act}; rebuild with: ${host.rebuild}`);
  if (Deno.permissions.querySync({ name: "net", host: hostAndPort(url) }).state !== "granted") {
    throw notBuiltTo(`reach ${url.host}`);
  }
  const [identity, credentials] = [await ownIdentity(host), credentialsPath(host)];
  const options: ConnectionOptions = {
    authenticator: credentials ? renewing(credentials) : undefined,
    ignoreAuthErrorAbort: role === "service",
    inboxPrefix: repliesOf(identity.id),
    timeout,
    // The cluster's other servers are outside the grant.
    ignoreClusterUpdates: true,
    reconnect: role === "service",
    maxReconnectAttempts: -1,
    reconnectTimeWait: 500,
    pingInterval: 20_000,
    noAsyncTraces: true,
  };
  try {
    const connect = isWebSocket(url) ? connectOverWebSocket : connectOverTcp;
    const connection = await connect(url, options, brokerCaFile(url, host));
    return { connection, identity, filter: new EnvelopeFilter(identity.id) };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (isOutsideGrant(error)) {
      throw notBuiltTo("read the file that ca_file names");
    }
    const why = printable(messageOf(error), 200) || "no reason given";
    const hint = UNTRUSTED.test(why) ? "; for a private CA, set ca_file in screening.json" : "";
    throw new Refusal(`the broker at ${url.host} cannot be reached (${why})${hint}`);
  }
}

/** Undefined if the broker would not take it. */
export function encoded(envelope: Envelope, { connection }: Link): Uint8Array | undefined {
  const bytes = utf8(JSON.stringify(envelope));
  return bytes.length <= (connection.info?.max_payload ?? 2 ** 20) ? bytes : undefined;
}

/** A caller's link, made when it is first needed and again after the broker has gone. */
export class LazyLink {
  #link?: Promise<Link>;

  constructor(
    private readonly host: Host,
    private readonly timeout: number,
    private readonly prepare?: (link: Link) => void,
  ) {}

  open(): Promise<Link> {
    if (this.#link) return this.#link;
    const forget = (): void => void (this.#link === link && (this.#link = undefined));
    const link = openLink(this.host, "caller", this.timeout).then((opened) => {
      this.prepare?.(opened);
      return opened;
    });
    link.then(({ connection }) => connection.closed()).then(forget, forget);
    return this.#link = link;
  }

  close(): void {
    this.#link?.then(({ connection }) => connection.close(), () => {});
  }
}
