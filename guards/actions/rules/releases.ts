/** Adds to a release the name, version and registry that its project gives, and passes one to this machine. */
import { LOOPBACK } from "../../../core/acts/irreversible/remote.ts";
import { type Act, type ActOf, ofKind } from "../../../core/acts/lib/act.ts";
import { fieldsOf, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { printable } from "../../../core/lib/text.ts";
import { programOf } from "../../../core/shell/word.ts";
import type { Finding, Rule } from "../lib/finding.ts";
import { asStated } from "../lib/stated.ts";

const MAX_BYTES = 1024 * 1024;

/** The words of a command or path that may change where npm publishes. */
const REDIRECTS = /npmrc|registry|config|package\.json|^git$/i;

async function textIn(path: string): Promise<string> {
  const { isFile, size } = await Deno.stat(path);
  return isFile && size <= MAX_BYTES ? new TextDecoder().decode(await Deno.readFile(path)) : "";
}

async function packageIn(path: string): Promise<JsonObject> {
  try {
    const text = await textIn(path);
    if (path.endsWith(".json")) return fieldsOf(JSON.parse(text));
    const toml = fieldsOf((await import("../../../core/deps/smol_toml.ts")).parse(text));
    return fieldsOf(toml.package ?? toml.project ?? fieldsOf(toml.tool).poetry);
  } catch {
    // The owner is asked all the same, with what the command says.
    return {};
  }
}

/** The registry that a project sets for npm. A scope's own setting wins, and may be in the owner's files. */
async function registryOf(folder: string, name: string, publishConfig: unknown): Promise<string | undefined> {
  const key = name[0] === "@" ? `${name.split("/")[0]}:registry` : "registry";
  // npm ignores the .npmrc of a package in a workspace.
  const npmrc = await Deno.lstat(`${folder}/.git`).then(() => textIn(`${folder}/.npmrc`)).catch(() => "");
  const settings = [...npmrc.matchAll(/^\s*([^\s=]+)\s*=\s*["']?([^\s"']*)/gm)];
  return textOf(fieldsOf(publishConfig)[key]) ?? settings.findLast(([, name]) => name === key)?.[2];
}

/** Undefined if it goes to a registry on this machine. */
async function linesOf(act: ActOf<"release">, all: readonly Act[]): Promise<readonly string[] | undefined> {
  const { manifest, folder, shown, command, tool } = act;
  const isShown = (label: string): boolean => shown.some((line) => line.startsWith(`${label}:`));
  if (!manifest || !folder.known || command?.host || isShown("Package")) return shown;
  const { name, version, publishConfig } = await packageIn(resolve(folder.text, manifest));
  if (!textOf(name)) return shown;
  const before = ofKind(all.slice(0, all.indexOf(act)), "run").map((run) => run.command)
    .filter((run) => run !== command);
  const isBumped = before.some(({ words }) => words.some(({ text }) => /^(set-)?version$|bump/.test(text)));
  const isRedirected = isShown("Registry") ||
    [...before, command!].some(({ words, writes }) =>
      [...words, ...writes].some(({ text }) => REDIRECTS.test(text))
    );
  const registry = isRedirected || !/^p?npm$/.test(tool) || programOf(command!.parent?.words[0]) === "yarn"
    ? undefined
    : await registryOf(folder.text, textOf(name)!, publishConfig);
  if (registry && LOOPBACK.test(registry)) return undefined;
  const number = isShown("Version") ? undefined : textOf(version);
  return [
    `Package: ${name}${
      number ? ` ${number}${isBumped ? ", before this line changes the version" : ""}` : ""
    }`,
    ...shown,
    ...isShown("Registry") ? [] : [`Registry: ${registry ?? "the one that is configured"}`],
  ].map((line) => printable(line, 200));
}

export const releases: Rule = async (acts, _facts, all) => {
  const found = ofKind(acts, "release").map(async (act): Promise<Finding[]> => {
    const lines = await linesOf(act, all);
    return lines ? [{ ...asStated([act])[0], lines }] : [];
  });
  return (await Promise.all(found)).flat();
};
