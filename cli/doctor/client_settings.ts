import { type ParseError, parseTree, visit } from "jsonc-parser";
import type { Client, ClientName, JsonExtra } from "../../core/clients/lib/client.ts";
import { isObject, type JsonObject } from "../../core/lib/json.ts";
import { type Check, failed, toDo } from "../../core/program/check.ts";
import type { Document } from "../settings/document.ts";
import type { Wired } from "../settings/find.ts";

function extrasIn({ text, hasBom }: Document): JsonExtra[] {
  const extras = new Set<JsonExtra>(hasBom ? ["a byte order mark"] : []);
  visit(text, { onComment: () => void extras.add("comments") });
  const errors: ParseError[] = [];
  parseTree(text, errors, { allowEmptyContent: true });
  if (errors.length > 0) extras.add("trailing commas");
  return [...extras];
}

/** The keys that are set so as to keep our hooks from running. */
type Switches = (settings: JsonObject, wired: readonly Wired[]) => string[];
const section = (value: unknown): JsonObject => isObject(value) ? value : {};

const OFF_SWITCHES: Partial<Record<ClientName, Switches>> = {
  claude: ({ disableAllHooks, env }) => [
    ...(disableAllHooks === true ? ["disableAllHooks"] : []),
    ...["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"]
      .filter((name) => /^(1|true|yes|on)$/i.test(String(section(env)[name])))
      .map((name) => `env.${name}`),
  ],
  codex: (settings) => Object.keys(settings).filter((key) => key !== "hooks" && key !== "description"),
  gemini: ({ hooksConfig }, wired) => {
    const { enabled, disabled } = section(hooksConfig);
    const isListed = Array.isArray(disabled) &&
      wired.some(({ handler }) => disabled.includes(handler.name ?? handler.command));
    return [
      ...(enabled === false ? ["hooksConfig.enabled"] : []),
      ...(isListed ? ["hooksConfig.disabled"] : []),
    ];
  },
};

/** Reasons for which a client would skip hooks that are in its settings. */
export function checkSettings(
  client: Client,
  document: Document,
  settings: JsonObject,
  wired: readonly Wired[],
): Check[] {
  const { path } = document;
  const unread = extrasIn(document).filter((extra) => !client.tolerates.includes(extra)).join(" and ");
  return [
    ...(unread
      ? [
        toDo(
          "settings",
          `${client.title} loads no hooks from a file with ${unread}`,
          `remove ${unread} from ${path}`,
        ),
      ]
      : []),
    ...(OFF_SWITCHES[client.name]?.(settings, wired) ?? []).map((key) =>
      failed("settings", `"${key}" keeps ${client.title} from running the hooks`, `remove it from ${path}`)
    ),
  ];
}
