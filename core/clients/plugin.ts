import { CLIENTS } from "./mod.ts";

/** The script that stands in for a settings file, by the name of each client that has plugins and no hooks. */
export const PLUGIN_TEMPLATES: ReadonlyMap<string, string> = new Map(
  await Promise.all(
    CLIENTS.filter(({ parts }) => parts.includes("plugin")).map(async ({ name }) =>
      [name, (await import(`./${name}/plugin.ts`)).template] as const
    ),
  ),
);
