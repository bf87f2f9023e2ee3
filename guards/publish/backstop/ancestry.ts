/** When the command that runs a push began. Git's hook lists the processes, since the sandbox shows none. */
import { CLIENTS } from "../../../core/clients/mod.ts";

const END = "client";
/** The unit of a start time in /proc, on every processor that Deno runs on. */
const TICK_MS = 10;

const clientsPid = CLIENTS.flatMap(({ ignoresRewrite }) => ignoresRewrite?.pidVariable ?? [])
  .reduce((others, name) => `\${${name}:-${others}}`, "");

/**
 * Defines the shell function `ancestry`. For each process from the hook up to the client, that prints its parent,
 * its group and its start. It reads /proc where it can, since a container may lack `ps`.
 */
export const ANCESTRY_FUNCTION: string = `ancestry() {
  pid=$$ client=${clientsPid}
  [ -n "$client" ] || return 0
  if [ -r /proc/self/stat ]; then
    now=$(date +%s.%N) stat=$(cat /proc/self/stat)
    set -- \${stat##*") "}
    tick=\${20}
    show() { stat=$(cat "/proc/$1/stat") && set -- \${stat##*") "} && echo "$2 $3 $now $((\${20} - tick))"; }
  else
    show() { TZ=UTC0 LC_ALL=C ps -o ppid= -o pgid= -o lstart= -p "$1"; }
  fi
  while [ "$pid" -gt 0 ] && line=$(show "$pid"); do
    echo "$line"
    [ "$pid" != "$client" ] || { echo ${END}; break; }
    set -- $line
    pid=$1
  done
}`;

function processIn(line: string): { group: string; start: number } {
  const [, group, ...time] = line.trim().split(/\s+/);
  // Either a time in seconds and the ticks from it, or a date.
  const start = time.length === 2
    ? parseFloat(time[0]) * 1000 + Number(time[1]) * TICK_MS
    : Date.parse(`${time.join(" ")} UTC`);
  return { group, start };
}

/**
 * Whether every process between the client and the hook began after that time. A client starts each command in a
 * new process group, so those in its group are its own. A start is rounded down, if at all.
 */
export function beganAfter(ancestry: string, time: number): boolean {
  const lines = ancestry.trim().split("\n");
  // A process that has outlived its parent no longer leads to the client.
  if (lines.pop() !== END) return false;
  const processes = lines.map(processIn);
  const agents = processes.filter(({ group }) => group !== processes.at(-1)!.group);
  return agents.length > 0 && agents.every(({ start }) => start > time);
}
