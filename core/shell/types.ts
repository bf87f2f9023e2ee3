import type { Branch } from "./branches.ts";
import type { Environment, Outcome, State } from "./state.ts";
import type { Syntax } from "./syntax.ts";
import type { Word } from "./word.ts";

/** A command that could run, in one of the ways that it could. */
export interface Command {
  /** The program and its arguments. */
  readonly words: readonly Word[];
  readonly cwd: Word;
  readonly stdin?: Word;
  /** The files that redirections write; these come as an invocation of their own, with no words. */
  readonly writes: readonly Word[];
  /** Whether what it prints is added to the end of one of those. */
  readonly appends?: boolean;
  /** The scripts and aliases that it was found in, outermost first. */
  readonly via: readonly string[];
  readonly branches?: readonly Branch[];
}

/** The same, while it is being read. */
export interface Invocation extends Command {
  readonly env: Environment;
  /** The wrapper, or the caller of the script, that starts it. */
  readonly parent?: Invocation;
  /** The one of its `writes` that a command's output takes the place of, and that command. */
  readonly replaces?: { readonly path: Word; readonly by: readonly Word[]; readonly hasOwnInput: boolean };
}

/** What a command goes on to run: other words, a script's text or file, or code in a language with no reader. */
export type Launch =
  & (
    | { readonly words: readonly Word[] }
    | { readonly script: Word; readonly args?: readonly Word[] }
    | { readonly file: Word; readonly args?: readonly Word[]; readonly needsShebang?: boolean }
    | { readonly foreign: string }
  )
  & {
    readonly cwd?: Word;
    readonly env?: Environment;
    readonly via?: string;
    /** Whether the shell that runs it is surely not zsh. */
    readonly isSh?: boolean;
  };

/** Why text cannot be read, if not for its syntax or for being built as it runs. */
export interface Unread {
  /** The limit that reading it passed. What it goes on to run was not seen either. */
  readonly limit?: string;
  /** Whether it is in a language that has no reader. */
  readonly isForeign?: boolean;
  /** Whether it is yet to be typed, into a shell that waits for it. */
  readonly isTyped?: boolean;
}

/** What the caller knows about a command that the shell reader does not. */
export interface Effects {
  readonly launches?: readonly Launch[];
  readonly output?: Word;
}

/** The files that the command itself has written so far, by path. */
export type Written = ReadonlyMap<string, Word>;

/** The caller's side of a reading. The reader itself touches no file and runs nothing. */
export interface Observer {
  /** Called for each command, in the order that they could run. */
  command(invocation: Invocation, written: Written): Effects | undefined;
  /** Called with text that would run as code but cannot be read as such. */
  unreadable(text: string, via: readonly string[], parent?: Invocation, why?: Unread): void;
  /** Called with each file that `<` opens. */
  reads?(path: Word, via: readonly string[]): void;
  /** Whether `cd` would succeed; undefined follows both outcomes. */
  isDirectory?(path: string): boolean | undefined;
  /** A script's text, if it should be followed. */
  readScript?(path: Word): string | undefined;
  /** Whether a file is kept from a caller that may read nearly all others. */
  isDenied?(path: Word): boolean;
}

/** What is inherited on the way down the tree, as opposed to passed along it. */
export interface Scope {
  readonly stdin?: Word;
  readonly via: readonly string[];
  readonly parent?: Invocation;
  readonly depth: number;
  readonly branches?: readonly Branch[];
  /** Whether `break` and `return` have anywhere to land. If not, bash complains and goes on. */
  readonly inLoop?: boolean;
  readonly inFunction?: boolean;
  /** Whether the shell is surely not zsh. The owner's own may be either. */
  readonly isSh?: boolean;
  /** How often the outermost loop and those in it have gone round, whether they write files, and the items that each has had. */
  readonly loops?: { rounds: number; writes?: boolean; readonly items: Set<string> };
  /** The functions and scripts that are being read, to cut off recursion. */
  readonly active: readonly { readonly code: unknown; readonly state: State }[];
}

/** The reader, as its parts see it. */
export interface Reader {
  readonly observer: Observer;
  /** Files that the command itself has written, by path, in case it goes on to run them. */
  readonly written: Map<string, Word>;
  /** How many chains and conditionals it has entered. */
  forks: number;
  /** Tells the observer of a command. */
  show(invocation: Invocation, scope: Scope): Effects | undefined;
  run(node: Syntax.SyntaxNode, state: State, scope: Scope): Outcome[];
  /** Runs text as code in this very shell. */
  runText(script: Word, state: State, scope: Scope): Outcome[];
  /** The same for a project's script, which has limits of its own. */
  runScript(script: Word, state: State, scope: Scope): Outcome[];
  /** Ask only where zsh and bash differ, since the line is then read once as each. */
  isZsh(scope: Scope): boolean;
  /** Whether a loop or script has cost so much that a variable which depends on the branches taken is now unknown. */
  isCostly(scope: Scope): boolean;
  /** Accounts for this many characters that are about to be worked on, or throws at a limit. */
  spend(size: number): void;
  /** Goes one level down, or throws at the limit. */
  enter(scope: Scope): Scope;
}

/** Where a node is read. */
export interface Context {
  readonly reader: Reader;
  readonly state: State;
  readonly scope: Scope;
  /** Takes what each `${NAME:=value}` assigns, for the command that it is part of to apply. */
  readonly defaults?: Map<string, Word>;
}
