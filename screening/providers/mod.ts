import type { Host } from "../../core/host.ts";
import type { ScreeningConfig } from "../config/mod.ts";
import { httpsProvider } from "./https.ts";
import type { Provider } from "./provider.ts";

export async function openProvider(config: ScreeningConfig, host: Host): Promise<Provider> {
  return await httpsProvider(config, host);
}
