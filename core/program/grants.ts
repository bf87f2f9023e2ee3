import { Refusal } from "../lib/errors.ts";
import { isInside } from "../lib/paths.ts";
import { quoted } from "../lib/text.ts";
import { rotatedPath } from "../log/file.ts";

/** Everything that a program may touch. Paths are absolute. */
export interface Grants {
  readonly read?: readonly string[];
  /** Read access to everything but these, apart from what `read` names in them. */
  readonly readAllBut?: readonly string[];
  readonly write?: readonly string[];
  /** Each a `host:port`. */
  readonly net?: readonly string[];
  readonly run?: readonly string[];
  readonly env?: readonly string[];
}

const PATH = /^\/./s;
const FORMS: Record<keyof Grants, [RegExp, string]> = {
  read: [PATH, "an absolute path below /"],
  readAllBut: [PATH, "an absolute path below /"],
  write: [PATH, "an absolute path below /"],
  net: [/^([\w.-]+|\[[\da-f:.]+\]):\d+$/i, "a host and a port"],
  run: [PATH, "an absolute path below /"],
  env: [/^[a-z_]\w*$/i, "a variable's name"],
};

/** For appending to these logs. Rotation is a rename, which needs read on its source. */
export function logGrants(paths: readonly string[]): Grants {
  return { read: paths, write: [...paths, ...paths.map(rotatedPath)] };
}

export function mergeGrants(...all: Grants[]): Grants {
  const kinds = Object.keys(FORMS) as (keyof Grants)[];
  return Object.fromEntries(kinds.map((kind) => [kind, all.flatMap((grants) => grants[kind] ?? [])]));
}

function checked(kind: keyof Grants, value: string): string {
  const [form, expected] = FORMS[kind];
  const refuse = (why: string): never => {
    throw new Refusal(`Cannot grant ${kind} access to ${quoted(value, Infinity)}: ${why}`);
  };
  if (value.includes(",")) {
    refuse("Deno splits a grant at a comma. Move or rename it so that it has no comma.");
  }
  return form.test(value) ? value : refuse(`expected ${expected}.`);
}

/** Deno's flags for exactly these grants. An empty list gives no flag, since a bare one grants everything. */
export function grantFlags(grants: Grants): string[] {
  const { read = [], readAllBut = [] } = grants;
  const isWide = readAllBut.length > 0;
  const isDenied = (path: string): boolean => readAllBut.some((folder) => isInside(path, folder));
  const holdsRead = (folder: string): boolean => read.some((path) => isInside(path, folder));
  const flags = (Object.keys(FORMS) as (keyof Grants)[]).flatMap((kind) => {
    const values = [...new Set(grants[kind])].map((value) => checked(kind, value));
    if (isWide && kind === "read") return [`--allow-read=${["/", ...values.filter(isDenied)].join(",")}`];
    if (isWide && kind === "readAllBut") {
      // Deno lets a named file outrank the denial of its folder only if that denial comes before the others.
      return [`--deny-read=${[...new Set([...values.filter(holdsRead), ...values])].join(",")}`];
    }
    return values.length === 0 ? [] : [`--allow-${kind}=${values.join(",")}`];
  });
  return ["--no-prompt", ...flags];
}
