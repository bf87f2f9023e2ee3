import type { Client } from "../../core/clients/lib/client.ts";
import { unreadSyntax } from "../../core/clients/lib/syntax.ts";
import { type Check, failed, toDo, warned } from "../../core/lib/check.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { ownCommand } from "../lib/self.ts";
import type { Document } from "../settings/document.ts";
import type { Wired } from "../settings/find.ts";
import { isPluginFile, settingsText } from "../settings/plugin.ts";

/** Another hook that runs when a question opens may answer it, and nothing afterwards shows that it did. */
function answeringChecks(client: Client, { hooks }: JsonObject, path: string): Check[] {
  const { answeringEvent: event = "" } = client.settings;
  const tools = [...client.builtinTools.shell, ...client.builtinTools.edit];
  // Plain names match exactly. Any other matcher is a regex, and is taken to match unless it is for MCP tools.
  const matches = (matcher: string): boolean =>
    /^[\w|]+$/.test(matcher)
      ? matcher.split("|").some((name) => tools.includes(name))
      : !/^\^?mcp__[^|]*$/.test(matcher);
  const groups = [fieldsOf(hooks)[event] ?? []].flat().map(fieldsOf);
  if (!groups.some(({ matcher = "" }) => matches(String(matcher)))) return [];
  const detail = `a ${event} hook in ${path} could say yes in your place when Gatehouse asks you`;
  return [warned("settings", detail, `remove it, or see that it never allows a call of ${tools.join(", ")}`)];
}

/** Reasons for which a client would skip hooks that are in its settings. */
export function checkSettings(
  client: Client,
  document: Document,
  settings: JsonObject,
  wired: readonly Wired[],
): Check[] {
  const { path } = document;
  const { title, settings: { offSwitches, required = {} } } = client;
  if (isPluginFile(path)) {
    const detail = `${path} is not as setup writes it, and ${title} skips a broken plugin in silence`;
    const isIntact = !document.bytes || document.text === settingsText(settings, client);
    return isIntact ? [] : [failed("plugin", detail, `run \`${ownCommand()} setup\``)];
  }
  const checks = (offSwitches?.(settings, wired.map(({ handler }) => handler)) ?? []).map((key) =>
    failed("settings", `"${key}" keeps ${title} from running the hooks`, `remove it from ${path}`)
  );
  for (const [key, value] of Object.entries(wired.length > 0 ? required : {})) {
    if (settings[key] === value) continue;
    const setting = `"${key}": ${JSON.stringify(value)}`;
    checks.push(
      failed("settings", `${title} may load no hooks from a file without ${setting}`, `put that in ${path}`),
    );
  }
  checks.push(...answeringChecks(client, settings, path));
  const unread = unreadSyntax(client, document.text, document.hasBom);
  const detail = `${title} loads no hooks from a file with ${unread}`;
  return unread ? [toDo("settings", detail, `remove ${unread} from ${path}`), ...checks] : checks;
}
