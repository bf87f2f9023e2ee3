import { literal } from "../../../core/shell/word.ts";
import { placeOf } from "./destination.ts";
import { isPublicMail, SHARED_HOSTS } from "./services.ts";

/** Why an entry of `known` vouches for less than it seems to. */
export function faultOfEntry(entry: string): string | undefined {
  if (entry.startsWith("@") && isPublicMail(entry.slice(1).toLowerCase())) {
    return "anybody can have an address there, so list whole addresses";
  }
  const { key } = placeOf(literal(entry));
  return SHARED_HOSTS.has(key) && !entry.includes("@")
    ? `anybody can have an account there, so list ${key}/ACCOUNT`
    : undefined;
}
