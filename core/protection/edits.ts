/** The changes to an installed Gatehouse that a call of a file tool would make. */
import { editedTexts, type Replacement, replacementsIn } from "../clients/edited_text.ts";
import type { ToolCall } from "../clients/lib/event.ts";
import { clientNamed } from "../clients/mod.ts";
import { isKind } from "../clients/tools.ts";
import { unlessAbsent } from "../lib/errors.ts";
import type { Host } from "../lib/host.ts";
import { isInside } from "../lib/paths.ts";
import { type Change, ownFileChange, shownPath } from "./changes.ts";
import { hookEditChange } from "./git_hooks.ts";
import { mayWrite, pathNamed, pathsNamedBy } from "./paths.ts";
import { isClientsOwn, namesOverride, overrideChange, projectClient } from "./project_settings.ts";
import { harmOfEdit } from "./settings.ts";

function settingsChange(
  replacements: Replacement[] | undefined,
  path: string,
  host: Host,
): Change | undefined {
  const { client: name, file } = host.ownFiles!.settings[path];
  const client = clientNamed(name);
  const before = unlessAbsent(() => Deno.statSync(path))?.isFile ? Deno.readTextFileSync(path) : "";
  const texts = replacements && editedTexts(before, replacements);
  const act = `change ${shownPath(path, host)}`;
  if (texts === undefined) {
    const effect =
      `It holds what makes ${client.title} run Gatehouse, and what the call leaves of it cannot be told.`;
    return {
      act,
      effect,
      instead: "For any other setting, read the file and replace text exactly as it stands.",
    };
  }
  const effect = texts.map((after) => harmOfEdit(before, after, file, client)).find(Boolean);
  return effect === undefined
    ? undefined
    : { act, effect, instead: "An edit that leaves the hooks working passes." };
}

function projectChange(
  replacements: Replacement[] | undefined,
  path: string,
  host: Host,
): Change | undefined {
  const client = projectClient(path);
  // A value with no key may be that of any switch.
  const isRisky = client &&
    replacements?.some((one) =>
      namesOverride(one.new, client) || (isClientsOwn(path, client) && /^\W*(true|false)\W*$/.test(one.new))
    );
  return isRisky ? overrideChange(path, client, host) : undefined;
}

export function changesByTool(call: ToolCall, host: Host): Change[] {
  if (!mayWrite(call)) return [];
  const { paths, settings } = host.ownFiles!;
  const isEdit = isKind(call, "edit");
  const changes: (Change | undefined)[] = [];
  for (const path of new Set(pathsNamedBy(call, host))) {
    const replacements = (): Replacement[] | undefined =>
      replacementsIn(call, (name) => pathNamed(name, call, host) === path);
    // Only a tool that moves or removes can take a folder.
    const takesFolder = !isEdit && /move|delete|rename/i.test(call.tool) &&
      [...paths, ...Object.keys(settings)].some((own) =>
        own !== path && isInside(own, path) && !isInside(host.home, path)
      );
    if (takesFolder || paths.some((own) => isInside(path, own))) changes.push(ownFileChange(path, host));
    else if (path in settings) changes.push(settingsChange(replacements(), path, host));
    else if (projectClient(path)) changes.push(projectChange(replacements(), path, host));
    else changes.push(hookEditChange(path, replacements, host));
  }
  return changes.filter((change) => change !== undefined);
}
