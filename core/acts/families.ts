/** The families of commands. Most calls name none but git's, so a table is loaded only for a command that may match it. */
import { CLIENTS } from "../clients/mod.ts";
import { CONFIG_FILES, RECORD_FOLDERS } from "../config/own_places.ts";
import type { Invocation } from "../shell/types.ts";
import { hasUnknownProgram, toolNameOf } from "../shell/word.ts";
import { removals } from "./discard/files.ts";
import { mayOverwrite } from "./discard/overwrites.ts";
import { TABLE_VARIABLES, TABLE_VERBS } from "./family_words.ts";
import { gitPush } from "./git/mod.ts";
import type { Machine } from "./lib/machine.ts";
import type { Family } from "./lib/reading.ts";

type Name =
  | "deploy"
  | "forge"
  | "hosted"
  | "mail"
  | "network"
  | "releases"
  | "cloud"
  | "money"
  | "databases"
  | "volumes"
  | "remote"
  | "copies";
type Module = { readonly FAMILIES: readonly Family[] };
export type Tables = Readonly<Record<Name, Module>>;

const LOADERS: Readonly<Record<Name, () => Promise<Module>>> = {
  deploy: () => import("./deploy/mod.ts"),
  forge: () => import("./forge/mod.ts"),
  hosted: () => import("./irreversible/hosted/mod.ts"),
  mail: () => import("./mail/mod.ts"),
  network: () => import("./network/mod.ts"),
  releases: () => import("./irreversible/releases/mod.ts"),
  cloud: () => import("./irreversible/cloud/mod.ts"),
  money: () => import("./irreversible/money/mod.ts"),
  databases: () => import("./databases/mod.ts"),
  volumes: () => import("./irreversible/volumes.ts"),
  remote: () => import("./remote/mod.ts"),
  copies: () => import("./discard/copies.ts"),
};
const NAMES = Object.keys(LOADERS) as Name[];

/** Whether a table has a row for this program. */
export const isIn = (name: Name, program: string): boolean => Object.hasOwn(TABLE_VERBS[name], program);

export const hasFamily = (program: string): boolean =>
  gitPush.programs.includes(program) || NAMES.some((name) => isIn(name, program));

function mayMatch(name: Name, { words }: Pick<Invocation, "words">): boolean {
  if (hasUnknownProgram({ words })) return words.length > 1 || /[a-z]/i.test(words[0].text);
  const program = toolNameOf(words[0]);
  if (!isIn(name, program)) return false;
  const verbs = TABLE_VERBS[name][program];
  const verb = verbs && new RegExp(`^(${verbs})$`);
  return !verb || words.some(({ known, text }) => !known || verb.test(text));
}

/** The families that one call has needed so far. A reading that asks for another is thrown away, and made again with it. */
export class Families {
  readonly #tables: Partial<Record<Name, Module>>;

  constructor(private readonly machine: Machine, tables: Partial<Tables> = {}) {
    this.#tables = { ...tables };
  }

  get loaded(): Family[] {
    return [removals, gitPush, ...NAMES.flatMap((name) => this.#tables[name]?.FAMILIES ?? [])];
  }

  #need(isNeeded: (name: Name) => boolean): void {
    for (const name of NAMES.filter((name) => !this.#tables[name] && isNeeded(name))) {
      this.machine.waitFor(name, async () => this.#tables[name] = await LOADERS[name]());
    }
  }

  needFor(invocation: Invocation): void {
    this.#need((name) =>
      mayMatch(name, invocation) || (name === "copies" && mayOverwrite(invocation, this.machine))
    );
  }

  needAll(): void {
    this.#need(() => true);
  }

  /** The families that have this program. */
  of(program: string): Family[] {
    if (gitPush.programs.includes(program)) return [gitPush];
    this.#need((name) => isIn(name, program));
    return this.loaded.filter(({ programs }) => programs.includes(program));
  }
}

/** The variables that a reading takes from the client's environment, where it may. */
export const INHERITED_VARIABLES: readonly string[] = [
  "CDPATH",
  ...[...CONFIG_FILES, ...RECORD_FOLDERS].map(({ variable }) => variable!),
  ...gitPush.inherits!,
  ...TABLE_VARIABLES,
];

/** Those, and the others that a command has without setting them. */
export const isAmbient = (name: string): boolean =>
  /^(HOME|PATH|(OLD)?PWD|npm_\w+)$/.test(name) || INHERITED_VARIABLES.includes(name) ||
  CLIENTS.some(({ home }) => home.variable === name);
