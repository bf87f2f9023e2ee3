/** The hosts that are this machine. Each is the source of a pattern for a host in lower case, as a URL spells it. */

const OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
const LOOPBACK = `localhost|127(?:\\.${OCTET}){3}|0\\.0\\.0\\.0|\\[::1\\]`;

/** Also the names below `localhost`. Nobody can register one, but some resolvers hand them to the network's DNS. */
export const LOCAL_HOST = `(?:[\\w-]+\\.)+localhost|${LOOPBACK}`;

const whole = (source: string): (host: string) => boolean => (host) =>
  new RegExp(`^(?:${source})$`).test(host);

/** Whether a connection is sure to stay on this machine, and so may carry a secret in the clear. */
export const isLoopback = whole(LOOPBACK);
/** Whether whoever names this host means this machine. */
export const isLocalHost = whole(LOCAL_HOST);
