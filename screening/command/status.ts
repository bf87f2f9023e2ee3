import type { Host } from "../../core/lib/host.ts";
import { terminalJson } from "../../core/lib/json.ts";
import type { Answer } from "../../core/lib/process.ts";
import { printable } from "../../core/lib/text.ts";
import { gapsIn } from "../config/inspect.ts";
import { loadScreeningConfig } from "../config/mod.ts";
import { dialectName, type ScreeningConfig, type Stance } from "../model/config.ts";
import type { Socket } from "../pipeline/socket.ts";

const STANCES: Record<Stance, string> = {
  fail_closed: "fail_closed (content is held, and sends are refused)",
  fail_open: "fail_open (content goes through, recorded as unscreened)",
};

function credentialState(variable: string, host: Pick<Host, "env" | "rebuild">): string {
  if (Deno.permissions.querySync({ name: "env", variable }).state !== "granted") {
    return `from ${variable}, which this build may not read; run ${host.rebuild}`;
  }
  return `from ${variable}, which is ${host.env(variable) ? "set" : "NOT SET"}`;
}

function rowsOf(config: ScreeningConfig, socket: Socket): Record<string, string> {
  const variable = config.credential?.variable;
  const until = socket.pausedUntil;
  return {
    provider: config.provider!,
    ...until && { paused: `until ${until}, so content goes through unscreened` },
    dialect: `${dialectName(config)}, which has not been run against the live service`,
    credential: variable ? credentialState(variable, socket.host) : "none",
    directions: config.directions.join(" and ") || "none, so everything is unscreened",
    on_hold: config.onHold === "flag"
      ? "flag (what the provider would hold GOES THROUGH; the log shows each as hold)"
      : "hold (what the provider holds waits for you, or is not sent)",
    on_unreachable: STANCES[config.onUnreachable],
    on_unreadable: STANCES[config.onUnreadable],
    sealed: config.screensSealed
      ? "screen (sealed mail is shown to the provider)"
      : "skip (sealed mail is not shown to the provider, so any sender can avoid it)",
    for_person: config.screensForPerson ? "screen" : "skip",
    exempt: config.exempt.join(", ") || "nobody",
    door: `${socket.door.ids("held").length} waiting`,
  };
}

export function statusAnswer(socket: Socket, asJson: boolean): Answer {
  const file = loadScreeningConfig(socket.host);
  const rows = {
    config: file.path,
    ...file.state === "broken"
      ? { state: "BROKEN, so content is held and sends are refused", problem: file.problem, fix: file.fix }
      : file.state === "loaded" && file.value.provider
      ? rowsOf(file.value, socket)
      : { provider: "none, so everything is unscreened", next: "gatehouse setup --provider URL" },
  };
  const warnings = file.state === "loaded" ? [...gapsIn(file.value), ...file.value.warnings] : [];
  const lines = [...Object.entries(rows), ...warnings.map((warning) => ["warning", warning])]
    .map(([key, value]) => `${`${key}:`.padEnd(16)}${printable(value)}`);
  return {
    code: file.state === "broken" ? 2 : 0,
    stdout: asJson ? terminalJson({ ...rows, warnings }) : lines.join("\n"),
  };
}
