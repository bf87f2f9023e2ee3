import { parseArgs } from "node:util";
import { stringsIn } from "../../core/lib/json.ts";
import { dirname, resolve } from "../../core/lib/paths.ts";
import type { Program } from "../../core/program/declaration.ts";
import { mergeGrants } from "../../core/program/grants.ts";
import { OPTIONS } from "../../screening/command/options.ts";
import { screening } from "../../screening/command/program.ts";
import { doorGrants, providerGrants } from "../../screening/lib/grants.ts";

/** A grant cannot have a comma in it, and the name of a saved mail often does. */
const grantable = (path: string): string => path.includes(",") ? grantable(dirname(path)) : path;

/** For one run of `try`, the program may read the paths that it is given, and may not write the door or the audit. */
export function screeningFor(args: readonly string[]): Program {
  const { values, positionals: [command, ...rest] } = parseArgs({
    args: [...args],
    options: OPTIONS,
    strict: false,
  });
  if (command !== "try") return screening;
  const paths = stringsIn([rest, values.ordinary, values.injections]).map((path) =>
    grantable(resolve(Deno.cwd(), path))
  );
  return {
    ...screening,
    grants: (host) => mergeGrants(providerGrants(host), { read: doorGrants(host).read }, { read: paths }),
  };
}
