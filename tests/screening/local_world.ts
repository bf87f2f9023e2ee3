import { libraryHost } from "../../core/lib/host.ts";
import { entriesOf } from "../../screening/audit/read.ts";
import { verifyChain } from "../../screening/audit/verify.ts";
import { statusAnswer } from "../../screening/command/status.ts";
import { summariesOf } from "../../screening/door/review.ts";
import { screenRequest } from "../../screening/pipeline/request.ts";
import { Socket } from "../../screening/pipeline/socket.ts";
import { Home } from "../support/home.ts";
import { World } from "./world.ts";

/** A home and a stand-in provider for the socket in this process. As with the programs, each use opens it anew. */
export class LocalWorld extends World {
  constructor() {
    super(new Home());
  }

  [Symbol.dispose]() {
    this.provider[Symbol.dispose]();
    this.home[Symbol.dispose]();
  }

  socket(env = {}, warn = () => {}) {
    return new Socket(libraryHost({ ...this.home.env, ...env }), warn);
  }

  async screen(request, { env } = {}) {
    let warning = "";
    const socket = this.socket(env, (line) => warning += line);
    const result = await screenRequest(socket, request).finally(() => socket.close());
    return { ...result, warning, both: `${result.outcome} ${result.action}` };
  }

  get door() {
    return this.socket().door;
  }

  waiting() {
    return summariesOf(this.door, ["held"]);
  }

  inbox() {
    return Array.fromAsync(this.door.collectAll());
  }

  audit() {
    return [...entriesOf(this.socket().host)];
  }

  async verifies() {
    return (await verifyChain(this.socket().host)).ok;
  }

  status() {
    return statusAnswer(this.socket(), false);
  }
}
