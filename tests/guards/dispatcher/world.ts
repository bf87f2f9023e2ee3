import { CLIENT_NAMES, clientNamed } from "../../../core/clients/mod.ts";
import { HOOK_KEYS } from "../../../hooks/config/keys.ts";
import { Repo } from "../../support/git.ts";
import { shared } from "../../support/home.ts";
import { catchesSample, StandIn } from "../../support/provider.ts";
import { startedFor } from "../../support/started.ts";

export const BIN = ".gatehouse/bin";

/** An install with everything on. Each guard is behind a script that notes its start. */
export async function installEverything(home, clients) {
  const provider = new StandIn();
  provider.answer = catchesSample;
  const site = await Repo.create(home, "site", { "package.json": { scripts: { test: "node --test" } } });
  const app = await Repo.create(home, "app", { "package.json": { scripts: { test: "node --test" } } });
  home.mkdir("acme");
  await home.setup([
    ...["--yes", "--workspace", "~/acme=dana@acme.example", "--site", "~/site", "--provider", provider.url],
    ...["--actions", "recommended", "--ask", "migrate --live", "--destinations"],
    ...HOOK_KEYS.flatMap((key) => ["--hook", key]),
    ...clients.flatMap((name) => ["--client", name]),
  ]);
  const guards = Object.keys(home.json(`${BIN}/manifest.json`).programs.dispatcher.stamp.executables);
  const noting = (name) => `#!/bin/sh\necho ${name} >> "$HOME/started"\nexec "$0.real" "$@"\n`;
  for (const name of guards) {
    Deno.renameSync(home.path(`${BIN}/${name}`), home.path(`${BIN}/${name}.real`));
    home.write(`${BIN}/${name}`, noting(name), 0o755);
  }

  /** Runs the one entry that a client has for the call, and says which programs that started. */
  async function send(fields, { client: name = "claude", event = "pre_tool", input, env } = {}) {
    const client = clientNamed(name);
    const payload = { hook_event_name: client.events[event], session_id: "s", cwd: app.dir, ...fields };
    const entries = startedFor(home, client, payload);
    if (entries.length !== 1) throw new Error(`${entries.length} entries in ${name}`);
    home.write("started", "");
    const answer = await home.run(["sh", "-c", entries[0].handler.command], { input: input ?? payload, env });
    return { ...answer, started: [...new Set(home.read("started").split("\n").filter(Boolean))].sort() };
  }

  /** Until the end of the scope, a script stands in for the guard, or with none it is deleted. */
  function replace(name, script) {
    if (script === undefined) Deno.removeSync(home.path(`${BIN}/${name}`));
    else home.write(`${BIN}/${name}`, `#!/bin/sh\n${script}\n`, 0o755);
    return { [Symbol.dispose]: () => home.write(`${BIN}/${name}`, noting(name), 0o755) };
  }

  /** Until the end of the scope, a file has other content, or with none it is gone. */
  function rewrite(path, content) {
    const before = home.read(path);
    if (content === undefined) Deno.removeSync(home.path(path));
    else home.write(path, content);
    return { [Symbol.dispose]: () => home.write(path, before) };
  }

  return { home, provider, site, app, send, replace, rewrite };
}

export const everythingOn = shared((home) => installEverything(home, CLIENT_NAMES));

export const shell = (command, cwd) => ({ tool_name: "Bash", tool_input: { command }, ...cwd && { cwd } });
