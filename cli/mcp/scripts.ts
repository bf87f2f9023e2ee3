/** The two scripts round a wrapped server. The client runs the front one, and the wrapper may run only the other. */
import type { Host } from "../../core/lib/host.ts";
import { shellLine, shellWord } from "../../core/lib/quote.ts";
import { quoted } from "../../core/lib/text.ts";
import { serversFolder, type WrappedServer } from "../../screening/tools/wrapped.ts";
import { installDir } from "../lib/machine.ts";

const HEADER =
  "#!/bin/sh\n# Written by gatehouse setup. Edit the client's entry and run setup again, instead of editing this.";

export const frontScript = ({ id }: Pick<WrappedServer, "id">, host: Pick<Host, "home">): string =>
  `${serversFolder(host)}/${id}`;

// POSIX sh cannot list variables by prefix, so this takes every word of `export -p` that is one's name.
const forVariables = (patterns: string, body: string): string =>
  `set -f
for gatehouse_word in $(export -p); do
  gatehouse_name=\${gatehouse_word%%=*}
  case $gatehouse_name in *[!A-Za-z0-9_]*) continue ;; ${patterns}) ;; *) continue ;; esac
  eval "[ \\"\\\${$gatehouse_name+set}\\" ] && gatehouse_value=\\$$gatehouse_name" || continue
  ${body}
done`;

const SET_ASIDE = `export "GATEHOUSE_KEPT_$gatehouse_name=$gatehouse_value"
  case $gatehouse_name in DENO_CERT | DENO_TLS_CA_STORE) ;; *) unset "$gatehouse_name" ;; esac`;
const PUT_BACK = `unset "$gatehouse_name"\n  export "\${gatehouse_name#GATEHOUSE_KEPT_}=$gatehouse_value"`;

/** A `case` pattern for an argument as the client hands it over, with any variable expanded. */
function patternFor(text: string, variables: RegExp | undefined): string {
  const parts = variables ? text.replace(variables, "\0").split("\0") : [text];
  return parts.map((part) => `'${part.replaceAll("'", "'\\''")}'`).join("*");
}

/** The start script has the arguments that setup saw, so the server must not start if the entry has others now. */
function argumentCheck(name: string, args: readonly string[], variables: RegExp | undefined): string {
  const problem =
    `Gatehouse did not start the MCP server ${quoted(name)}, because its arguments have changed. ` +
    "Run `gatehouse setup` to use the new ones, and restart the client.";
  return [
    `changed() { printf '%s\\n' ${shellWord(problem)} >&2; exit 1; }`,
    `[ $# -eq ${args.length} ] || changed`,
    ...args.map((text, at) => `case \${${at + 1}} in ${patternFor(text, variables)}) ;; *) changed ;; esac`),
  ].join("\n");
}

export function frontText(
  { id, name, client }: WrappedServer,
  args: readonly string[],
  variables: RegExp | undefined,
  host: Pick<Host, "home">,
): string {
  const wrapper = `${installDir(host)}/screening-mcp`;
  return `${HEADER}
${argumentCheck(name, args, variables)}
# These variables are the server's. They would load code into the wrapper, or keep it from starting anything.
${forVariables("DENO_* | LD_* | DYLD_* | NODE_OPTIONS | OTEL_DENO", SET_ASIDE)}
unset NODE_CHANNEL_FD
exec ${shellLine([wrapper, `--server=${name}`, `--client=${client}`, `--id=${id}`])}
`;
}

/**
 * One shell word in which only the variables that the client would have expanded are live. Each default is added to
 * `defaults` and used by its number, since shells differ on quotes inside `${...}`.
 */
function expandingWord(text: string, variables: RegExp | undefined, defaults: string[]): string {
  let [word, at] = ["", 0];
  for (const { 0: whole, 1: name, 2: fallback, index } of variables ? text.matchAll(variables) : []) {
    const otherwise = `${fallback === undefined ? "-" : ":-"}$gatehouse_${defaults.push(fallback ?? whole)}`;
    word += `${index > at ? shellWord(text.slice(at, index)) : ""}"\${${name}${otherwise}}"`;
    at = index + whole.length;
  }
  return word + (at < text.length || word === "" ? shellWord(text.slice(at)) : "");
}

export function startText(
  { command, added }: WrappedServer,
  args: readonly string[],
  variables: RegExp | undefined,
): string {
  const defaults: string[] = [];
  const words = [command, ...args].map((word) => expandingWord(word, variables, defaults));
  const assignments = defaults.map((text, at) => `gatehouse_${at + 1}=${shellWord(text)}\n`);
  return `${HEADER}
# It ignores its arguments, so the wrapper can start this server and nothing else.
unset DENO_DIR DENO_NO_PACKAGE_JSON DENO_NO_UPDATE_CHECK OLDPWD
${forVariables("GATEHOUSE_KEPT_*", PUT_BACK)}
${assignments.join("")}set -- ${words.join(" ")}
unset gatehouse_word ${added.join(" ")}
# Once the wrapper or the server has ended, this ends the process group: the server, and all that it started.
(
  trap '' TERM
  while kill -0 $PPID && kill -0 $$; do command -p sleep 1; done
  if kill -s TERM -- -$$; then target=-$$; else kill $$ && target=$$ || exit; fi
  command -p sleep 2
  kill -s KILL -- $target
) </dev/null >/dev/null 2>&1 &
exec "$@"
`;
}
