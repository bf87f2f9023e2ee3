import type { Host } from "../../core/lib/host.ts";
import type { ScreeningConfig } from "../model/config.ts";
import { withStrings } from "../model/encoding.ts";
import { type Assessment, unscreened } from "../model/finding.ts";
import type { Direction } from "../model/message.ts";
import { authOf, DIALECTS } from "./dialects.ts";
import type { Authorization } from "./lib/auth.ts";
import { httpClient } from "./lib/client.ts";
import type { Deadline } from "./lib/deadline.ts";
import { httpError, type LookUp } from "./lib/dialect.ts";
import { exchange, type Reply } from "./lib/http.ts";
import type { Provider } from "./lib/provider.ts";
import { errorCodesIn } from "./lib/recorded.ts";

/** A copy of a JSON value without the secret, which a provider may have echoed. */
const redacted = <T>(value: T, secret: string): T =>
  withStrings(value, (text) => text.replaceAll(secret, "[credential]"));

function withoutSecret({ reason, detail, source, ...rest }: Assessment, secret: string): Assessment {
  const [id, policy, version] = redacted([source?.id, source?.policy, source?.version], secret);
  const said = { reason: redacted(reason, secret), detail: redacted(detail, secret) };
  return { ...rest, ...said, source: { id, policy, version } };
}

function errorOf(reply: Reply, config: ScreeningConfig): Assessment {
  const { readError = (reply) => httpError(reply) } = DIALECTS[config.dialect];
  return { ...readError(reply, config), outcome: "unscreened", detail: errorCodesIn(reply.body) };
}

async function assessmentOf(
  reply: Reply,
  direction: Direction,
  config: ScreeningConfig,
  lookUp: LookUp,
): Promise<Assessment> {
  const { read, recorded } = DIALECTS[config.dialect];
  if (reply.status !== 200) return errorOf(reply, config);
  if (reply.body === undefined) return unscreened("the provider's answer is not JSON");
  return { ...await read(reply.body, direction, config, lookUp), detail: recorded(reply.body, config) };
}

export function httpsProvider(config: ScreeningConfig, host: Host): Provider {
  const dialect = DIALECTS[config.dialect];
  const address = new URL(config.provider!);
  const credential = authOf(config)?.open(config.credential!.variable, host, config);
  const client = httpClient(address, config.caFile);

  const lookedUp = new WeakMap<Deadline, Record<string, Promise<Reply>>>();
  const isTooLong = (reply: Reply): boolean => errorOf(reply, config).fault === "too_long";

  async function send(
    url: URL,
    json: unknown,
    deadline: Deadline,
    isFinal: typeof isTooLong,
  ): Promise<[Reply, Authorization?]> {
    const body = json === undefined ? undefined : JSON.stringify(json);
    const sent = await credential?.authorize(url, body ?? "", deadline);
    const headers = { ...body && { "content-type": "application/json" }, ...sent?.headers };
    const init = { method: body ? "POST" : "GET", headers, body, client };
    return [await exchange(url, init, deadline, isFinal), sent];
  }

  const lookUpWithin = (deadline: Deadline): LookUp => (url, body) => {
    const replies = lookedUp.get(deadline) ?? {};
    lookedUp.set(deadline, replies);
    // A server that has no such route may say so with any status.
    return replies[url.href] ??= send(url, body, deadline, () => true).then(([reply]) => reply);
  };

  return {
    source: { id: address.host, policy: config.policy },
    windowChars: dialect.windowChars(config),
    takesSeveral: dialect.takesSeveral,
    takesFile: dialect.takesFile,
    async consult(piece, deadline) {
      const lookUp = lookUpWithin(deadline);
      const request = await dialect.request(piece, address, config, lookUp);
      if ("outcome" in request) return request;
      let [reply, sent] = await send(request.url, request.body, deadline, isTooLong);
      if (reply.status === 401 && credential?.discard) {
        credential.discard(sent!);
        [reply, sent] = await send(request.url, request.body, deadline, isTooLong);
      }
      const assessment = await assessmentOf(reply, piece.direction, config, lookUp);
      return (sent?.secrets ?? []).reduce(withoutSecret, assessment);
    },
    close: () => client.close(),
  };
}
