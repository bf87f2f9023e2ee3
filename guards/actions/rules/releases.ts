/** Adds to a release the name, version and registry that its manifest gives. */
import type { ReleaseAct } from "../../../core/acts/irreversible/releases/row.ts";
import { type Act, ofKind } from "../../../core/acts/lib/act.ts";
import { fieldsOf, type JsonObject, textOf } from "../../../core/lib/json.ts";
import { resolve } from "../../../core/lib/paths.ts";
import { printable } from "../../../core/lib/text.ts";
import type { Finding, Rule } from "../lib/finding.ts";
import { asStated } from "./stated.ts";

const MAX_BYTES = 1024 * 1024;

async function packageIn(path: string): Promise<JsonObject> {
  try {
    const { isFile, size } = await Deno.stat(path);
    if (!isFile || size > MAX_BYTES) return {};
    const text = new TextDecoder().decode(await Deno.readFile(path));
    if (path.endsWith(".json")) return fieldsOf(JSON.parse(text));
    const toml = fieldsOf((await import("smol-toml")).parse(text));
    return fieldsOf(toml.package ?? toml.project ?? fieldsOf(toml.tool).poetry);
  } catch {
    // The owner is asked all the same, with what the command says.
    return {};
  }
}

async function linesOf(act: ReleaseAct, all: readonly Act[]): Promise<readonly string[]> {
  const { manifest, folder, shown, command } = act;
  const isShown = (label: string): boolean => shown.some((line) => line.startsWith(`${label}:`));
  if (!manifest || !folder.known || command?.host || isShown("Package")) return shown;
  const { name, version, publishConfig } = await packageIn(resolve(folder.text, manifest));
  if (!textOf(name)) return shown;
  const isBumped = ofKind(all.slice(0, all.indexOf(act)), "run").some((run) =>
    run.command !== command && run.command.words.some(({ text }) => /^(set-)?version$|bump/.test(text))
  );
  const number = isShown("Version") ? undefined : textOf(version);
  const registry = isShown("Registry") ? undefined : textOf(fieldsOf(publishConfig).registry);
  return [
    `Package: ${name}${
      number ? ` ${number}${isBumped ? ", before this line changes the version" : ""}` : ""
    }`,
    ...shown,
    ...isShown("Registry") ? [] : [`Registry: ${registry ?? "the one that is configured"}`],
  ].map((line) => printable(line, 200));
}

export const releases: Rule = (acts, _facts, all) =>
  Promise.all(
    ofKind(acts, "release").map(async (act): Promise<Finding> => (
      { ...asStated([act])[0], lines: await linesOf(act, all) }
    )),
  );
