/** Switches in a site's or workspace's own settings, which outrank the owner's and turn the hooks off there. */
import type { Client } from "../../core/clients/lib/client.ts";
import { type Check, failed } from "../../core/lib/check.ts";
import { unlessRefused } from "../../core/lib/errors.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { dirname } from "../../core/lib/paths.ts";
import { quoted } from "../../core/lib/text.ts";
import type { Program } from "../../core/program/declaration.ts";
import { readDocument, valueIn } from "../settings/document.ts";
import type { Wired } from "../settings/find.ts";

export const projectFolders = (programs: readonly Program[], host: Host): string[] =>
  programs.flatMap((program) => program.projectFolders?.(host) ?? []);

function checkFolder(folder: string, client: Client, handlers: readonly JsonObject[], host: Host): Check[] {
  const { title, settings: { overrides, offSwitches = () => [], path: ownPath } } = client;
  const files = (overrides?.files ?? []).map((name) => `${folder}/${name}`)
    // In a workspace that is the home, the user's own config has the name of a project's.
    .filter((path) => path !== ownPath(host) && exists(path))
    .filter((path) => path.endsWith(".json") || dirname(path) !== dirname(ownPath(host)))
    .flatMap((path) => unlessRefused(() => readDocument(path)) ?? []);
  const found = new Map<string, string>();
  let merged: JsonObject = {};
  for (const { path, text } of files) {
    if (!path.endsWith(".json")) {
      const line = text.split("\n").find((line) => !/^\s*#/.test(line) && overrides!.words.test(line));
      if (line) found.set(line.trim(), path);
      continue;
    }
    // A later file outranks an earlier one, and so can turn the hooks on again.
    const own = unlessRefused(() => valueIn(text, path)) ?? {};
    const before = offSwitches(merged, handlers);
    merged = { ...merged, ...own, env: { ...fieldsOf(merged.env), ...fieldsOf(own.env) } };
    for (const key of before) if (!offSwitches(merged, handlers).includes(key)) found.delete(key);
    for (const key of offSwitches(own, handlers)) found.set(key, path);
  }
  return [...found].map(([key, path]) =>
    failed(
      "settings",
      `${quoted(key)} keeps ${title} from running the hooks in ${folder}, so nothing is guarded there`,
      `remove it from ${path}`,
    )
  );
}

export function checkProjects(
  folders: readonly string[],
  client: Client,
  wired: readonly Wired[],
  host: Host,
): Check[] {
  const handlers = wired.map(({ handler }) => handler);
  return [...new Set(folders)].flatMap((folder) => checkFolder(folder, client, handlers, host));
}
