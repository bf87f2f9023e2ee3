import { which } from "./which.ts";

const SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin";

// Clients read managed settings and shell profiles from /etc, so they get a nearly empty one. The subshell's
// working directory still shows the real /etc after the mount has covered it.
// The second user namespace is there because Claude Code will not skip approvals for root.
const ENTER = `
unshare=$1; shift
(
  set -e
  PATH=${SYSTEM_PATH}
  ip link set lo up
  cd /etc
  mount -n -t tmpfs -o mode=755 tmpfs /etc
  for kept in alternatives ld.so.cache; do [ ! -e $kept ] || cp -RP $kept /etc/; done
  printf 'tester:x:1000:1000::%s:%s\\n' "\${HOME:-/nonexistent}" "\${SHELL:-/bin/bash}" >/etc/passwd
  echo tester:x:1000: >/etc/group
  echo 127.0.0.1 localhost >/etc/hosts
) </dev/null
[ $? = 0 ] || exit 125
"$unshare" --map-user=1000 --map-group=1000 -- "$@"
exit $?
`;

/**
 * Wraps a command so that it runs as an ordinary user with a loopback of its own, no other network and none of
 * the machine's /etc. Whatever it starts ends with it. The environment is passed on: clear it when spawning.
 */
export function offline(argv: readonly string[]): string[] {
  const unshare = which("unshare", SYSTEM_PATH) ?? "unshare";
  const namespaces = ["--map-root-user", "--net", "--mount", "--pid", "--mount-proc", "--kill-child"];
  return [unshare, ...namespaces, "/bin/sh", "-c", ENTER, "offline", unshare, ...argv];
}

let probed: { missing: string | undefined } | undefined;

/** What this machine lacks for `offline()`, if anything. */
export function whyNotOffline(): string | undefined {
  probed ??= { missing: probe() };
  return probed.missing;
}

function probe(): string | undefined {
  if (Deno.build.os !== "linux") return "Linux namespaces";
  const absent = ["unshare", "ip", "mount"].find((name) => !which(name, SYSTEM_PATH));
  if (absent) return `the ${absent} program`;
  const [command, ...args] = offline(["/bin/sh", "-c", ":"]);
  const { success, stderr } = new Deno.Command(command, { args, clearEnv: true }).outputSync();
  return success ? undefined : `user namespaces: ${new TextDecoder().decode(stderr).split("\n")[0]}`;
}
