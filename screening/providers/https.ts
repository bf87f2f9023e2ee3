import type { Host } from "../../core/lib/host.ts";
import type { ScreeningConfig } from "../model/config.ts";
import { withStrings } from "../model/encoding.ts";
import { type Assessment, unscreened } from "../model/finding.ts";
import type { Direction } from "../model/message.ts";
import { authOf, DIALECTS } from "./dialects.ts";
import type { Authorization } from "./lib/auth.ts";
import { httpClient } from "./lib/client.ts";
import type { Deadline } from "./lib/deadline.ts";
import { httpError } from "./lib/dialect.ts";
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

function assessmentOf(reply: Reply, direction: Direction, config: ScreeningConfig): Assessment {
  const { read, readError = (reply) => httpError(reply), recorded } = DIALECTS[config.dialect];
  if (reply.status !== 200) {
    return { ...readError(reply, config), outcome: "unscreened", detail: errorCodesIn(reply.body) };
  }
  if (reply.body === undefined) return unscreened("the provider's answer is not JSON");
  return { ...read(reply.body, direction, config), detail: recorded(reply.body, config) };
}

export function httpsProvider(config: ScreeningConfig, host: Host): Provider {
  const dialect = DIALECTS[config.dialect];
  const address = new URL(config.provider!);
  const credential = authOf(config)?.open(config.credential!.variable, host, config);
  const client = httpClient(address, config.caFile);

  async function post(url: URL, body: string, deadline: Deadline): Promise<[Reply, Authorization?]> {
    const sent = await credential?.authorize(url, body, deadline);
    const headers = { "content-type": "application/json", ...sent?.headers };
    return [await exchange(url, { method: "POST", headers, body, client }, deadline), sent];
  }

  return {
    source: { id: address.host, policy: config.policy },
    windowChars: dialect.windowChars(config),
    takesSeveral: dialect.takesSeveral,
    takesFile: dialect.takesFile,
    async consult(piece, deadline) {
      const request = dialect.request(piece, address, config);
      if ("outcome" in request) return request;
      const body = JSON.stringify(request.body);
      let [reply, sent] = await post(request.url, body, deadline);
      if (reply.status === 401 && credential?.discard) {
        credential.discard(sent!);
        [reply, sent] = await post(request.url, body, deadline);
      }
      return (sent?.secrets ?? []).reduce(withoutSecret, assessmentOf(reply, piece.direction, config));
    },
    close: () => client.close(),
  };
}
