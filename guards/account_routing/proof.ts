/** Whether an act is shown to be the workspace's account's. */
import { printable, quoted } from "../../core/lib/text.ts";
import type { Selection, Sending } from "../../core/acts/lib/act.ts";
import { accountIn, addressesIn } from "../../core/acts/lib/addresses.ts";
import { sendersOf } from "../../core/acts/lib/parties.ts";
import type { Connector, WorkspaceRules } from "./lib/rules.ts";
import { hostedConnectors, listsServer } from "./lib/servers.ts";

export interface Mismatch {
  readonly fault: string;
  /** What the agent can correct by itself, where the account is right. */
  readonly remedy?: string;
  /** The nickname or id that the owner would have to explain. */
  readonly unknown?: Selection;
}

/** `unproven` names the right account, but the tool may not have that argument. */
export type Proof = { readonly proven: string } | { readonly unproven: Selection } | Mismatch;

/** The address that a selection stands for, if that is known. Ids keep their case, since two may differ only in it. */
function addressOf({ value, isName }: Selection, connector: Connector | undefined): string | undefined {
  if (value === undefined) return undefined;
  return connector?.accounts.get(value.trim()) ??
    (!isName && addressesIn(value).length > 0 ? accountIn(value) : undefined);
}

function selectionFault(
  selection: Selection,
  accepted: readonly string[],
  connector?: Connector,
): Mismatch | undefined {
  const { source, value } = selection;
  if (value === undefined) {
    return { fault: `the account that its ${source} selects cannot be told from the command` };
  }
  const acting = addressOf(selection, connector);
  if (accepted.includes(acting ?? accountIn(value))) return undefined;
  if (acting === undefined) {
    return {
      fault: `its ${source} is ${quoted(value)}, and the config does not say whose that is`,
      unknown: selection,
    };
  }
  const meaning = acting === accountIn(value)
    ? quoted(acting)
    : `${quoted(value)}, which is ${printable(acting, 200)}`;
  return { fault: `its ${source} is ${meaning}` };
}

const usualIn = ({ selections }: Sending): Selection[] =>
  selections.filter(({ weight }) => weight === "usual");

/** Whether the config says how a server's account is settled. */
const isSettled = (connector?: Connector): boolean =>
  (connector?.account ?? connector?.argument) !== undefined;

/** Whether one of the usual arguments is known to reach the connector. */
function isHeeded(source: string, act: Sending, rules: WorkspaceRules, connector?: Connector): boolean {
  if (isSettled(connector)) return false;
  if (connector || listsServer(rules.servers, act.connector)) return true;
  if (listsServer(hostedConnectors(), act.connector)) return false;
  return source === "user_google_email" ? !act.ignoresUsual : act.declares?.includes(source) ?? false;
}

/** The selections that matter. Of the usual arguments those are the first, and `account` if the tool has it or may ignore the first. */
function weighed(act: Sending, rules: WorkspaceRules, connector: Connector | undefined): Selection[] {
  const heeds = ({ source }: Selection): boolean => isHeeded(source, act, rules, connector);
  // Outside mail, `user_email` is more often who is invited.
  const [first, ...rest] = usualIn(act).filter(({ source }) =>
    !isSettled(connector) || /^(user_google_email|account)$/.test(source) ||
    (source === "user_email" && act.medium === "mail")
  );
  const account = rest.filter(({ source }) =>
    source === "account" && (!heeds(first) || act.declares?.includes(source))
  );
  return [
    ...[first ?? [], account].flat().map((one): Selection =>
      heeds(one) ? one : { ...one, weight: "doubtful" }
    ),
    ...act.selections.filter(({ weight }) => weight !== "usual"),
  ];
}

function proveActing(act: Sending, rules: WorkspaceRules, connector: Connector | undefined): Proof {
  const account = accountIn(rules.account);
  const subject = act.connector === undefined
    ? "this tool"
    : `${act.program ? "command" : "server"} ${quoted(act.connector)}`;
  const [signedIn, selections] = [connector?.account, weighed(act, rules, connector)];
  const selecting = selections.find(({ weight }) => weight === "selects");
  if (!selecting && signedIn !== undefined && signedIn !== account) {
    return { fault: `${subject} is signed in as ${printable(signedIn)}` };
  }
  for (const selection of selections) {
    // Another account can send as the same alias, so only a connector that is signed in as this one may name one.
    const aliases = signedIn === account && selection.weight !== "selects" ? rules.aliases ?? [] : [];
    const fault = selectionFault(selection, [account, ...aliases.map(accountIn)], connector);
    if (fault) return fault;
  }
  if (signedIn === account && !selecting) {
    return { proven: `The config says that ${subject} is signed in as that account.` };
  }
  if (signedIn !== account && !act.program && rules.servers && !listsServer(rules.servers, act.connector)) {
    return { fault: `${subject} is not one that can prove it` };
  }
  const naming = selecting ?? selections.find(({ weight }) => weight === "usual");
  if (naming) return { proven: `Its ${naming.source} names that account.` };
  const [ignored] = selections;
  if (ignored && !isSettled(connector)) return { unproven: ignored };
  if (ignored) return { fault: `${subject} is not known to heed ${ignored.source}, so that proves nothing` };
  const actor = act.program ? "the program is set up with" : "the connector is signed in to";
  return { fault: `it names no account, so it would act as whichever account ${actor}` };
}

function senderFault(
  act: Sending,
  { account, aliases }: WorkspaceRules,
  connector?: Connector,
): Mismatch | undefined {
  const usual = aliases && !connector ? usualIn(act) : [];
  const senders = [...usual.flatMap(({ source, value }) => sendersOf(source, value)), ...act.senders];
  const allowed = [account, ...aliases ?? []].map(accountIn);
  const foreign = senders.find(({ address }) => !allowed.includes(address));
  if (foreign === undefined) return undefined;
  const [source, address] = [printable(foreign.source, 60), quoted(foreign.address)];
  return {
    fault: `its ${source} is ${address}, which is not one of that account's aliases`,
    remedy:
      `set ${source} to ${printable(allowed.join(" or "))}. If that sender is meant, ask the owner to ` +
      `list it under the workspace's "aliases".`,
  };
}

export function proveAccount(act: Sending, rules: WorkspaceRules, connector: Connector | undefined): Proof {
  const proof = proveActing(act, rules, connector);
  return "fault" in proof ? proof : senderFault(act, rules, connector) ?? proof;
}
