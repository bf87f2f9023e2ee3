import { jsonLines } from "./clients/json_lines.ts";
import { denoScript } from "./clients/deno_script.ts";

/** A server that does as each call's arguments say. */
export const [PUPPET_COMMAND, ...PUPPET_ARGS] = denoScript("../puppet_server_main.js");

/** Speaks raw frames to a server as a client's entry would start it. */
export class Peer {
  /** Everything that came which no request was waiting for. */
  strays = [];
  #waiting = new Map();
  #count = 0;

  constructor({ command, args = [] }, env) {
    this.child = new Deno.Command(command, {
      args,
      env,
      clearEnv: true,
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    }).spawn();
    this.input = this.child.stdin.getWriter();
    this.ended = (async () => {
      for await (const frame of jsonLines(this.child.stdout)) {
        (this.#waiting.get(frame.id) ?? ((frame) => this.strays.push(frame)))(frame);
        this.#waiting.delete(frame.id);
      }
      return await this.child.status;
    })();
  }

  send(frame) {
    return this.input.write(
      new TextEncoder().encode(`${typeof frame === "string" ? frame : JSON.stringify(frame)}\n`),
    );
  }

  request(method, params, id = ++this.#count) {
    this.send({ jsonrpc: "2.0", id, method, params });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  call(args, name = "read", id) {
    return this.request("tools/call", { name, arguments: args }, id);
  }

  async [Symbol.asyncDispose]() {
    await this.input.close().catch(() => {});
    await this.ended;
  }
}
