/** What the screener and the notes service share: they take turns with their copies, outlive the broker, and drain. */
import type { Msg } from "../../core/deps/nats_core.ts";
import { type Check, failed, passed } from "../../core/lib/check.ts";
import { sleep } from "../../core/lib/deadline.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import type { Host } from "../../core/lib/host.ts";
import { untilSignal } from "../../core/lib/process.ts";
import { printError } from "../../core/lib/stdio.ts";
import { printable } from "../../core/lib/text.ts";
import { denialIn, describeDenial, onDenial } from "./denials.ts";
import { type Envelope, type MeshError, parseEnvelope, signedResponse } from "./envelope.ts";
import { encoded, type Link, openLink } from "./link.ts";

export const CONNECT_MS = 10_000;
const MAX_IN_FLIGHT = 512;
const DRAIN_MS = 70_000;

export type Handler = (request: Envelope, message: Msg) => Promise<void>;

export const log = (line: string): void => printError(`${new Date().toISOString()} ${printable(line, 500)}`);

/** False if the answer is more than the broker takes. */
export async function respond(
  link: Link,
  subject: string,
  request: Envelope,
  payload: unknown,
  failure?: MeshError,
): Promise<boolean> {
  const bytes = encoded(await signedResponse(link.identity, request, payload, failure), link);
  if (bytes) link.connection.publish(subject, bytes);
  return bytes !== undefined;
}

async function logOutages({ connection }: Link): Promise<void> {
  let last = "reconnect";
  for await (const { type } of connection.status()) {
    if ((type !== "disconnect" && type !== "reconnect") || type === last) continue;
    last = type;
    log(type === "disconnect" ? "Lost the broker; trying again." : "Connected again.");
  }
}

/** Serves until SIGTERM or SIGINT, and then finishes what it has taken on. */
export async function serve(
  link: Link,
  queue: string,
  handlers: Record<string, Handler>,
  greeting: string,
): Promise<void> {
  const { connection, filter } = link;
  const working = new Set<Promise<void>>();
  const take = async (message: Msg, handle: Handler): Promise<void> => {
    // An answer is sent with the service's own rights, so one to `$JS.API…` could erase the store.
    if (message.reply && !/^_INBOX[._]/.test(message.reply)) return;
    const request = parseEnvelope(message.data);
    if (request?.type === "request" && await filter.admits(request)) await handle(request, message);
  };
  // A service that may not listen would seem to serve, and one that may not answer would seem slow.
  const denied = Promise.withResolvers<Refusal>();
  onDenial(connection, (denial) => {
    if (denial.operation === "subscription") denied.resolve(new Refusal(describeDenial(denial)));
    else log(`An answer was not sent: ${describeDenial(denial)}`);
  });
  const subscriptions = Object.entries(handlers).map(([subject, handle]) =>
    connection.subscribe(subject, {
      queue,
      callback(error, message) {
        if (error) return denialIn(error) ? undefined : log(`${subject}: ${messageOf(error)}`);
        // Past this, the caller would have given up before its turn came.
        if (working.size >= MAX_IN_FLIGHT) return;
        const work = take(message, handle).catch((error) => log(`A request failed: ${messageOf(error)}`))
          .finally(() => working.delete(work));
        working.add(work);
      },
    })
  );
  const stopped = untilSignal("SIGTERM", "SIGINT").then(() => "stopped");
  logOutages(link);
  await connection.flush();
  if (subscriptions.every((subscription) => !subscription.isClosed())) log(greeting);

  const ending = await Promise.race([stopped, denied.promise, connection.closed()]);
  if (ending instanceof Refusal) throw ending;
  if (ending !== "stopped") throw new Refusal(`the broker closed the connection: ${messageOf(ending)}`);
  log("Finishing the requests in hand.");
  const within = (ms: number, work: Promise<unknown>): Promise<unknown> =>
    Promise.race([work.catch(() => {}), sleep(ms)]);
  // A broker that is away would never confirm either step.
  await within(CONNECT_MS / 5, Promise.all(subscriptions.map((subscription) => subscription.drain())));
  await within(DRAIN_MS, Promise.all(working));
  await within(CONNECT_MS / 5, connection.flush());
}

export async function brokerCheck(host: Host): Promise<Check> {
  try {
    const { connection, identity } = await openLink(host, "caller", CONNECT_MS);
    const server = connection.getServer();
    await connection.close();
    return passed("broker", `${server} takes this agent, ${identity.id}`);
  } catch (error) {
    const fix = "start it, or correct MESH_URL and MESH_CREDS_FILE and run `gatehouse setup`";
    return failed("broker", messageOf(error), fix);
  }
}
