import type { Parties } from "../../../core/acts/lib/parties.ts";

/** Something in a call that names an account. */
export interface Selection {
  /** The argument, option or variable. */
  readonly source: string;
  /** Undefined if it is not known until the call runs, or must not be shown. */
  readonly value?: string;
  /**
   * `selects`: the connector is known to heed it. `usual`: it is one of the five usual arguments, on a connector of
   * which nothing is known. `doubtful`: it proves nothing, but may be heeded, so it must not name another account.
   */
  readonly weight: "selects" | "usual" | "doubtful";
  /** Whether even an address there is only a name, such as a file's. */
  readonly isName?: boolean;
}

/** One thing that a call would do through an account, by an MCP tool or by a command. */
export interface Act extends Parties {
  /** The tool or command, quoted for a message. */
  readonly title: string;
  /** The MCP server, or the command's name under `connectors`. */
  readonly connector?: string;
  readonly selections: readonly Selection[];
  /** Set for a command: how it is told an account, if it can be, and where it runs. */
  readonly command?: { readonly option?: string; readonly takesAddress?: boolean; readonly cwd?: string };
  /** Whether it sends or drafts a message, which a connector for calendars could not. */
  readonly isMail: boolean;
  /** Whether its name is also common outside mail. */
  readonly mayBeChat?: boolean;
}
