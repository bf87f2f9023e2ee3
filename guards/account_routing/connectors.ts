/** Reads `connectors`: who each MCP server or mail command acts as. */
import { keyPath } from "../../core/config/key_path.ts";
import { unknownKeys, validate } from "../../core/config/validate.ts";
import { messageOf, Refusal } from "../../core/lib/errors.ts";
import { fieldsOf, type JsonObject } from "../../core/lib/json.ts";
import { quoted } from "../../core/lib/text.ts";
import { accountIn, isOneAddress } from "../../core/acts/lib/addresses.ts";
import type { Connector } from "./lib/rules.ts";
import { normalized } from "./lib/servers.ts";
import { connectorSchema } from "./schema.ts";

export const ARGUMENT_PATH = /^[\w$-]+(\[\])?(\.[\w$-]+(\[\])?)*$/;

function address(value: unknown, at: readonly string[]): string {
  if (typeof value === "string" && isOneAddress(value)) return accountIn(value);
  throw new Refusal(`${keyPath(at)} must be an email address`);
}

function readConnector(name: string, entry: unknown, warnings: string[]): Connector {
  const at = ["connectors", name];
  for (const { meant, key, message } of unknownKeys(fieldsOf(entry), connectorSchema.shape, at)) {
    // Without its argument, a connector would be taken for its default account whatever a call selects.
    if (meant !== undefined || /^(acc|arg|param|nick)/i.test(key)) throw new Refusal(message);
    warnings.push(message);
  }
  const { account, account_argument: argument } = validate(connectorSchema, entry, at);
  if (argument !== undefined && !ARGUMENT_PATH.test(argument)) {
    const key = keyPath([...at, "account_argument"]);
    throw new Refusal(`${key} must be an argument's name or dotted path, not ${quoted(argument)}`);
  }
  const accounts = Object.entries(fieldsOf(fieldsOf(entry).accounts))
    .map(([nickname, value]) => [nickname, address(value, [...at, "accounts", nickname])] as const);
  return {
    name,
    account: account === undefined ? undefined : address(account, [...at, "account"]),
    argument,
    accounts: new Map(accounts),
  };
}

export function readConnectors(entries: JsonObject, warnings: string[]): Connector[] {
  const lastSpelling = new Map(Object.keys(entries).map((name) => [normalized(name), name]));
  return Object.entries(entries).map(([name, entry]) => {
    try {
      const twin = lastSpelling.get(normalized(name))!;
      if (twin === name) return readConnector(name, entry, warnings);
      throw new Refusal(`connectors ${quoted(name)} and ${quoted(twin)} are the same server; keep one`);
    } catch (error) {
      return { name, accounts: new Map(), problem: messageOf(error) };
    }
  });
}
