import * as z from "../../core/deps/zod.ts";
import { oddityOf, seemsReal } from "../../core/config/roots.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { expandHome } from "../../core/lib/paths.ts";
import { validate } from "../../core/config/validate.ts";
import { HOOK_OPTIONS, type HookKey } from "./keys.ts";

const names = z.optional(z.array(z.string()));
const anchored = "a path that is absolute or starts with ~/";
const places = z.optional(z.array(z.string().check(z.regex(/^(\/|~\/)/, anchored))));

/** An entry that nothing can fit, or an empty list, would leave its hook on and silent. */
const filled = (entry: z.ZodMiniString): z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString>> =>
  z.optional(z.array(entry).check(z.minLength(1, "a list with at least one entry")));
const EXTENSION = /^\.?[^\s.,;*/\\|{}"'$][^\s,;*/\\|{}"'$]*$/;
// Not a regex, a variable, a range or a second pattern, and with no stray space or quotes.
const PATTERN = /^(?![\s"'^!]|.*([\s"'$]$|[\\|]|\$[{A-Z]|\[\w-\w|[,;]\s|\.\.\/))./;

const OPTIONS = z.object({
  enabled: z.optional(z.boolean()),
  mode: z.optional(z.literal(["revise", "notify", "log"])),
  extensions: filled(z.string().check(z.regex(EXTENSION, 'one ending, such as "md"'))),
  ignore_names: names,
  paths: filled(z.string().check(z.regex(PATTERN, 'one pattern, such as "notes/*.md"'))),
  hours: z.optional(z.number().check(z.gte(0, "a number that is not negative"))),
  roots: places,
  files: places,
  notify_unsynced: z.optional(z.boolean()),
});

export type Options = z.infer<typeof OPTIONS>;

export function entrySchema(key: HookKey): z.ZodMiniObject<Record<string, z.ZodMiniType>> {
  const keys = ["enabled", ...HOOK_OPTIONS[key]] as const;
  return z.object(Object.fromEntries(keys.map((name) => [name, OPTIONS.shape[name]])));
}

export function checkedOptions(key: HookKey, entry: unknown, home: string): Options {
  const options: Options = validate(entrySchema(key), entry, ["hooks", key]);
  for (const name of ["roots", "files"] as const) {
    options[name]?.forEach((path, index) => {
      const oddity = oddityOf(path, ["hooks", key, name, index], home);
      if (oddity && !seemsReal(expandHome(path, home))) throw new Refusal(oddity);
    });
  }
  return options;
}
