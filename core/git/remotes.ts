/** Where a push goes, worked out from config as git does it. */
import type { ConfigEntry } from "./reader/protocol.ts";
import { expandHome, resolve } from "../lib/paths.ts";

export type Config = readonly ConfigEntry[];

export const valuesOf = (config: Config, key: string): string[] =>
  config.filter(([name]) => name === key).map(([, value]) => value);
export const valueOf = (config: Config, key: string): string | undefined => valuesOf(config, key).at(-1);

export function remoteNames(config: Config): string[] {
  return [...new Set(config.flatMap(([key]) => /^remote\.(.+)\.(?:push)?url$/s.exec(key)?.[1] ?? []))];
}

/** The remote of a push that names none. */
export function defaultRemote(config: Config, branch: string | undefined): string {
  const names = remoteNames(config);
  return valueOf(config, `branch.${branch}.pushremote`) ?? valueOf(config, "remote.pushdefault") ??
    valueOf(config, `branch.${branch}.remote`) ?? (names.length === 1 ? names[0] : "origin");
}

function rewritten(url: string, config: Config, rule: "insteadof" | "pushinsteadof"): string | undefined {
  const [best] = config
    .filter(([key, prefix]) => key.startsWith("url.") && key.endsWith(`.${rule}`) && url.startsWith(prefix))
    .sort((a, b) => b[1].length - a[1].length);
  return best && best[0].slice("url.".length, -rule.length - 1) + url.slice(best[1].length);
}

/** The remotes of a group, or else the one that is named. */
export function remotesIn(destination: string, config: Config): string[] {
  const members = valuesOf(config, `remotes.${destination.toLowerCase()}`).join(" ").match(/\S+/g) ?? [];
  return members.length === 0 || remoteNames(config).includes(destination)
    ? [destination, ...members]
    : members;
}

/** The URLs that a push to a remote, a group of remotes or a URL really goes to. */
export const pushUrls = (destination: string, config: Config): string[] =>
  remotesIn(destination, config).flatMap((remote) => urlsOf(remote, config));

function urlsOf(destination: string, config: Config): string[] {
  const plain = (url: string): string => rewritten(url, config, "insteadof") ?? url;
  const explicit = valuesOf(config, `remote.${destination}.pushurl`);
  if (explicit.length > 0) return explicit.map(plain);
  const urls = valuesOf(config, `remote.${destination}.url`);
  return (urls.length > 0 ? urls : [destination]).map((url) =>
    rewritten(url, config, "pushinsteadof") ?? plain(url)
  );
}

/** One spelling for every URL of a repository: `host/path`, or an absolute path for a local one. */
export function addressOf(url: string, base: string, home: string): string {
  const [, host, path] = /^(?!file:)[\w+.-]+:\/\/(?:[^/]*@)?(\[.*?\]|[^/:]+)(?::\d*)?(.*)$/is.exec(url) ??
    /^(?!file:)(?:[^/:]*@)?(\[[^\]@]*\]|[^/:@]+):(.*)$/is.exec(url) ?? [];
  if (host === undefined) return resolve(base, expandHome(url.replace(/^file:\/\/[^/]*/i, ""), home));
  const name = host.toLowerCase().replace(/^(ssh|www)\.(?=github\.com$)/, "");
  const repository = resolve("/", path).replace(/\/?\.git$/, "");
  // These hosts ignore case in paths too.
  return name +
    (/^(github\.com|gitlab\.com|bitbucket\.org)$/.test(name) ? repository.toLowerCase() : repository);
}

/** An address with nothing that could be a credential, even if its URL is malformed. */
export function shownAddress(url: string, base: string, home: string): string {
  const address = addressOf(url.replace(/^\w+::(?=\w+:\/\/)/, ""), base, home);
  return address.startsWith("/") ? address : address.replace(/\/.*@.*/s, "/…").replace(/[?#;\s].*/s, "");
}
