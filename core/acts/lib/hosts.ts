import { isLocalHost } from "../../lib/loopback.ts";
import { literal, unknown, type Word } from "../../shell/word.ts";

/** The host of a URL or of `[USER@]HOST[:PATH]`, in lower case. */
export function hostOf(address: Word): Word {
  const authority = address.text.replace(/^[a-z][\w+.-]*:\/\//i, "").split(/[/?#]/, 1)[0];
  const host = /^(\[.*?\]|[^:]*)/s.exec(authority.slice(authority.lastIndexOf("@") + 1))![0];
  // Programs differ on where a backslash ends the host, and curl expands braces.
  const isOpen = /[\\{]/.test(authority.replaceAll("${", "")) || (!address.known && /[$`*]/.test(host));
  return isOpen ? unknown(host, [address]) : literal(host.toLowerCase().replace(/\.$/, "") || "localhost");
}

/** Whether a request surely stays on this machine. */
export const isLocal = ({ hosts }: { readonly hosts: readonly Word[] }): boolean =>
  hosts.length > 0 && hosts.every(({ known, text }) => known && isLocalHost(text));
