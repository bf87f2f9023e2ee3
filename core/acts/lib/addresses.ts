/** The email addresses in a text, lowercased. An agent's `name@team` or `name@release-1.2` is not one. */
export function addressesIn(text: string): string[] {
  if (!text.includes("@")) return [];
  // A list may come as JSON text, and an address may have a literal in square brackets for its domain.
  return text.toLowerCase().split(/[\s<>(),;:{}|`?\]]+|(?<!@)\[/)
    .map((word) => word.replace(/^["']|["']$/g, ""))
    .filter((word) => {
      const at = word.lastIndexOf("@");
      return at > 0 && word.slice(at + 2, -1).includes(".") && !/@[a-z].*\.\d+$/.test(word);
    });
}

/** The part of a sender that names an account: the bracketed address of `Name <address>`, else all of it. */
export function accountIn(sender: string): string {
  const whole = sender.trim().toLowerCase();
  const open = whole.lastIndexOf("<");
  if (open < 0 || !whole.endsWith(">")) return whole;
  // A list of senders names no single account, whatever its last member is.
  const name = whole.slice(0, open).replace(/"(?:[^"\\]|\\.)*"/gs, "");
  const isList = /[<>"]/.test(name) || (name.includes("@") && /[,;]/.test(name));
  return isList ? whole : whole.slice(open + 1, -1).trim();
}

/** The accounts that one value claims to send as; a display name claims nothing. */
export function sendersIn(value: string): string[] {
  return addressesIn(accountIn(value));
}

export const domainOf = (address: string): string => address.slice(address.lastIndexOf("@") + 1);

/** Whether a text is one address, with or without a display name. */
export function isOneAddress(text: string): boolean {
  const addresses = addressesIn(text);
  return addresses.length === 1 && addresses[0] === accountIn(text);
}
