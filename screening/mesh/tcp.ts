import type { ConnectionOptions, NatsConnection } from "../../core/deps/nats_core.ts";
import { NatsConnectionImpl, setTransportFactory } from "../../core/deps/nats_core_internal.ts";
import { NodeTransport } from "../../core/deps/nats_transport.ts";

/** The client drops a closing socket's listeners, and a reset that comes after that would end the process. */
class Transport extends NodeTransport {
  override setupHandlers(): void {
    super.setupHandlers();
    const { socket } = this;
    const dropListeners = socket.removeAllListeners.bind(socket);
    socket.removeAllListeners = (...events) => dropListeners(...events).on("error", () => {});
  }
}

export function connect(options: ConnectionOptions): Promise<NatsConnection> {
  // The client gets no resolver, since looking the name up itself would need a grant for the name server.
  setTransportFactory({ factory: () => new Transport() });
  return NatsConnectionImpl.connect(options);
}
