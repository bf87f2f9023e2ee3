import type { Check } from "../../core/lib/check.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { DIALECTS } from "./dialects.ts";
import { Deadline } from "./lib/deadline.ts";
import { exchangeOnce, type Reply } from "./lib/http.ts";

/** What the dialect can learn of the provider's own settings, for a doctor that has just sent it the samples. */
export async function dialectChecks(config: ScreeningConfig): Promise<Check[]> {
  const { inspect } = DIALECTS[config.dialect];
  if (inspect === undefined || isMesh(config.provider)) return [];
  const deadline = new Deadline(config.timeoutMs);
  // A server that will not say is not at fault; the samples show whether it works.
  const get = (url: URL): Promise<Reply> =>
    exchangeOnce(url, {}, deadline, config.caFile).catch(() => ({ status: 0, body: undefined }));
  return await inspect(get, config).finally(() => deadline.stop());
}
