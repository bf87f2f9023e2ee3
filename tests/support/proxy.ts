/** A proxy on loopback that notes the first line of each request, and passes nothing on. */
export class RefusingProxy {
  asked = [];
  #listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });

  constructor() {
    const url = `http://127.0.0.1:${this.#listener.addr.port}`;
    this.env = { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url };
    this.#serve();
  }

  async #serve() {
    for await (const connection of this.#listener) {
      const bytes = new Uint8Array(1024);
      await connection.read(bytes);
      this.asked.push(new TextDecoder().decode(bytes).split("\r\n")[0]);
      connection.close();
    }
  }

  [Symbol.dispose]() {
    this.#listener.close();
  }
}
