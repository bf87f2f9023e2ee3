import type { Host } from "../../core/lib/host.ts";
import { isMesh, type ScreeningConfig } from "../model/config.ts";
import { extensions } from "./extensions.ts";
import { httpsProvider } from "./https.ts";
import { NeedsRebuild, type Provider } from "./lib/provider.ts";

async function open(config: ScreeningConfig, host: Host): Promise<Provider> {
  if (!isMesh(config.provider)) return httpsProvider(config, host);
  if (!extensions.meshProvider) throw new NeedsRebuild("it was built without the mesh");
  return await extensions.meshProvider(config, host);
}

/** The provider of the config as it is now, kept open for as long as that stays the same. */
export class CurrentProvider {
  #opened?: { readonly settings: object; readonly provider: Promise<Provider> };

  constructor(readonly host: Host) {}

  /** A copy of a config with other stances has the same provider. */
  for(config: ScreeningConfig): Promise<Provider> {
    if (this.#opened?.settings !== config.settings) {
      void this.close();
      const provider = open(config, this.host);
      this.#opened = { settings: config.settings, provider };
      provider.catch(() => this.#opened = undefined);
    }
    return this.#opened.provider;
  }

  async close(): Promise<void> {
    const opened = this.#opened;
    this.#opened = undefined;
    await (await opened?.provider.catch(() => undefined))?.close();
  }
}
