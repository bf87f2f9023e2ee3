import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { tmux } from "./clients/mod.ts";
import { Tmux } from "./clients/tmux.ts";

/** Runs a command in a terminal, and presses each key once its question shows. */
export async function answering(home, argv, answers, { columns = 200, isOneKey = false } = {}) {
  const terminal = new Tmux(tmux.path, `${home.parent}/tmux-${crypto.randomUUID().slice(0, 8)}`);
  // The first command leaves its screen up until the server is ended.
  const line = '"$@"; echo "exit $?"; read -r _';
  await terminal.start(["sh", "-c", line, "sh", ...argv], {
    cwd: home.dir,
    env: home.env,
    size: { columns, rows: isOneKey ? 120 : 50 },
  });
  let screen = "";
  const waitFor = async (cue) => {
    for (let tries = 0; !cue.test(screen = (await terminal.look()).screen); tries++) {
      assert.ok(tries < 600, screen);
      await setTimeout(100);
    }
  };
  try {
    for (const [cue, key] of answers) {
      await waitFor(cue);
      await terminal.type(key);
      if (!isOneKey) await terminal.press("Enter");
    }
    await waitFor(/exit \d/);
    return screen;
  } finally {
    await new Deno.Command(tmux.path, { args: ["-S", terminal.socket, "kill-server"] }).output();
  }
}
