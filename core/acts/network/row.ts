import type { Places, Row } from "../rows/row.ts";

/** What a row says of a request. Its `targets` are the addresses. */
export interface Network {
  /** Where it goes if no address names a host. */
  readonly service?: string;
  /** The option that names another host than `service`. */
  readonly host?: Places;
  /** Options with which an address no longer tells where it goes. */
  readonly reroutes?: Places;
  /** Whether it heeds variables such as `https_proxy`. */
  readonly isProxied?: boolean;
  readonly method?: Places;
  /** Its method when it carries something, or always if it `changes` something. Default: POST. */
  readonly uses?: string;
  readonly changes?: boolean;
  /** With this, what it carries goes in the query of a GET. */
  readonly asQuery?: Places;
  /** Text that it sends as it is. */
  readonly text?: Places;
  /** The same, where `@FILE`, `NAME@FILE`, `NAME=@FILE` or `NAME=<FILE` sends a file. */
  readonly data?: Places;
  readonly headers?: Places;
  /** What else the server is told, and is no message: a login, a cookie or a command to run. */
  readonly extras?: Places;
  /** What names the repository that a forge's program writes to, and the address of a write that is to none. */
  readonly repository?: Places;
  readonly writesTo?: string;
  /** Files that it sends, where `-` is its input. */
  readonly files?: Places;
  /** Whether it sends its input without being told to. */
  readonly sendsInput?: boolean;
  /** Whether its operands are `[METHOD] ADDRESS [DATA]...`. */
  readonly hasItems?: boolean;
  /** Whether it copies files between `HOST:PATH` and this machine. */
  readonly copies?: boolean;
  /** The file that it saves the answer in, and the folder for that. */
  readonly output?: Places;
  readonly outputFolder?: Places;
  /** Whether it saves the answer under the address's last name: unless it is given a file, or with these options. */
  readonly saves?: boolean;
  readonly savesByName?: Places;
  /** With these, it replaces no file. */
  readonly keeps?: Places;
  /** With these, it saves many pages in a folder named for the host. */
  readonly savesSite?: Places;
  /** The options that only print its help. */
  readonly help?: Places;
  /** Whether it prints nothing that the other side wrote. */
  readonly isQuiet?: boolean;
}

export type NetworkRow = Row<Network>;
