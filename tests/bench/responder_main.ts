// The baseline of the mesh bench: it verifies a request and signs a reply, and does nothing else.
import { connect } from "@nats-io/transport-node";
import { printError } from "../../core/stdio.ts";
import { Doorman, parseEnvelope, sealResponse } from "../../screening/mesh/envelope.ts";
import { bytesOf, newIdentity } from "../mesh/team.ts";

const [nats, identity] = [await connect({ servers: Deno.args[0] }), await newIdentity()];
const doorman = new Doorman(identity.id);
nats.subscribe("bare", {
  async callback(_, message) {
    const request = parseEnvelope(message.data);
    if (await doorman.admits(request)) {
      message.respond(bytesOf(await sealResponse(identity, request, { verdict: "pass" })));
    }
  },
});
await nats.flush();
printError("Serving");
