import * as z from "../../core/deps/zod.ts";
import { described } from "../../core/config/described.ts";
import { paused, PAUSED_MEANING } from "../../core/config/pause_schema.ts";
import { HOOK_KEYS, type HookKey } from "./keys.ts";
import { entrySchema, type Options } from "./schema.ts";

const MEANINGS: Record<keyof Options, string> = {
  enabled: "Only true turns the hook on. Default: false.",
  mode:
    "revise: the agent is told, and carries on. notify: you are told. log: it is only logged. Default: revise.",
  extensions: "The endings that make a word a file's name, in place of the usual ones.",
  ignore_names: "More words that look like files and are not, beside Node.js and its kin.",
  paths: "The files to watch, as patterns at any depth, in place of the usual ones.",
  hours: "How long between reminders. Default: 4.",
  roots: "The folders that hold installed copies, in place of the clients' skills folders.",
  files: "Installed single files, in place of the clients' instruction files.",
  notify_unsynced: "Whether to tell you of uncommitted or unpushed work. Default: false.",
};

const entryOf = (key: HookKey): z.ZodMiniType =>
  z.optional(z.union([z.boolean(), described(entrySchema(key), MEANINGS)]));
const entries = HOOK_KEYS.map((key) => [key, entryOf(key)]);

export const hooksSchema = described(
  z.object({
    version: z.optional(z.literal(1)),
    principal_name: z.optional(z.string()),
    hooks: z.optional(z.object(Object.fromEntries(entries))),
    paused,
  }),
  {
    version: "The format's version. Default: 1.",
    principal_name: "Accepted, and used by no hook.",
    hooks: "Each hook's entry: true, false, or an object with enabled and options.",
    paused: PAUSED_MEANING,
  },
);
