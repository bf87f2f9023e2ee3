/** What the options about connectors and mail commands do to `workspaces.json`. */
import { CLIENTS } from "../../core/clients/mod.ts";
import type { Host } from "../../core/lib/host.ts";
import { fieldsOf, type JsonObject, stringsIn } from "../../core/lib/json.ts";
import { shellWord } from "../../core/lib/quote.ts";
import { didYouMean, nearMiss } from "../../core/lib/suggest.ts";
import { printable, quoted } from "../../core/lib/text.ts";
import { UsageError } from "../../core/program/arguments.ts";
import { COMMAND_CONNECTORS } from "../../core/acts/mail/programs.ts";
import { SETUP_HINT } from "../../guards/account_routing/config.ts";
import { ARGUMENT_PATH } from "../../guards/account_routing/connectors.ts";
import { accountIn, isOneAddress } from "../../core/acts/lib/addresses.ts";
import { hostedConnectors, listsServer, normalized } from "../../guards/account_routing/lib/servers.ts";
import { findServers } from "../mcp/mail_servers.ts";
import { valueIn } from "../settings/document.ts";
import { removeValue, setValue } from "../settings/jsonc_edit.ts";

export const ROUTING_OPTIONS = {
  "bind-server": { type: "string", multiple: true },
  "account-argument": { type: "string", multiple: true },
  "unbind-server": { type: "string", multiple: true },
  "mail-commands": { type: "boolean" },
  "no-mail-commands": { type: "boolean" },
} as const;

export const ROUTING_HELP = `  --bind-server SERVER=ACCOUNT
                           this MCP server or mail command acts as ACCOUNT (repeatable);
                           SERVER=NICKNAME=ACCOUNT says what one of its nicknames or ids stands for
  --account-argument SERVER=NAME
                           this argument selects that server's account (repeatable)
  --unbind-server SERVER   forget all that about it (repeatable)
  --no-mail-commands       do not check gog, msmtp, mail and the like; --mail-commands undoes it`;

export interface RoutingOptions {
  readonly workspace?: readonly string[];
  readonly "bind-server"?: readonly string[];
  readonly "account-argument"?: readonly string[];
  readonly "unbind-server"?: readonly string[];
  readonly "mail-commands"?: boolean;
  readonly "no-mail-commands"?: boolean;
}

type Edit = (text: string) => string;
type Tell = (notice: string) => void;

const connectorsIn = (text: string): JsonObject => fieldsOf(valueIn(text).connectors);
const hasWorkspace = (text: string): boolean => Object.keys(fieldsOf(valueIn(text).workspaces)).length > 0;

/** The two halves of a `--workspace`. */
export function workspaceIn(value: string): { dir: string; account: string } {
  const [, dir, account] = /^(.+?)\s*=\s*([^=]*?)\s*$/s.exec(value) ?? [];
  if (dir === undefined || !isOneAddress(account)) {
    throw new UsageError(
      `--workspace takes DIR=ACCOUNT, as in ~/acme=dana@acme.example, not ${quoted(value)}.`,
    );
  }
  return { dir, account };
}

/** The key that the file already has for a server, in whatever spelling. */
function keyFor(typed: string, text: string): string {
  const server = typed.trim().replace(/^mcp__/, "");
  return Object.keys(connectorsIn(text)).find((key) => normalized(key) === normalized(server)) ?? server;
}

function withValue(text: string, option: string, path: readonly string[], value: string | boolean): string {
  if (!hasWorkspace(text)) {
    throw new UsageError(`${option} is about workspaces, and there is none. Add ${SETUP_HINT}.`);
  }
  const now = path.reduce<unknown>((value, key) => fieldsOf(value)[key], valueIn(text));
  return now === value ? text : setValue(text, [...path], value);
}

/** A binding under a mistyped name would do nothing. It may still be right, as for a project's own server. */
function noteIfUnknown(server: string, host: Host, tell: Tell): void {
  const servers = [...findServers(CLIENTS, host).map(({ name }) => name), ...hostedConnectors()];
  if (listsServer([...servers, ...COMMAND_CONNECTORS], server)) return;
  // Many a server's name is close to a mail command's, as "gmail" is to "mailx".
  const known = [...servers, nearMiss(server, COMMAND_CONNECTORS) ?? []].flat();
  tell(
    `No client's settings here list a server named ${quoted(server)}; it is bound all the same.${
      didYouMean(server, known)
    }`,
  );
}

