/** The next step after a block. It names only what is known to act as the account, so that following it proves nothing false. */
import { printable, quoted } from "../../core/lib/text.ts";
import { COMMAND_CONNECTORS } from "../../core/acts/mail/programs.ts";
import type { Sending } from "../../core/acts/lib/act.ts";
import { accountIn } from "../../core/acts/lib/addresses.ts";
import type { Connector, WorkspaceRules } from "./lib/rules.ts";
import { connectorFor, listsServer } from "./lib/servers.ts";
import { wordsIn } from "../../core/acts/lib/words.ts";
import { type Mismatch, proveAccount } from "./proof.ts";
import type { GatedSend } from "./sends.ts";
import { isIn } from "../../core/acts/tools/name_rule.ts";

const MAX_WAYS = 4;
const MAX_NICKNAME = 200;

/** The owner's `setup` command with these options, ready to paste. */
export type SetupCommand = (...options: string[]) => string;

/** The option that names what selects a server's account. A sender is never advised, since most connectors ignore it. */
export const bindOptions = (server: string, source: string): string[] =>
  /^(from_email|sender)$/.test(source) ? [] : ["--account-argument", `${server}=${source}`];

const isForCalendars = (server: string): boolean =>
  (isIn("calendar", server) || wordsIn(server).some((word) => /^i?cal(com)?$/.test(word))) &&
  !isIn("mail", server);

/** Whether a server could do it, as far as its name tells. One for mail may reach a calendar and files too. */
function maySuit(server: string, { medium, title }: Sending): boolean {
  if (isForCalendars(server)) {
    return medium === "calendar" || (medium === "sharing" && isIn("calendar", title));
  }
  return medium === "sharing" || isIn("mail", server) || !isIn("files", server);
}

/** What selects the account on a connector: a nickname, or the address itself where it has no nicknames. */
function valueFor(
  account: string,
  connector: Connector | undefined,
  takesAddress: boolean,
): string | undefined {
  const nickname = [...connector?.accounts ?? []].find(([, address]) => address === account)?.[0];
  return nickname ?? (takesAddress ? account : undefined);
}

function byCommand(
  { program: command }: Sending,
  rules: WorkspaceRules,
  connector?: Connector,
): string[] {
  if (command?.option === undefined) return [];
  const account = accountIn(rules.account);
  const value = valueFor(account, connector, command.takesAddress ?? false);
  const only = "nothing else that selects an account";
  if (value !== undefined) return [`run it with ${command.option} set to ${quoted(value)}, and ${only}`];
  const isSignedIn = connector?.account === account;
  return isSignedIn
    ? [`run it with nothing that selects an account, since it is set up as ${printable(account)}`]
    : [];
}

/** The same call again, where the argument that names another account is known to select one. */
function byArgument(act: Sending, rules: WorkspaceRules, connector?: Connector): string[] {
  const [value, [first, ...rest]] = [accountIn(rules.account), act.selections];
  if (first?.weight !== "usual" || connector?.account !== undefined) return [];
  const proof = proveAccount({ ...act, selections: [{ ...first, value }, ...rest] }, rules, connector);
  return "proven" in proof ? [`call it again with ${first.source} set to ${quoted(value)}`] : [];
}

function byServer(name: string, rules: WorkspaceRules, connector: Connector | undefined): string[] {
  const account = accountIn(rules.account);
  const server = `use server ${quoted(name)}`;
  if (connector?.problem || COMMAND_CONNECTORS.includes(name)) return [];
  const isSignedIn = connector?.account === account;
  const mayProve = isSignedIn || (listsServer(rules.servers, name) || !rules.servers);
  const value = connector?.argument && valueFor(account, connector, connector.accounts.size === 0);
  if (value && mayProve && (!isSignedIn || connector.accounts.size > 0)) {
    return [`${server} with ${connector.argument} set to ${quoted(value)}`];
  }
  if (isSignedIn) {
    return [`${server}, which is signed in as ${printable(account)}, and select no other account`];
  }
  if (connector || !mayProve) return [];
  return [`${server}, with ${printable(account)} in the account argument that its tool declares`];
}

/** The options of `setup` by which the owner would make this act, or one like it, pass. */
function binding(
  act: Sending,
  { unknown }: Mismatch,
  account: string,
  connector: Connector | undefined,
  setup: SetupCommand,
): string {
  const { connector: name, program: command } = act;
  const naming = name !== undefined && unknown ? bindOptions(name, unknown.source) : [];
  if (naming.length > 0 && unknown?.value && unknown.value.length <= MAX_NICKNAME) {
    const argument = command || connector?.argument ? [] : naming;
    const nickname = ["--bind-server", `${name}=${unknown.value.trim()}=${account}`];
    return `If ${quoted(unknown.value)} is that account, the owner can say so with: ${
      setup(...nickname, ...argument)
    }`;
  }
  // To bind a connector is no help to a call that selects another account on it.
  const isOther = name === undefined || connector?.account !== undefined ||
    act.selections.some(({ weight }) => weight === "selects");
  const condition = isOther
    ? "Once a connector is signed in as that account"
    : `If ${quoted(name)} is ${command ? "set up" : "signed in"} as that account`;
  return `${condition}, the owner can bind it with: ${
    setup("--bind-server", `${isOther ? "SERVER" : name}=${account}`)
  }`;
}

export function adviceFor(
  act: GatedSend,
  fault: Mismatch,
  rules: WorkspaceRules,
  setup: SetupCommand,
): string {
  const { connectors } = rules;
  const hint = rules.tool_hint ? `\nHint: ${printable(rules.tool_hint)}` : "";
  if (fault.remedy) return fault.remedy + hint;

  const own = connectorFor(connectors, act.connector);
  const unlisted = (rules.servers ?? []).filter((name) => !connectorFor(connectors, name));
  const servers = new Set([...own ? [own.name] : [], ...connectors.map(({ name }) => name), ...unlisted]);
  const ways = [
    ...byCommand(act, rules, own),
    ...byArgument(act, rules, own),
    ...[...servers].filter((name) => name === own?.name || maySuit(name, act))
      .flatMap((name) => byServer(name, rules, connectorFor(connectors, name))),
  ].slice(0, MAX_WAYS);
  const step = ways.length > 0
    ? `${ways.join("; or ")}. If that cannot do it, stop and ask the owner.`
    : "stop and ask the owner, since no connector is known to act as that account.";
  const warning = act.program
    ? ""
    : " Do not add an argument that the tool does not declare: it would be ignored.";
  const exemption = act.mayBeChat && act.connector
    ? ` If ${quoted(act.connector)} is not mail, the owner can list it under "exempt_servers".`
    : "";
  const cut = act.isCut
    ? " The client cut this tool's name short, so it is taken for a send; the owner can give its server a shorter name."
    : "";
  const guess = act.isGuess
    ? ' If this tool reaches nobody else, the owner can list it under "exempt_tools".'
    : "";
  const bind = binding(act, fault, accountIn(rules.account), own, setup);
  return `${step}${warning}${exemption}${cut}${guess}\n${bind}${hint}`;
}
