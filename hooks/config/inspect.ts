/** What doctor says of the hooks' config file. */
import { pathMeant } from "../../core/config/slips.ts";
import { type Check, failed, passed, warned } from "../../core/lib/check.ts";
import { exists } from "../../core/lib/files.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf } from "../../core/lib/json.ts";
import { expandHome, resolve } from "../../core/lib/paths.ts";
import { tryRead } from "../../core/lib/real_paths.ts";
import { counted, quoted } from "../../core/lib/text.ts";
import { faultsIn, validOptions } from "./faults.ts";
import { HOOK_KEYS, type HookKey } from "./keys.ts";
import { isEnabled, loadHooksConfig } from "./read.ts";

/** A list of places replaces the default ones, so a mistyped path may leave one unprotected. */
function placeChecks(key: HookKey, entry: unknown, path: string, { home }: Pick<Host, "home">): Check[] {
  const { options } = validOptions(key, fieldsOf(entry), home);
  const takenFor = (place: string): string => {
    const meant = tryRead(() => pathMeant(resolve(expandHome(place, home))));
    return meant ? `, and is taken to mean ${meant}` : "";
  };
  return (["roots", "files"] as const).flatMap((name) => {
    const missing = (options[name] ?? []).filter((place) => !exists(resolve(expandHome(place, home))));
    return missing.map((place) =>
      warned(
        "entry",
        `hooks.${key}.${name} lists ${quoted(place)}, which does not exist${takenFor(place)}`,
        `correct it in ${path}, or remove "${name}" to protect the usual places`,
      )
    );
  });
}

export function inspect(host: Host): Check[] {
  const file = loadHooksConfig(host);
  if (file.state !== "loaded") {
    return file.state === "broken" ? [failed("config", file.problem, file.fix)] : [];
  }
  const enabled = HOOK_KEYS.filter((key) => isEnabled(file, key));
  const fix = `correct or remove it in ${file.path}`;
  const faults = faultsIn(file.value, host.home).map(({ message }) => failed("entry", message, fix));
  const places = enabled.flatMap((key) => placeChecks(key, file.value.entries[key], file.path, host));
  return [
    passed("config", `${counted(enabled.length, "hook")} enabled in ${file.path}`),
    ...faults,
    ...places,
  ];
}
