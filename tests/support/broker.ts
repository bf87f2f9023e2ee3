import { connect } from "@nats-io/transport-node";
import { linesOf } from "../../core/lib/lines.ts";
import { which } from "./clients/which.ts";

const path = which("nats-server", `${Deno.env.get("PATH")}:/usr/sbin`);
export const natsServer = { path, missing: path ? undefined : "nats-server on PATH" };

/** A process that runs until it is stopped, and whose standard error can be waited on. */
export class Daemon {
  said = "";
  #heard = () => {};

  constructor([command, ...args], env = {}) {
    this.child = new Deno.Command(command, {
      args,
      env,
      clearEnv: true,
      stdin: "null",
      stdout: "null",
      stderr: "piped",
    }).spawn();
    this.ended = (async () => {
      for await (const line of linesOf(this.child.stderr)) this.#heard(this.said += `${line}\n`);
      this.hasEnded = true;
      this.#heard();
      return await this.child.status;
    })();
  }

  async says(pattern) {
    while (!pattern.test(this.said)) {
      if (this.hasEnded) throw new Error(`It ended before saying ${pattern}: ${this.said}`);
      await new Promise((resolve) => this.#heard = resolve);
    }
    return pattern.exec(this.said);
  }

  stop(signal = "SIGKILL") {
    try {
      this.child.kill(signal);
    } catch {
      // It had ended.
    }
    return this.ended;
  }

  async [Symbol.asyncDispose]() {
    await this.stop();
  }
}

/** A real NATS server with JetStream and WebSocket, on loopback. */
export class Broker {
  port = -1;
  wsPort = -1;

  constructor(home, settings = "") {
    Object.assign(this, { home, settings });
  }

  async start() {
    const config =
      `listen: "127.0.0.1:${this.port}"\nwebsocket { host: "127.0.0.1", port: ${this.wsPort}, no_tls: true }\n${
        this.settings || `jetstream { store_dir: ${JSON.stringify(this.home.mkdir("jetstream"))} }`
      }`;
    this.daemon = new Daemon([natsServer.path, "--config", this.home.write("nats.conf", config)]);
    await this.daemon.says(/Server is ready/);
    this.port = /client connections on 127\.0\.0\.1:(\d+)/.exec(this.daemon.said)[1];
    this.wsPort = /ws:\/\/127\.0\.0\.1:(\d+)/.exec(this.daemon.said)[1];
    this.url = `nats://127.0.0.1:${this.port}`;
    return this;
  }

  async restart() {
    await this.daemon.stop();
    await this.start();
  }

  async connect(options) {
    const connection = await connect({ servers: this.url, reconnect: false, ...options });
    return Object.assign(connection, { [Symbol.asyncDispose]: () => connection.close() });
  }

  async [Symbol.asyncDispose]() {
    await this.daemon.stop();
  }
}
