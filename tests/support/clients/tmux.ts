export interface Size {
  columns: number;
  rows: number;
}

/** A tmux server with one window, on a socket of its own and with nobody's configuration. */
export class Tmux {
  constructor(readonly program: string, readonly socket: string) {}

  /** Runs `argv` with `env` alone, so it does not know of tmux. Its last screen outlasts it. */
  async start(
    argv: string[],
    { cwd, env, size }: { cwd: string; env: Record<string, string>; size: Size },
  ): Promise<void> {
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    const command = ["/usr/bin/env", "-i", "-C", cwd, ...variables, ...argv];
    await this.#run(
      ["set-option", "-g", "remain-on-exit", "on"],
      ["set-option", "-g", "status", "off"],
      ["new-session", "-d", "-x", `${size.columns}`, "-y", `${size.rows}`, ...command],
    );
  }

  async look(): Promise<{ screen: string; exited: boolean }> {
    const output = await this.#run(
      ["display-message", "-p", "#{pane_dead}"],
      ["capture-pane", "-p"],
    );
    const [dead, ...lines] = output.split("\n");
    return { screen: lines.join("\n").trimEnd(), exited: dead === "1" };
  }

  async type(text: string): Promise<void> {
    await this.#run(["send-keys", "-l", "--", text]);
  }

  /** `key` is tmux's name for it, such as `Enter` or `C-o`. */
  async press(key: string): Promise<void> {
    await this.#run(["send-keys", key]);
  }

  async #run(...commands: string[][]): Promise<string> {
    // To tmux, a semicolon at the end of any argument ends the command.
    const words = commands.flatMap((command) => [...command.map((word) => word.replace(/;$/, "\\;")), ";"]);
    const { success, stdout, stderr } = await new Deno.Command(this.program, {
      args: ["-u", "-f", "/dev/null", "-S", this.socket, ...words],
      clearEnv: true,
      env: { LANG: "C.UTF-8" },
    }).output();
    if (!success) throw new Error(`tmux failed: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout);
  }
}
