/** Deno takes options from its environment too. Some load code or widen grants, and `deno compile` keeps others. */

/** These variables only say which certificates to trust. */
const CERTIFICATES = ["DENO_CERT", "DENO_TLS_CA_STORE"];
const OTHERS = "NODE_OPTIONS NODE_CHANNEL_FD OTEL_DENO";

/**
 * Lines for a script that starts a program. POSIX sh cannot list variables by prefix. Deno lets a program start no
 * other while a variable of the dynamic linker is set, and only one that `handsOn` its environment cannot clear that.
 */
export const clearInScript = (handsOn?: boolean): string =>
  `set -f
for gatehouse_word in $(export -p); do
  case $gatehouse_word in DENO_*${handsOn ? " | LD_* | DYLD_*" : ""}) ;; *) continue ;; esac
  case \${gatehouse_word%%=*} in
    ${CERTIFICATES.join(" | ")} | *[!A-Za-z0-9_]*) ;;
    *) unset "\${gatehouse_word%%=*}" ;;
  esac
done
unset ${OTHERS}`;

const LIST = CERTIFICATES.map((name) => `/^${name}=/d;`).join("") +
  String.raw`s/^\(DENO_[A-Z0-9_]*\)=.*/\1/p`;

/** The same as one command for a hook entry. It reads no shell variable, since clients expand those themselves. */
export const CLEAR_IN_ENTRY: string = `unset ${OTHERS} $(set | LC_ALL=C command -p sed -n '${LIST}')`;

/** What an entry does for a binary, and a launcher does by itself. Deno cannot start in a deleted directory. */
export const BEFORE_BINARY: string = `cd / && ${CLEAR_IN_ENTRY} && `;

const FOR_DOWNLOADS = [
  ...CERTIFICATES,
  "DENO_DIR",
  "DENO_AUTH_TOKENS",
  "NODE_AUTH_TOKEN",
  "NODE_EXTRA_CA_CERTS",
];

/** The environment for a Deno that bundles, compiles or tries a program: ours, less all that could change the result. */
export function cleanEnvironment(): Record<string, string> {
  const kept = Object.entries(Deno.env.toObject()).filter(([name]) =>
    !/^(DENO|NODE_|OTEL_)/.test(name) || FOR_DOWNLOADS.includes(name)
  );
  return { ...Object.fromEntries(kept), NO_COLOR: "1", DENO_NO_PACKAGE_JSON: "1", DENO_NO_UPDATE_CHECK: "1" };
}
