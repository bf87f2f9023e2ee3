import type { ScreeningConfig } from "../model/config.ts";
import type { Message } from "../model/message.ts";

// Both ways, since the Kelvin sign lowers to a plain k.
const isSameHandle = (a: string, b: string): boolean =>
  a.toLowerCase() === b.toLowerCase() && a.toUpperCase() === b.toUpperCase();

/** Why the owner's config keeps a message from the provider, if it does. */
export function exemptionOf(
  { direction, call_site, counterparty }: Message,
  config: ScreeningConfig,
): string | undefined {
  const handle = counterparty?.handle;
  if (!config.directions.includes(direction)) return `The config does not screen ${direction} content.`;
  if (handle && config.exempt.some((exempt) => isSameHandle(exempt, handle))) {
    return "The config exempts this correspondent.";
  }
  if (counterparty?.sealed && !config.screensSealed) return "The config does not screen sealed mail.";
  if (call_site === "person" && !config.screensForPerson) {
    return "The config does not screen mail for the person.";
  }
}