function withBinding(text: string, value: string, host: Host, tell: Tell): string {
  const [, server, nickname, account = ""] = /^\s*([^=]*[^=\s])\s*=(?:\s*(.*\S)\s*=)?([^=]*)$/s.exec(value) ??
    [];
  if (!isOneAddress(account)) {
    throw new UsageError(
      `--bind-server takes SERVER=ACCOUNT, as in gmail=dana@acme.example, not ${quoted(value)}.`,
    );
  }
  const key = keyFor(server, text);
  const isCommand = COMMAND_CONNECTORS.includes(key);
  if (nickname && !isCommand && !fieldsOf(connectorsIn(text)[key]).account_argument) {
    throw new UsageError(
      `Say which argument of ${quoted(key)} holds ${quoted(nickname)}, with --account-argument SERVER=NAME.`,
    );
  }
  const path = ["connectors", key, ...nickname ? ["accounts", nickname] : ["account"]];
  const edited = withValue(text, "--bind-server", path, accountIn(account));
  if (!Object.hasOwn(connectorsIn(text), key)) noteIfUnknown(key, host, tell);
  return edited;
}

/** A second customer's connector guards nothing until that customer's folder is a workspace too. */
function noteIfUnused(text: string, bindings: readonly string[], tell: Tell): string {
  const used = Object.values(fieldsOf(valueIn(text).workspaces))
    .flatMap((workspace) => stringsIn(fieldsOf(workspace).account)).map(accountIn);
  for (const account of new Set(bindings.map((value) => accountIn(value.split("=").at(-1)!)))) {
    if (used.includes(account)) continue;
    const option = `--workspace ${printable(shellWord(`DIR=${account}`))}`;
    tell(
      `No folder uses ${printable(account)}. That suits a personal account; for a customer, add ${option}.`,
    );
  }
  return text;
}

function withArgument(text: string, value: string): string {
  const [, server, argument = ""] = /^\s*([^=]*[^=\s])\s*=\s*(\S*)\s*$/s.exec(value) ?? [];
  if (!ARGUMENT_PATH.test(argument)) {
    throw new UsageError(
      `--account-argument takes SERVER=NAME, as in outlook=account_id, not ${quoted(value)}.`,
    );
  }
  return withValue(
    text,
    "--account-argument",
    ["connectors", keyFor(server, text), "account_argument"],
    argument,
  );
}

function withoutBinding(text: string, server: string): string {
  const [key, listed] = [keyFor(server, text), Object.keys(connectorsIn(text))];
  if (listed.includes(key)) return removeValue(text, ["connectors", key]);
  const others = listed.length > 0
    ? `These are: ${listed.map((name) => quoted(name)).join(", ")}.`
    : "None is.";
  throw new UsageError(`${quoted(server)} is not under "connectors". ${others}`);
}

function mailCommandEdits(options: RoutingOptions): Edit[] {
  const [on, off] = [options["mail-commands"], options["no-mail-commands"]];
  if (on && off) throw new UsageError("Give --mail-commands or --no-mail-commands, not both.");
  const option = `--${off ? "no-" : ""}mail-commands`;
  return on || off ? [(text) => withValue(text, option, ["mail_commands"], !off)] : [];
}

export function routingEdits(options: RoutingOptions, host: Host, tell: Tell): Edit[] {
  const each = (
    values: readonly string[] = [],
    edit: (text: string, value: string, host: Host, tell: Tell) => string,
  ): Edit[] => values.map((value) => (text) => edit(text, value, host, tell));
  return [
    ...each(options["unbind-server"], withoutBinding),
    ...each(options["account-argument"], withArgument),
    ...each(options["bind-server"], withBinding),
    ...options["bind-server"]?.length
      ? [(text: string) => noteIfUnused(text, options["bind-server"]!, tell)]
      : [],
    ...mailCommandEdits(options),
  ];
}
