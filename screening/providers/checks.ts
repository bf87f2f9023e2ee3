import type { Check } from "../../core/lib/check.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { DIALECTS } from "./dialects.ts";
import { httpClient } from "./lib/client.ts";
import { Deadline } from "./lib/deadline.ts";
import { exchange } from "./lib/http.ts";

/** What the dialect can learn of the provider's own settings, for a doctor that has just sent it the samples. */
export async function dialectChecks(config: ScreeningConfig): Promise<Check[]> {
  const { inspect } = DIALECTS[config.dialect];
  if (inspect === undefined || isMesh(config.provider)) return [];
  const [client, deadline] = [
    httpClient(new URL(config.provider!), config.caFile),
    new Deadline(config.timeoutMs),
  ];
  // A server that will not say is not at fault; the samples show whether it works.
  const silence = { status: 0, body: undefined };
  try {
    return await inspect((url) => exchange(url, { client }, deadline).catch(() => silence), config);
  } finally {
    deadline.stop();
    client.close();
  }
}
