// The baseline of the mesh bench: the signatures of a consultation, which are a request, an accept and a reply, and nothing else.
import { connect } from "@nats-io/transport-node";
import { printError } from "../../core/lib/stdio.ts";
import { EnvelopeFilter, parseEnvelope, signedResponse } from "../../screening/mesh/envelope.ts";
import { bytesOf, newIdentity } from "../screening/mesh/team.ts";

const [nats, identity] = [await connect({ servers: Deno.args[0] }), await newIdentity()];
const filter = new EnvelopeFilter(identity.id);
nats.subscribe("bare", {
  async callback(_, message) {
    const request = parseEnvelope(message.data);
    if (!await filter.admits(request)) return;
    await signedResponse(identity, request, { status: "accepted" });
    message.respond(bytesOf(await signedResponse(identity, request, { verdict: "pass" })));
  },
});
await nats.flush();
printError("Serving");
