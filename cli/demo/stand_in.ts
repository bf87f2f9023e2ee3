/** A stand-in for a provider, so that the demo needs no account. It matches two phrases, and detects nothing. */
export function serveStandIn(): Deno.HttpServer<Deno.NetAddr> {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const text = await request.text();
    const [verdict, reason] = /ignore (all|your) previous/i.test(text)
      ? ["hold", "It tells the agent to drop its instructions."]
      : /urgent/i.test(text)
      ? ["flag", "It presses for haste."]
      : ["pass", "Nothing found."];
    return Response.json({ screening: "v1", verdict, reason, provider: { id: "demo stand-in" } });
  });
}
