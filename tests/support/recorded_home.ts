/** A home as a release left it, kept as a fixture so that an upgrade is tested with no git history at hand. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { shellLine } from "../../core/lib/quote.ts";
import { Repo } from "./git.ts";
import { PUPPET_ARGS, PUPPET_COMMAND } from "./mcp.ts";

const SITES = ["site", "blog"];
const COMMITTED = "2026-01-02T03:04:05Z";
const INSTANT = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z/g;
/** The files whose times count from now, since an approval, a pass and a pause all expire. */
const EXPIRING = /\.synthesis\/(publish-guard\/|agent-guardrails\/hooks\.json)/;
/** The session that a recorded question belongs to. */
export const SESSION = "s";

/** Deno and the bundles, which are 100 MB, and what {@link addOwnerFiles} makes. */
const UNRECORDED = /^(\.gatehouse\/bin\/gatehouse-runtime|\.cache|site|blog|remotes|bin)$/;

/** What is the owner's and not Gatehouse's: two sites, whose commits are the same on every run, and an MCP server. */
export async function addOwnerFiles(home) {
  Object.assign(home.env, { GIT_AUTHOR_DATE: COMMITTED, GIT_COMMITTER_DATE: COMMITTED, KEY: "made-up" });
  home.mkdir("acme");
  home.write("bin/mail-mcp", `#!/bin/sh\nexec ${shellLine([PUPPET_COMMAND, ...PUPPET_ARGS])}\n`, 0o755);
  const [site, blog] = await Promise.all(SITES.map((name) => Repo.create(home, name)));
  for (const repo of [site, blog]) await repo.commit({ "about.md": "About" });
  return { site, blog };
}

/** What differs from one run to the next, by the placeholder that stands for it. */
function placeholders(home, provider) {
  // The ledger names its files after a hash of the site's path.
  const ledgerName = (name, session = "") =>
    `${name}-${createHash("sha1").update(home.path(name) + session).digest("hex").slice(0, 8)}`;
  return [
    ["<HOME>", home.dir],
    ["<PROVIDER>", new URL(provider.url).host],
    ...SITES.map((name) => [`<LEDGER NAME OF ${name}>`, ledgerName(name)]),
    ...SITES.map((name) => [`<QUESTION NAME OF ${name}>`, ledgerName(name, SESSION)]),
  ];
}

function pathsIn(home, dir = "") {
  return [...Deno.readDirSync(home.path(dir))].flatMap(({ name, isDirectory }) => {
    const path = dir + name;
    if (UNRECORDED.test(path)) return [];
    return isDirectory ? [`${path}/`, ...pathsIn(home, `${path}/`)] : [path];
  }).sort();
}

/** Every file and folder, with its mode. Of a site, only what setup may have written. */
export function recordHome(home, provider) {
  const general = (text) =>
    placeholders(home, provider).reduce((text, [mark, value]) => text.replaceAll(value, mark), text);
  const fromNow = (time) => `<NOW+${Math.max(0, Math.round((Date.parse(time) - Date.now()) / 60_000))}>`;
  const inSites = SITES.flatMap((name) => [`${name}/.git/config`, `${name}/.git/hooks/pre-push`]);
  return [...pathsIn(home), ...inSites.filter((path) => existsSync(home.path(path)))].map((path) => {
    const entry = { path: general(path), mode: (Deno.statSync(home.path(path)).mode & 0o777).toString(8) };
    if (path.endsWith("/")) return entry;
    // The audit's lines are hashed, so they stay exactly as written.
    const text = path.includes("/audit/") ? home.read(path) : general(home.read(path));
    return { ...entry, text: EXPIRING.test(path) ? text.replace(INSTANT, fromNow) : text };
  });
}

export function restoreHome(home, provider, entries) {
  const now = Date.now();
  const filled = (text) =>
    placeholders(home, provider).reduce((text, [mark, value]) => text.replaceAll(mark, value), text)
      .replace(/<NOW(\+\d+)?>/g, (_, minutes = 0) => new Date(now + minutes * 60_000).toISOString());
  for (const { path, mode, text } of entries) {
    const made = text === undefined ? home.mkdir(path) : home.write(filled(path), filled(text));
    Deno.chmodSync(made, parseInt(mode, 8));
  }
}
