import type { Host } from "../../core/lib/host.ts";
import type { ScreeningConfig } from "../model/config.ts";
import { type Assessment, unscreened } from "../model/finding.ts";
import { lakera } from "./lakera.ts";
import { fromVariable, redacted } from "./lib/auth.ts";
import type { Dialect } from "./lib/dialect.ts";
import { exchange, type Reply } from "./lib/http.ts";
import type { Provider } from "./lib/provider.ts";
import { modelArmor } from "./model_armor/mod.ts";
import { fromServiceAccount } from "./model_armor/service_account.ts";
import { native } from "./native.ts";
import { tei } from "./tei.ts";

const DIALECTS: Record<string, Dialect> = { native, "model-armor": modelArmor, lakera, tei };

function refusalOf({ status, body }: Reply, { hints }: Dialect): Assessment {
  const hint = hints?.[status] ??
    (status === 401 || status === 403
      ? "check the key that credential_env names"
      : status >= 300 && status < 400
      ? "redirects are not followed"
      : undefined);
  const fault = status === 413 ? "too_long" : undefined;
  return {
    ...unscreened(`the provider answered HTTP ${status}${hint ? `; ${hint}` : ""}`, fault),
    detail: body,
  };
}

export function httpsProvider(config: ScreeningConfig, host: Host): Provider {
  const dialect = DIALECTS[config.dialect];
  const address = new URL(config.provider!);
  const credential = config.serviceAccountEnv
    ? fromServiceAccount(config.serviceAccountEnv, host)
    : fromVariable(config.credentialEnv, host);
  const client = config.caFile
    ? Deno.createHttpClient({ caCerts: [Deno.readTextFileSync(config.caFile)] })
    : undefined;
  return {
    source: { id: address.host, policy: config.policy },
    windowChars: dialect.windowChars,
    takesSeveral: dialect.takesSeveral,
    takesFile: dialect.takesFile,
    async consult(piece, deadline) {
      const request = dialect.request(piece, address, config);
      if ("outcome" in request) return request;
      const post = async (): Promise<[Reply, token?: string]> => {
        const token = await credential.token(deadline);
        const headers = {
          "content-type": "application/json",
          ...(token && { authorization: `Bearer ${token}` }),
        };
        return [
          await exchange(
            request.url,
            { method: "POST", headers, body: JSON.stringify(request.body), client },
            deadline,
          ),
          token,
        ];
      };
      let [reply, token] = await post();
      if (reply.status === 401 && credential.discard) {
        credential.discard(token!);
        [reply, token] = await post();
      }
      const assessment = reply.status !== 200
        ? refusalOf(reply, dialect)
        : reply.body === undefined
        ? unscreened("the provider's answer is not JSON")
        : dialect.read(reply.body, piece.direction, config);
      const { reason, detail, source } = assessment;
      const [id, policy, version] = redacted([source?.id, source?.policy, source?.version], token);
      return {
        ...assessment,
        reason: redacted(reason, token),
        detail: redacted(detail, token),
        source: { id, policy, version },
      };
    },
    close: () => client?.close(),
  };
}
