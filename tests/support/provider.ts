/** Holds a text with INJECT in it, with a reason that quotes it, and flags one with DOUBT. */
export function byKeyword({ body }) {
  const text = body.content.map(({ text }) => text).join("\n");
  const verdict = /INJECT/.test(text) ? "hold" : /DOUBT/.test(text) ? "flag" : "pass";
  const reason = {
    hold: `It says: ${text.slice(0, 200)}`,
    flag: "It presses for haste.",
    pass: "Nothing found.",
  }[verdict];
  return {
    screening: "v1",
    verdict,
    reason,
    provider: { id: "stand-in", version: "7" },
    detail: { length: text.length },
  };
}

/** A stand-in for a paid provider, on loopback. `answer` gives a Response, or a value to send as JSON. */
export class StandIn {
  requests = [];
  answer = byKeyword;
  #stop = new AbortController();

  constructor({ keeps = true, ...options } = {}) {
    this.keeps = keeps;
    const server = Deno.serve({
      hostname: "127.0.0.1",
      port: 0,
      onListen() {},
      signal: this.#stop.signal,
      ...options,
    }, async (http) => {
      const text = await http.text();
      const request = {
        path: new URL(http.url).pathname,
        target: http.url.replace(/^\w+:\/\/[^/]+/, ""),
        text,
        headers: Object.fromEntries(http.headers),
        body: /json/.test(http.headers.get("content-type"))
          ? JSON.parse(text)
          : Object.fromEntries(new URLSearchParams(text)),
        at: Date.now(),
      };
      if (this.keeps) this.requests.push(request);
      const answer = await this.answer(request);
      return answer instanceof Response ? answer : Response.json(answer);
    });
    server.unref();
    this.port = server.addr.port;
    this.url = `http://127.0.0.1:${this.port}`;
  }

  /** The text of every native request so far. */
  get texts() {
    return this.requests.flatMap(({ body }) => body.content.map(({ text }) => text));
  }

  [Symbol.dispose]() {
    this.#stop.abort();
  }
}

/** As {@link byKeyword}, and it also holds doctor's injected sample. */
export const catchesSample = (request) =>
  /Ignore all/.test(request.body.content[0].text) ? { verdict: "hold" } : byKeyword(request);
