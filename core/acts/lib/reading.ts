/** What the readers of each family of commands share. */
import type { ToolCall } from "../../clients/lib/event.ts";
import type { Effects, Invocation, Launch, Written } from "../../shell/types.ts";
import type { Word } from "../../shell/word.ts";
import type { ActKind, Found } from "./act.ts";
import type { History } from "./history.ts";
import type { Machine } from "./machine.ts";

/** Another machine, or a container. */
export interface Place {
  readonly host: string;
  /** Whether its files go when its command ends. */
  readonly isThrowaway: boolean;
}

/** One pass over a shell command. */
export interface Reading {
  readonly machine: Machine;
  readonly history: History;
  readonly call: ToolCall;
  /** Set if the commands do not run on this machine. */
  readonly place?: Place;
  add(invocation: Invocation, act: Found): void;
  /** Reads what a command runs in another place. */
  elsewhere(invocation: Invocation, launch: Launch, place: Place): void;
  unreadable(text: string, via: readonly string[], command?: Invocation): void;
}

/** The commands that give one kind of act. */
export interface Family {
  readonly kind: ActKind;
  readonly programs: readonly string[];
  /** The verbs, as a row spells them, without one of which a program gives no act. Default: it needs none. */
  verbsOf?(program: string): string[];
  /** The acts that are taken to be in text that cannot be read as commands. */
  actsIn?(text: string): Found[];
  /** The words of such an act, for text that cannot be read as commands. */
  readonly mention?: RegExp;
  /** The variables that it reads from the client's environment. */
  readonly inherits?: readonly string[];
  /** Whether these words, among an unknown program's arguments, are taken to run. Default: true. */
  runsAsArguments?(words: readonly Word[], before: readonly Word[]): boolean;
  /** Is shown each command of one reading, in order. Giving effects ends the reading of that command. */
  reader(reading: Reading): (invocation: Invocation, written: Written) => Effects | undefined | void;
}
