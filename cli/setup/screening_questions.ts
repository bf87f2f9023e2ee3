/** What setup asks an owner who turns screening on. */
import type { Client } from "../../core/clients/lib/client.ts";
import { SCREENING_FILE } from "../../core/config/places.ts";
import { Refusal } from "../../core/lib/errors.ts";
import { type Host, locate, type UserEnv } from "../../core/lib/host.ts";
import { stringsIn } from "../../core/lib/json.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { loadScreeningConfig } from "../../screening/config/mod.ts";
import type { ScreeningConfig } from "../../screening/model/config.ts";
import { serversFolder } from "../../screening/tools/wrapped.ts";
import type { Dialogue } from "../lib/dialogue.ts";
import { type ServerEntry, serversIn } from "../mcp/server_lists.ts";
import { planWrapping } from "../mcp/wrapping.ts";
import { type Change, draftOf, draftsOf, withDraft } from "../settings/document.ts";
import { setValue } from "../settings/jsonc_edit.ts";
import { isReadOnly } from "../settings/read_only.ts";

/** The part of a run of setup that the answers change. */
export interface ScreeningChoices {
  readonly edits: Change[];
  /** MCP servers to wrap. */
  readonly servers: readonly string[];
}

/** The reference servers that read nothing from outside. Only starting a server could tell more, so any other may. */
const LOCAL_SERVER =
  /(^|\/)(@modelcontextprotocol\/server-(memory|sequential-thinking)|mcp[-_]server[-_]time)((@|==)[\w.]+)?$/;

const IMAGES = `
A provider reads text. It cannot screen an image, such as a screenshot, or a text that is too long for it.
Such a result can wait for your review each time, or go through with a caution once its other text has passed.
If it goes through, so does any instruction hidden in it.`;

const SERVERS = `
A hook cannot screen an MCP server's tool descriptions or prompts, nor its errors in most clients.
The wrapper screens them all. Use it for each server that reads mail, the web or anything else that others write.
Only the server's command changes in your client's settings, and uninstall puts that back.`;

async function askAboutImages(
  edits: Change[],
  config: ScreeningConfig,
  host: UserEnv,
  dialogue: Dialogue,
): Promise<Change[]> {
  if (config.settings.on_unreadable !== undefined) return edits;
  dialogue.say(IMAGES);
  const passes = await dialogue.confirm(
    "Let images through unscreened?",
    config.onUnreadable === "fail_open",
  );
  const { document, text } = draftOf(edits, locate(SCREENING_FILE, host));
  const value = passes ? "fail_open" : "fail_closed";
  return withDraft(edits, { document, text: setValue(text, ["on_unreadable"], value) });
}

function isWorthWrapping({ fields: { command, args } }: ServerEntry, host: Pick<Host, "home">): boolean {
  return !String(command).startsWith(serversFolder(host)) &&
    !stringsIn([command, args]).some((word) => LOCAL_SERVER.test(word));
}

function whyNotWrapped(name: string, clients: readonly Client[], host: Host): string | undefined {
  try {
    planWrapping(clients, [name], true, host);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.message.replace(/^Cannot edit ".*?": /, "");
  }
}

async function askAboutServers(
  clients: readonly Client[],
  chosen: readonly string[],
  host: Host,
  dialogue?: Dialogue,
): Promise<string[]> {
  // A file that another tool manages must not stop the rest of setup.
  const editable = clients.filter(({ mcp }) => mcp.servers && !isReadOnly(mcp.servers.path(host)));
  const found = editable.flatMap((client) =>
    serversIn(client, host)
      .filter((entry) => !chosen.includes(entry.name) && isWorthWrapping(entry, host))
      .map(({ name }) => ({ name, title: client.title }))
  );
  if (found.length > 0) dialogue?.say(SERVERS);
  const servers = [...chosen];
  for (const [name, places] of Map.groupBy(found, ({ name }) => name)) {
    const obstacle = whyNotWrapped(name, clients, host);
    const where = [...new Set(places.map(({ title }) => title))].join(", ");
    if (obstacle) dialogue?.say(printable(obstacle));
    else if (await dialogue?.confirm(`Wrap ${quoted(name)} (${where})?`, true) ?? true) servers.push(name);
  }
  return servers;
}

/**
 * Asks what to do about images, unless the config says, and offers the wrapper for each server that may read outside
 * content. Without a `dialogue` it wraps them all. It writes nothing, and does nothing if `edits` leave no provider.
 */
export async function askAboutScreening(
  { edits, servers, clients }: ScreeningChoices & { readonly clients: readonly Client[] },
  host: Host,
  dialogue?: Dialogue,
): Promise<ScreeningChoices> {
  const drafted = { ...host, drafts: draftsOf(edits) };
  const file = loadScreeningConfig(drafted);
  if (file.state !== "loaded" || file.value.provider === undefined) return { edits, servers };
  return {
    edits: dialogue ? await askAboutImages(edits, file.value, host, dialogue) : edits,
    servers: await askAboutServers(clients, servers, drafted, dialogue),
  };
}
