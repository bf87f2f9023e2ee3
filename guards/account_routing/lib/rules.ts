/** One entry of `workspaces.json`, as `schemas/workspaces.schema.json` describes it. */
export interface WorkspaceRules {
  /** The account that calls must act as. */
  readonly account: string;
  /** The workspace's name in messages. */
  readonly label?: string;
  /** The tool to use instead. */
  readonly tool_hint?: string;
  /** The only other addresses that a call may send as. */
  readonly aliases?: readonly string[];
  /** The only servers that can prove an account by naming it. */
  readonly servers?: readonly string[];
  /** Who each MCP server or mail command acts as there. */
  readonly connectors: readonly Connector[];
  /** Servers that are never checked. */
  readonly exempt_servers?: readonly string[];
  /** A call addressed to one of these must act as the account, from any folder. */
  readonly domains?: readonly string[];
}

/** What the owner knows of one MCP server or mail command. */
export interface Connector {
  /** The key under `connectors`. */
  readonly name: string;
  /** The address that it acts as when a call selects none. */
  readonly account?: string;
  /** The argument that selects an account, as a dotted path. */
  readonly argument?: string;
  /** Nicknames and ids, each with the address that it stands for. */
  readonly accounts: ReadonlyMap<string, string>;
  /** What is wrong with its entry. That blocks its own calls only. */
  readonly problem?: string;
}
