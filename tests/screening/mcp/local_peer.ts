import { Inspector } from "../../../screening/mcp/inspector.ts";
import { Relay } from "../../../screening/mcp/relay.ts";
import { puppetLines } from "../../support/puppet.js";

/** A client of the puppet server, with the relay between them. */
export class LocalPeer {
  /** Everything that came which no request was waiting for. */
  strays = [];
  /** All that the server was sent. */
  seen = [];
  warnings = [];
  /** Results or errors to answer with in place of the puppet's, by method. */
  answers = {};
  #waiting = new Map();
  #count = 0;

  constructor(world) {
    const { seen } = this;
    const warn = (line) => this.warnings.push(line);
    this.relay = new Relay(new Inspector(world.socket(), "puppet", "claude", "claude-puppet", warn), {
      toClient: (sent) => {
        const frame = JSON.parse(JSON.stringify(sent));
        (this.#waiting.get(frame.id) ?? ((frame) => this.strays.push(frame)))(frame);
        this.#waiting.delete(frame.id);
      },
      toServer: (frame) => {
        seen.push(frame);
        const answer = this.answers[frame.method];
        if (answer) return queueMicrotask(() => this.says({ id: frame.id, ...answer }));
        queueMicrotask(() => puppetLines(frame, { seen }).forEach((line) => this.relay.fromServer(line)));
      },
      warn,
    });
  }

  /** The server sends a frame. */
  says(frame) {
    this.relay.fromServer(JSON.stringify({ jsonrpc: "2.0", ...frame }));
  }

  /** What the client gets when the server answers with `result`. */
  async given(result, method, params) {
    this.answers[method] = { result };
    const reply = await this.request(method, params);
    delete this.answers[method];
    return reply.result ?? reply.error;
  }

  send(frame) {
    this.relay.fromClient(typeof frame === "string" ? frame : JSON.stringify(frame));
  }

  request(method, params, id = ++this.#count) {
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      this.send({ jsonrpc: "2.0", id, method, params });
    });
  }

  call(args, name = "read", id) {
    return this.request("tools/call", { name, arguments: args }, id);
  }

  [Symbol.asyncDispose]() {
    return this.relay.settled();
  }
}
